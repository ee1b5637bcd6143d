//! The old games' spells, which magic items hold and scripts cast, from `spells.toml`.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

use super::model::Dialect;

pub(super) static MAGIC: LazyLock<Magic> =
    LazyLock::new(|| toml::from_str(include_str!("spells.toml")).expect("spells.toml is well formed"));

#[derive(Deserialize)]
pub(super) struct Magic {
    pub spells: IndexMap<String, Spell>,
    pub affects: IndexMap<String, Affect>,
    /// The fields of each effect.
    pub effects: IndexMap<String, String>,
}

impl Magic {
    /// The spells that a script can cast, under each of their names.
    pub fn castable(&self) -> impl Iterator<Item = (&str, &Spell)> {
        let spells = self.spells.iter().filter(|(_, spell)| spell.has_counterpart() && !spell.is_for_items());
        spells
            .flat_map(|(name, spell)| [name].into_iter().chain(&spell.also).map(move |name| (&**name, spell)))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Affect {
    pub effect: String,
    pub scale: Option<f64>,
    pub seconds: Option<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spell {
    pub circle: Option<i64>,
    pub merc: Option<i64>,
    pub smaug: Option<i64>,
    #[serde(default)]
    pub also: Vec<String>,
    pub dice: Option<i64>,
    pub element: Option<String>,
    pub only: Option<String>,
    pub heal: Option<i64>,
    pub sp: Option<i64>,
    pub effect: Option<String>,
    pub seconds: Option<i64>,
    #[serde(default)]
    pub cures: Vec<String>,
    pub special: Option<String>,
    #[serde(default)]
    pub hostile: bool,
    #[serde(default)]
    pub area: bool,
}

impl Spell {
    pub fn number(&self, dialect: Dialect) -> Option<i64> {
        match dialect {
            Dialect::Circle | Dialect::Tba => self.circle,
            Dialect::Smaug => self.smaug.or(self.merc),
            _ => self.merc,
        }
    }

    pub fn has_counterpart(&self) -> bool {
        self.dice.or(self.heal).or(self.sp).is_some()
            || self.effect.is_some()
            || self.special.is_some()
            || !self.cures.is_empty()
    }

    /// These are cast on an item, which a potion or a staff cannot name.
    pub fn is_for_items(&self) -> bool {
        self.special.as_deref().is_some_and(|special| special == "identify" || special.starts_with("enchant"))
    }
}
