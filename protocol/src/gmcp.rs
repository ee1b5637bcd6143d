//! GMCP: named JSON messages that travel beside the text.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// `Package.Message`, then a space and JSON if it has a body. A copy is cheap, for broadcasts.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Gmcp(Arc<str>);

impl Gmcp {
    /// A null body is left out.
    pub fn new(name: &str, body: &serde_json::Value) -> Gmcp {
        Gmcp(if body.is_null() { name.into() } else { format!("{name} {body}").into() })
    }

    pub fn is_name(name: &str) -> bool {
        let is_word = |word: &str| {
            !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        name.len() <= 100 && name.split('.').all(is_word)
    }

    pub fn name(&self) -> &str {
        self.0.split(' ').next().unwrap_or_default()
    }

    pub fn body(&self) -> serde_json::Value {
        self.0[self.name().len()..].parse().unwrap_or_default()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A family of messages that a client can ask for. The order is kept across a restart, so add at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Module {
    Name,
    Vitals,
    Status,
    Items,
    Effects,
    Room,
    Channel,
    Login,
    Resume,
    Map,
    Prompt,
    Words,
    Screen,
    Menu,
    Followers,
    Group,
    Quests,
}

/// Each module's name, and whether asking for its package, such as `Char`, asks for it too.
const NAMES: [(Module, &str, bool); 17] = [
    (Module::Name, "char.name", true),
    (Module::Vitals, "char.vitals", true),
    (Module::Status, "char.status", true),
    (Module::Items, "char.items", true),
    (Module::Effects, "char.effects", true),
    (Module::Room, "room.info", true),
    (Module::Channel, "comm.channel", true),
    (Module::Login, "char.login", false),
    (Module::Resume, "char.resume", false),
    (Module::Map, "room.map", false),
    (Module::Prompt, "client.prompt", false),
    (Module::Words, "client.words", false),
    (Module::Screen, "client.screen", false),
    (Module::Menu, "client.menu", false),
    (Module::Followers, "char.followers", false),
    (Module::Group, "char.group", false),
    (Module::Quests, "char.quests", false),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modules(u32);

impl Modules {
    /// What a client gets until it says what it supports.
    pub fn usual() -> Modules {
        Modules::named(["char", "room", "comm"])
    }

    /// From entries such as `Char 1`. Unknown ones mean nothing.
    pub fn named<'a>(entries: impl IntoIterator<Item = &'a str>) -> Modules {
        let mut modules = Modules::default();
        for entry in entries {
            let asked = entry.split(' ').next().unwrap_or(entry);
            for (module, name, with_package) in NAMES {
                let package = name.split('.').next().filter(|_| with_package).unwrap_or(name);
                if asked.eq_ignore_ascii_case(name) || asked.eq_ignore_ascii_case(package) {
                    modules.0 |= 1 << module as u32;
                }
            }
        }
        modules
    }

    pub fn has(self, module: Module) -> bool {
        self.0 & (1 << module as u32) != 0
    }

    pub fn with(self, other: Modules) -> Modules {
        Modules(self.0 | other.0)
    }

    pub fn without(self, other: Modules) -> Modules {
        Modules(self.0 & !other.0)
    }
}
