//! Settings: the defaults of `magesoul.toml`, then the host's file, the environment and the command line.

mod origin;
mod sections;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use magesoul_content::{did_you_mean, nearest};
use magesoul_world::Thresholds;

pub use origin::Origin;
pub use sections::*;
use serde::Deserialize;
use toml::{Table, Value};

use crate::cli::{Place, ServeOptions};
use crate::store::Folder;

/// The one list of keys, with their types, defaults and meanings.
pub const DEFAULTS: &str = include_str!("../../magesoul.toml");
const USUAL_FILE: &str = "magesoul.toml";
const PATH_KEYS: [&str; 7] = [
    "data",
    "packs",
    "backups.folder",
    "tls.certificate",
    "tls.key",
    "irc.password_file",
    "discord.token_file",
];
const ENVIRONMENT_PREFIX: &str = "MAGESOUL_";
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Deserialize)]
pub struct Settings {
    pub data: PathBuf,
    pub listen: String,
    pub web: String,
    packs: Vec<PathBuf>,
    pub game: Game,
    pub tls: Tls,
    pub ssh: Ssh,
    pub proxy: Proxy,
    pub browser: Browser,
    pub studio: Studio,
    pub listing: Listing,
    pub limits: Limits,
    pub passwords: Passwords,
    pub backups: Backups,
    pub trace: Thresholds,
    pub irc: Irc,
    pub discord: Discord,
    pub metrics: Metrics,
    pub log: Log,
    #[serde(skip)]
    pub origin: Origin,
}

/// Settings on their way from the defaults to what the host asked for.
struct Layers {
    values: Table,
    origin: Origin,
}

impl Layers {
    fn keys(&self) -> Vec<String> {
        flatten("", &self.values).into_iter().map(|(key, _)| key).collect()
    }

    fn slot(&mut self, key: &str) -> Result<&mut Value> {
        let known = self.keys();
        if !known.iter().any(|known| known == key) {
            let misplaced = known.iter().find(|known| known.rsplit('.').next() == key.rsplit('.').next());
            let hint = misplaced.map_or_else(
                || did_you_mean(&key.to_lowercase(), known.iter().map(String::as_str)),
                |known| format!("; did you mean `{known}`?"),
            );
            bail!(
                "there is no setting `{key}`{}",
                if hint.is_empty() { "; `magesoul settings` lists them" } else { &hint }
            );
        }
        Ok(match key.split_once('.') {
            Some((section, name)) => &mut self.values[section][name],
            None => &mut self.values[key],
        })
    }

    fn set(&mut self, key: &str, value: Value) -> Result<()> {
        *self.slot(key)? = value;
        self.settings().map(drop).with_context(|| format!("`{key}` cannot be that"))
    }

    /// Text from outside a file takes the type of the default. A list has commas.
    fn set_text(&mut self, key: &str, text: &str) -> Result<()> {
        let value = match self.slot(key)? {
            Value::Integer(_) => Value::Integer(
                text.parse().map_err(|_| anyhow!("`{key}` takes a whole number, not `{text}`"))?,
            ),
            Value::Array(_) => {
                text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect::<Vec<_>>().into()
            }
            _ => text.into(),
        };
        let noted =
            if PATH_KEYS.contains(&key) { beside(&std::env::current_dir()?, &value) } else { value.clone() };
        self.origin.overrides.insert(key.to_owned(), noted);
        self.set(key, value)
    }

    fn read_file(&mut self, path: &Path) -> Result<()> {
        ensure!(
            std::fs::metadata(path)?.len() <= MAX_FILE_BYTES,
            "a settings file may hold {} MiB at most",
            MAX_FILE_BYTES >> 20
        );
        let bytes = std::fs::read(path)?;
        let start = magesoul_content::Place::new(path.to_string_lossy(), 1);
        let text = magesoul_content::utf8_text(&bytes, &start).map_err(|fault| anyhow!("{fault}"))?;
        let table: Table = magesoul_content::with_plain_line_ends(text).parse()?;
        let folder = path.parent().unwrap_or(Path::new(""));
        flatten("", &table).into_iter().try_for_each(|(key, value)| {
            self.set(
                &key,
                if PATH_KEYS.contains(&key.as_str()) { beside(folder, value) } else { value.clone() },
            )
        })
    }

    fn read_environment(&mut self) -> Result<()> {
        let keys = self.keys();
        let names: Vec<_> = keys.iter().map(|key| key.replace('.', "_").to_uppercase()).collect();
        for (name, value) in std::env::vars_os() {
            let variable = name.to_string_lossy();
            let value = value.to_string_lossy();
            let Some(name) = variable.strip_prefix(ENVIRONMENT_PREFIX) else { continue };
            // Others may use the prefix, as Kubernetes does for a service, so only a near miss is an error.
            match (
                names.iter().position(|known| known == name),
                nearest(name, names.iter().map(String::as_str)),
            ) {
                (Some(known), _) => {
                    self.set_text(&keys[known], &value).with_context(|| format!("in {variable}"))?
                }
                (None, Some(best)) => {
                    bail!("there is no setting {variable}; did you mean {ENVIRONMENT_PREFIX}{best}?")
                }
                (None, None) => {}
            }
        }
        Ok(())
    }

    fn settings(&self) -> Result<Settings> {
        self.values.clone().try_into().map_err(|error: toml::de::Error| anyhow!("{}", error.message()))
    }

    fn gather(file: Option<&Path>, add_arguments: &impl Fn(&mut Layers) -> Result<()>) -> Result<Settings> {
        let mut layers = Layers { values: DEFAULTS.parse()?, origin: Origin::default() };
        if let Some(path) = file {
            layers.read_file(path).with_context(|| format!("in the settings file {}", path.display()))?;
            layers.origin.file = Some(std::path::absolute(path)?);
        }
        layers.read_environment()?;
        add_arguments(&mut layers)?;
        Ok(Settings { origin: layers.origin.clone(), ..layers.settings()? })
    }
}

fn flatten<'a>(prefix: &str, table: &'a Table) -> Vec<(String, &'a Value)> {
    let entries = table.iter().flat_map(|(key, value)| match value {
        Value::Table(inner) => flatten(&format!("{prefix}{key}."), inner),
        _ => vec![(format!("{prefix}{key}"), value)],
    });
    entries.collect()
}

fn beside(folder: &Path, value: &Value) -> Value {
    match value {
        Value::String(path) if !path.is_empty() => folder.join(path).to_string_lossy().as_ref().into(),
        Value::Array(paths) => Value::Array(paths.iter().map(|path| beside(folder, path)).collect()),
        other => other.clone(),
    }
}

impl Settings {
    fn gather(
        place: &Place,
        more_packs: &[PathBuf],
        add_arguments: impl Fn(&mut Layers) -> Result<()>,
    ) -> Result<Settings> {
        let file = place.config.as_deref().or(Some(Path::new(USUAL_FILE)).filter(|usual| usual.exists()));
        let mut settings = Layers::gather(file, &add_arguments)?;
        let data = place.data.clone().unwrap_or(settings.data);
        // A restore on a new machine leaves the settings in the data folder.
        let restored = Folder(data.clone()).settings();
        if file.is_none() && restored.exists() {
            settings = Layers::gather(Some(&restored), &add_arguments)?;
        }
        settings.data = data;
        settings.packs.extend_from_slice(more_packs);
        settings.origin.note_packs(&settings.packs)?;
        Ok(settings)
    }

    pub fn find(place: &Place) -> Result<Settings> {
        Settings::gather(place, &[], |_| Ok(()))
    }

    pub fn for_serving(options: &ServeOptions) -> Result<Settings> {
        Settings::gather(&options.place, &options.packs, |layers| {
            for pair in &options.overrides {
                let (key, value) =
                    pair.split_once('=').with_context(|| format!("write `--set {pair}` as KEY=VALUE"))?;
                layers.set_text(key.trim(), value.trim().trim_matches('"'))?;
            }
            let addresses =
                [("listen", &options.listen), ("web", &options.web), ("ssh.listen", &options.ssh)];
            addresses
                .into_iter()
                .try_for_each(|(key, given)| given.iter().try_for_each(|it| layers.set_text(key, it)))
        })
    }

    /// Where packs that are begun or copied out in the game are kept.
    pub fn built_packs(&self) -> PathBuf {
        self.data.join("packs")
    }

    /// Those that the host has named come last, so that they win.
    pub fn pack_folders(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.built_packs()).into_iter().flatten().flatten();
        let mut folders: Vec<_> =
            entries.map(|entry| entry.path()).filter(|folder| folder.join("pack.toml").exists()).collect();
        folders.sort();
        [folders, self.packs.clone()].concat()
    }

    pub fn backup_folder(&self) -> PathBuf {
        if self.backups.folder.as_os_str().is_empty() {
            self.data.join("backups")
        } else {
            self.backups.folder.clone()
        }
    }
}
