//! What the old servers have in their code and not in their areas, from the TOML files beside this one.

use std::collections::HashMap;

use serde::Deserialize;

use super::specials::Special;
use crate::import::ids::slug;
use crate::import::model::Dialect;

#[derive(Deserialize)]
pub(super) struct Wording {
    pub rumour: String,
    pub shop_closed: String,
    pub liquids: Vec<(String, i64)>,
}

pub(super) struct Lore {
    pub specials: HashMap<String, Special>,
    pub wording: Wording,
    /// By server, kind of record and number: the record's name, and its procedure.
    assigned: HashMap<(String, String, i64), (String, String)>,
}

fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| error.to_string())
}

impl Lore {
    pub fn load() -> Result<Lore, String> {
        type Table<T> = HashMap<String, T>;
        let mut assigned = HashMap::new();
        for (server, kinds) in parse::<Table<Table<Table<String>>>>(include_str!("assigned.toml"))? {
            for (kind, procedures) in kinds {
                for (procedure, records) in procedures {
                    for record in records.split(';') {
                        let (number, name) = record.trim().split_once(' ').unwrap_or_default();
                        let number = number.parse().map_err(|_| format!("`{record}` has no number"))?;
                        assigned
                            .insert((server.clone(), kind.clone(), number), (slug(name), procedure.clone()));
                    }
                }
            }
        }
        Ok(Lore {
            specials: parse(include_str!("specials.toml"))?,
            wording: parse(include_str!("wording.toml"))?,
            assigned,
        })
    }

    pub fn special(&self, procedure: &str) -> Option<&Special> {
        let name = procedure.strip_prefix("spec_").unwrap_or(procedure);
        let stands_for_it = |special: &&Special| special.also.iter().any(|other| other == name);
        self.specials.get(name).or_else(|| self.specials.values().find(stands_for_it))
    }

    /// The procedure that a server gives to this number, if the record still has the stock one's name.
    pub fn assigned(&self, dialect: Dialect, kind: &str, vnum: i64, name: &str) -> Option<&str> {
        let server = if dialect == Dialect::Tba { "tba" } else { "circle" };
        let (stock_name, procedure) =
            dialect.is_circle().then(|| self.assigned.get(&(server.into(), kind.into(), vnum)))??;
        (*stock_name == slug(name.trim())).then_some(procedure)
    }
}
