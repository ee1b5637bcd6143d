//! Something to be put into words. It holds no language, so any code can make one, and only a reader needs the messages.

use magesoul_protocol::Text;

use crate::values::{Name, Span};

#[derive(Clone, Debug)]
pub enum Value {
    /// It is never read as markup, so it may be a player's.
    Text(String),
    Styled(Box<Text>),
    Number(i64),
    Name(Name),
    /// The reader.
    You,
    /// "3 rats".
    Counted(i64, Name),
    Time(Span),
    /// With the message that joins the last to the others. Without one, only commas do.
    List(Vec<Value>, Option<&'static str>),
    /// A message's id, and a value for each of its fields.
    Message(&'static str, Vec<(&'static str, Value)>),
}

/// `message!("items.need", count, item = name)` makes a [`Value::Message`].
#[macro_export]
macro_rules! message {
    ($id:expr $(, $field:ident $(= $value:expr)?)* $(,)?) => {
        $crate::language::Value::Message(
            $id,
            vec![$((stringify!($field), $crate::message!(@value $field $($value)?))),*],
        )
    };
    (@value $field:ident) => { $crate::language::Value::from($field) };
    (@value $field:ident $value:expr) => { $crate::language::Value::from($value) };
}

impl Value {
    pub const NOTHING: Value = Value::Text(String::new());

    /// "a, b and c".
    pub fn all(values: impl IntoIterator<Item = impl Into<Value>>) -> Value {
        Value::List(values.into_iter().map(Into::into).collect(), Some("lists.and"))
    }

    /// "a, b or c".
    pub fn either(values: impl IntoIterator<Item = impl Into<Value>>) -> Value {
        Value::List(values.into_iter().map(Into::into).collect(), Some("lists.or"))
    }

    /// "a, b, c".
    pub fn series(values: impl IntoIterator<Item = impl Into<Value>>) -> Value {
        Value::List(values.into_iter().map(Into::into).collect(), None)
    }

    /// Whether it is empty text, or an empty list.
    pub fn is_empty(&self) -> bool {
        match self {
            Value::Text(text) => text.is_empty(),
            Value::Styled(text) => text.is_empty(),
            Value::List(values, _) => values.is_empty(),
            _ => false,
        }
    }

    /// `other`, if this is empty.
    pub fn or(self, other: Value) -> Value {
        if self.is_empty() { other } else { self }
    }
}

macro_rules! conversions {
    ($($type:ty => $make:expr),* $(,)?) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Value {
                ($make)(value)
            }
        }
    )*};
}

conversions! {
    String => Value::Text,
    &String => |text: &String| Value::Text(text.clone()),
    &str => |text: &str| Value::Text(text.to_owned()),
    char => |letter: char| Value::Text(letter.into()),
    std::borrow::Cow<'_, str> => |text: std::borrow::Cow<str>| Value::Text(text.into_owned()),
    Text => |text| Value::Styled(Box::new(text)),
    Name => Value::Name,
    &Name => |name: &Name| Value::Name(name.clone()),
    Span => Value::Time,
    &Value => Value::clone,
    Option<Value> => |value: Option<Value>| value.unwrap_or(Value::NOTHING),
    i64 => Value::Number,
    i32 => |number: i32| Value::Number(number.into()),
    u8 => |number: u8| Value::Number(number.into()),
    u16 => |number: u16| Value::Number(number.into()),
    u32 => |number: u32| Value::Number(number.into()),
    u64 => |number| Value::Number(i64::try_from(number).unwrap_or(i64::MAX)),
    usize => |number| Value::Number(i64::try_from(number).unwrap_or(i64::MAX)),
}
