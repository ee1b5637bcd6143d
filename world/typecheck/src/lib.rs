//! Luau's type checker, for modules that require each other.
//!
//! The checker's own safe interface takes one file at a time. Its interface for several is raw pointers, so all of the
//! project's `unsafe` is here. A server runs it only in a child process.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use luaur_analysis::enums::solver_mode::SolverMode;
use luaur_analysis::functions::freeze::freeze;
use luaur_analysis::functions::register_builtin_globals::register_builtin_globals;
use luaur_analysis::functions::to_string_error::to_string_type_error;
use luaur_analysis::functions::unfreeze::unfreeze;
use luaur_analysis::records::config_resolver::ConfigResolver;
use luaur_analysis::records::file_resolver::{FileResolver, FileResolverVtable};
use luaur_analysis::records::frontend::Frontend;
use luaur_analysis::records::frontend_options::FrontendOptions;
use luaur_analysis::records::module_info::ModuleInfo;
use luaur_analysis::records::scope::Scope;
use luaur_analysis::records::source_code::SourceCode;
use luaur_analysis::records::type_check_limits::TypeCheckLimits;
use luaur_ast::records::ast_expr::AstExpr;
use luaur_ast::records::ast_expr_constant_string::AstExprConstantString;
use luaur_config::records::config::Config;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: usize,
    pub message: String,
}

pub struct Module {
    pub source: String,
    /// The name of the environment whose globals it sees.
    pub environment: String,
    /// The module that each `require` means, by its argument. Any other has no type.
    pub requires: HashMap<String, String>,
}

/// The checker is given a pointer to the first field, and hands it back to the functions below.
#[repr(C)]
struct Files {
    resolver: FileResolver,
    modules: HashMap<String, Module>,
}

#[repr(C)]
struct Settings {
    resolver: ConfigResolver,
    config: Config,
}

/// # Safety
/// `this` is the `resolver` of a `Files` that nothing is changing.
unsafe fn module<'a>(this: *const FileResolver, name: &str) -> Option<&'a Module> {
    // SAFETY: `Files` is `repr(C)`, so it has the address of its first field.
    unsafe { &*this.cast::<Files>() }.modules.get(name)
}

/// # Safety
/// As for [`module`], and the other pointers are the checker's own.
unsafe fn resolve(
    this: *mut FileResolver,
    from: *const ModuleInfo,
    argument: *mut AstExpr,
    _: &TypeCheckLimits,
) -> Option<ModuleInfo> {
    // SAFETY: Each pointer is null or is live for this call, and the cast gives null for a node of another class.
    let (from, text) = unsafe {
        let text = luaur_ast::rtti::ast_node_as::<AstExprConstantString>(argument.cast()).as_ref()?;
        (module(this, &from.as_ref()?.name)?, text)
    };
    let bytes: Vec<u8> = text.value.iter().map(|byte| byte.to_ne_bytes()[0]).collect();
    let name = from.requires.get(std::str::from_utf8(&bytes).ok()?)?;
    Some(ModuleInfo { name: name.clone(), optional: false })
}

const FILE_FUNCTIONS: FileResolverVtable = FileResolverVtable {
    read_source: |this, name| {
        // SAFETY: The checker calls this only with the resolver that it was made with.
        let module = unsafe { module(this, name) }?;
        Some(SourceCode { source: module.source.clone(), r#type: SourceCode::Module })
    },
    resolve_module: resolve,
    get_human_readable_module_name: |_, name| name.split('#').next().unwrap_or(name).to_owned(),
    // SAFETY: As above.
    get_environment_for_module: |this, name| unsafe { module(this, name) }.map(|it| it.environment.clone()),
};

/// Each of the three is on the heap and is reached only through its pointer, since the frontend points into all.
pub struct Checker {
    frontend: *mut Frontend,
    files: *mut Files,
    settings: *mut Settings,
}

impl Checker {
    /// `definitions` declares what every module sees.
    pub fn new(definitions: &str) -> Result<Checker, String> {
        let resolver = FileResolver { vtable: FILE_FUNCTIONS, require_suggester: None };
        let files = Box::into_raw(Box::new(Files { resolver, modules: HashMap::new() }));
        let resolver = ConfigResolver {
            // SAFETY: `Settings` is `repr(C)`, and the checker calls this only with the resolver that it was made with.
            get_config: Some(|this, _, _| unsafe { &raw const (*this.cast::<Settings>()).config }),
        };
        let settings = Box::into_raw(Box::new(Settings { resolver, config: Config::default() }));
        let frontend =
            Box::into_raw(Box::new(Frontend::frontend_file_resolver_config_resolver_frontend_options(
                files.cast(),
                settings.cast(),
                &FrontendOptions::default(),
            )));
        // SAFETY: The frontend is where it will stay. It needs itself and its own globals at once, as its C++ did.
        unsafe {
            (*frontend).wire_self_pointers();
            (*frontend).set_luau_solver_mode(SolverMode::Old);
            unfreeze((*frontend).globals.global_types_mut());
            register_builtin_globals(&mut *frontend, &mut (*frontend).globals, false);
        }
        let mut checker = Checker { frontend, files, settings };
        checker.declare(None, definitions).map(|()| checker)
    }

    fn frontend(&mut self) -> &mut Frontend {
        // SAFETY: It lives as long as the checker, which is borrowed alone.
        unsafe { &mut *self.frontend }
    }

    /// Adds the globals of `definitions` to those of `parent`, or to those that all see.
    pub fn add_environment(
        &mut self,
        name: &str,
        parent: Option<&str>,
        definitions: &str,
    ) -> Result<(), String> {
        let frontend = self.frontend();
        let outer = parent.and_then(|parent| frontend.environments.get(parent).cloned());
        let scope = Scope::new(&outer.unwrap_or_else(|| frontend.globals.global_scope()), 0);
        frontend.environments.insert(name.to_owned(), scope.into());
        self.declare(Some(name), definitions)
    }

    fn declare(&mut self, environment: Option<&str>, definitions: &str) -> Result<(), String> {
        let own = environment.and_then(|name| self.frontend().environments.get(name).cloned());
        let scope = own.unwrap_or_else(|| self.frontend().globals.global_scope());
        let frontend = self.frontend;
        // SAFETY: As in `new`.
        let loaded = guarded(|| unsafe {
            unfreeze((*frontend).globals.global_types_mut());
            let loaded = (*frontend).load_definition_file(
                &mut (*frontend).globals,
                scope,
                definitions,
                "@game".into(),
                false,
                false,
            );
            freeze((*frontend).globals.global_types_mut());
            loaded
        })?;
        let unparsed = loaded.parse_result.errors.iter().map(|error| error.get_message().to_string());
        let untyped = loaded.module.iter().flat_map(|module| &module.errors).map(to_string_type_error);
        unparsed.chain(untyped).next().map_or(Ok(()), Err)
    }

    /// What follows a `#` in its name is left out of messages.
    pub fn add_module(&mut self, name: String, module: Module) {
        // SAFETY: The frontend reads the files only during a check, and none is running.
        unsafe { &mut *self.files }.modules.insert(name, module);
    }

    /// The faults of this one module. Those that it requires are checked once, whoever asks.
    pub fn check(&mut self, name: &str) -> Vec<Fault> {
        let frontend = self.frontend();
        match guarded(|| frontend.check_module_name_optional_frontend_options(&name.to_owned(), None)) {
            Ok(result) => (result.errors.iter().filter(|error| error.module_name == name))
                .map(|error| Fault {
                    line: error.location.begin.line as usize + 1,
                    message: to_string_type_error(error),
                })
                .collect(),
            Err(message) => vec![Fault { line: 1, message }],
        }
    }
}

/// The checker gives up on a file by panicking.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| "the type checker has given up on this file; simplify it".into())
}

impl Drop for Checker {
    fn drop(&mut self) {
        // SAFETY: Each came from `Box::into_raw`, and the frontend goes before what it points to.
        unsafe {
            drop(Box::from_raw(self.frontend));
            drop(Box::from_raw(self.files));
            drop(Box::from_raw(self.settings));
        }
    }
}
