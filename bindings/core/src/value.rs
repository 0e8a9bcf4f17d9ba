//! What passes between a language and the engine.

use std::borrow::Cow;

use masatsu::Vec2;

use crate::{NamedEvent, Table};

/// An argument or a result.
#[derive(Debug)]
pub enum Value {
    /// Left out, or no answer.
    None,
    /// True or false.
    Flag(bool),
    /// Any number.
    Number(f64),
    /// A whole number that must keep all its bits.
    Count(u64),
    /// A string.
    Text(String),
    /// The contents of a file.
    Bytes(Vec<u8>),
    /// A few numbers that belong together, such as a point.
    Tuple(Vec<f64>),
    /// The numbers of some layers, in order.
    Layers(Vec<u8>),
    /// Values in order.
    List(Vec<Value>),
    /// The name of a type, the names of its fields, and their values.
    Record(&'static str, &'static [&'static str], Vec<Value>),
    /// What happened, in order.
    Events(Vec<NamedEvent>),
    /// A shape, and that many elements with the last axis varying fastest.
    Array(Vec<usize>, Elements),
    /// A new world.
    Table(Box<Table>),
    /// An argument that no call takes, described for the error message.
    Foreign(String),
}

/// The contents of an array.
#[derive(Debug)]
pub enum Elements {
    /// Measurements.
    Floats(Vec<f64>),
    /// Counts and rows.
    Integers(Vec<i32>),
    /// Truths.
    Flags(Vec<bool>),
}

impl Value {
    pub(crate) fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    pub(crate) fn array(shape: &[usize], elements: Elements) -> Self {
        Self::Array(shape.into(), elements)
    }

    /// An array of `count` rows.
    pub(crate) fn rows<const N: usize>(
        count: usize,
        rows: impl Iterator<Item = impl Into<[f64; N]>>,
    ) -> Self {
        let mut numbers = vec![0.0; count * N];
        let places = numbers.as_chunks_mut().0;
        rows.enumerate().for_each(|(place, row)| places[place] = row.into());
        Self::Array(vec![count, N], Elements::Floats(numbers))
    }

    /// The layers that have a bit in `mask`.
    pub(crate) fn layers(mask: u32) -> Self {
        Self::Layers((0..32).filter(|layer| mask >> layer & 1 == 1).collect())
    }

    /// What it is, to follow "not" in an error message.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::None => "nothing".into(),
            Self::Flag(flag) => flag.to_string(),
            // A negative integer arrives as a float, and should read as it was typed.
            Self::Number(number) => {
                let text = format!("{number:?}");
                text.strip_suffix(".0").unwrap_or(&text).into()
            }
            Self::Count(count) => count.to_string(),
            Self::Text(_) => "a string".into(),
            Self::Bytes(_) => "bytes".into(),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Array(shape, _) => format!("an array of shape {shape:?}"),
            Self::Foreign(description) => description.clone(),
            Self::Tuple(_)
            | Self::Layers(_)
            | Self::Record(..)
            | Self::Events(_)
            | Self::Table(_) => "an object".into(),
        }
    }
}

/// `record!(Hole { radius: 1.0 })` is a [`Value::Record`].
macro_rules! record {
    ($kind:ident { $($field:ident: $value:expr),* $(,)? }) => {
        $crate::Value::Record(
            stringify!($kind),
            &[$(stringify!($field)),*],
            vec![$($crate::Value::from($value)),*],
        )
    };
}
pub(crate) use record;

macro_rules! conversions {
    ($($source:ty => $convert:expr),* $(,)?) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                $convert(source)
            }
        }
    )*};
}

conversions! {
    () => |()| Value::None,
    bool => Value::Flag,
    f64 => Value::Number,
    u64 => Value::Count,
    u32 => |count: u32| Value::Count(count.into()),
    usize => |count| Value::Count(count as u64),
    String => Value::Text,
    &str => |text: &str| Value::Text(text.into()),
    Cow<'_, str> => |text: Cow<str>| Value::Text(text.into()),
    Vec2 => |vector: Vec2| Value::Tuple(vec![vector.x, vector.y]),
    Table => |table| Value::Table(Box::new(table)),
}

impl<const N: usize> From<[f64; N]> for Value {
    fn from(numbers: [f64; N]) -> Self {
        Self::Tuple(numbers.into())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}
