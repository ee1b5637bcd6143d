//! The kinds of value that pack files hold, each checked as it is read.

mod formula;
mod name;
mod prose;
mod span;
mod spelling;
mod words;

pub use formula::{Figures, Formula};
pub use name::Name;
pub(crate) use prose::ROLES;
pub use prose::{Prose, reflow};
pub use span::Span;
pub use spelling::{begins_alike, capitalised, is_alike, lower_case, spellings, without_accents};
pub use words::Words;

/// Implements `Deserialize` and `JsonSchema` for a type written as a string, or as a number that stands for one.
macro_rules! from_string {
    ($type:ty, $expected:literal, $parse:expr $(, or $other:literal)?) => {
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": ["string" $(, $other)?], "description": $expected })
            }
        }
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any($crate::values::Parser($expected, $parse))
            }
        }
    };
}
pub(crate) use from_string;

/// Parses inside the visitor, so that an error points at the value and not at its table.
pub(crate) struct Parser<T>(pub &'static str, pub fn(&str) -> Result<T, String>);

impl<T> serde::de::Visitor<'_> for Parser<T> {
    type Value = T;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
        self.1(text).map_err(E::custom)
    }

    fn visit_i64<E: serde::de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}
