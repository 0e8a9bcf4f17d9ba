//! Reads a call's arguments as Rust types.

use masatsu::Vec2;
use masatsu_scene::Color;

use crate::{Elements, Failure, FailureKind, Value};

/// The names of a call's parameters.
#[derive(Clone, Copy)]
pub(crate) struct Parameters {
    /// Separated by spaces.
    pub(crate) own: &'static str,
    /// Those that follow, by their place.
    pub(crate) properties: fn(usize) -> Option<&'static str>,
}

impl Parameters {
    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        self.own.split_terminator(' ').chain((0..).map_while(self.properties))
    }
}

/// The arguments of one call, in the order of its parameters.
pub(crate) struct Arguments {
    parameters: Parameters,
    values: Vec<Value>,
}

impl Arguments {
    pub(crate) fn new(parameters: Parameters, values: Vec<Value>) -> Self {
        Self { parameters, values }
    }

    /// The call's parameters, but for its properties.
    pub(crate) fn own_names(&self) -> impl Iterator<Item = &'static str> {
        self.parameters.own.split_terminator(' ')
    }

    pub(crate) fn raw(&self, name: &str) -> &Value {
        let place = self.parameters.names().position(|parameter| parameter == name);
        place.and_then(|place| self.values.get(place)).unwrap_or(&Value::None)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        !matches!(self.raw(name), Value::None)
    }

    /// An argument that must be there.
    pub(crate) fn get<'a, T: FromValue<'a>>(&'a self, name: &str) -> Result<T, Failure> {
        let value = self.raw(name);
        T::from_value(value).map_err(|culprit| wrong_part(name, T::EXPECTED, value, culprit))
    }

    /// An argument that may be left out.
    pub(crate) fn optional<'a, T: FromValue<'a>>(
        &'a self,
        name: &str,
    ) -> Result<Option<T>, Failure> {
        match self.raw(name) {
            Value::None => Ok(None),
            _ => self.get(name).map(Some),
        }
    }

    /// Passes an argument to a builder's method, if it is there.
    pub(crate) fn apply<'a, B, T: FromValue<'a>>(
        &'a self,
        builder: B,
        name: &str,
        method: impl FnOnce(B, T) -> B,
    ) -> Result<B, Failure> {
        Ok(match self.optional(name)? {
            Some(value) => method(builder, value),
            None => builder,
        })
    }

    /// False if it is left out.
    pub(crate) fn flag(&self, name: &str) -> Result<bool, Failure> {
        Ok(self.optional(name)?.unwrap_or(false))
    }

    /// A whole number that may be left out. Every refusal gives this range, and not its type's.
    pub(crate) fn whole(&self, name: &str, least: u32, most: u32) -> Result<Option<u32>, Failure> {
        match self.optional(name) {
            Ok(number) if number.is_none_or(|number| (least..=most).contains(&number)) => {
                Ok(number)
            }
            _ => {
                let expected = format!("a whole number from {least} to {most}");
                Err(wrong_type(name, &expected, self.raw(name)))
            }
        }
    }

    /// A vector for a part of the engine that answers "nothing" to NaN instead of refusing it.
    pub(crate) fn finite_vector(&self, name: &str) -> Result<Vec2, Failure> {
        let vector: Vec2 = self.get(name)?;
        if vector.x.is_finite() && vector.y.is_finite() {
            return Ok(vector);
        }
        Err(Failure::input(format!("{name} must be finite, not [{:?}, {:?}]", vector.x, vector.y)))
    }

    /// Rows that go with `count` others.
    pub(crate) fn matching<const N: usize>(
        &self,
        name: &str,
        count: usize,
    ) -> Result<Option<Vec<[f64; N]>>, Failure> {
        match self.optional::<Vec<[f64; N]>>(name)? {
            Some(rows) if rows.len() != count => Err(Failure::of_rows(name, count, rows.len())),
            rows => Ok(rows),
        }
    }

    pub(crate) fn color(&self) -> Result<Option<Color>, Failure> {
        let parsed = self.optional::<&str>("color")?.map(str::parse::<Color>).transpose();
        parsed.map_err(|error| Failure::input(format!("color: {error}")))
    }
}

/// Without the whole, a list in a list would read "must be two numbers, not a list of 2".
pub(crate) fn wrong_part(name: &str, expected: &str, whole: &Value, culprit: &Value) -> Failure {
    let failure = wrong_type(name, expected, culprit);
    if std::ptr::eq(whole, culprit) || !matches!(culprit, Value::List(_) | Value::Array(..)) {
        return failure;
    }
    Failure::new(failure.kind(), format!("{} inside {}", failure.message(), whole.describe()))
}

pub(crate) fn wrong_type(name: &str, expected: &str, culprit: &Value) -> Failure {
    // A wrong length or a fraction is a bad value of the right type.
    let says = |word| expected.split([' ', ',']).any(|it| it == word);
    let is_value = match culprit {
        Value::List(_) | Value::Array(..) => says("numbers"),
        Value::Number(_) | Value::Count(_) => says("whole"),
        _ => false,
    };
    let kind = if is_value { FailureKind::Input } else { FailureKind::Type };
    Failure::new(kind, format!("{name} must be {expected}, not {}", culprit.describe()))
}

/// A type that an argument can be read as.
pub(crate) trait FromValue<'a>: Sized {
    /// Follows "must be" in an error message.
    const EXPECTED: &'static str;

    /// The error is the part of the value that is at fault.
    fn from_value(value: &'a Value) -> Result<Self, &'a Value>;
}

impl FromValue<'_> for bool {
    const EXPECTED: &'static str = "true or false";

    fn from_value(value: &Value) -> Result<Self, &Value> {
        if let Value::Flag(flag) = value { Ok(*flag) } else { Err(value) }
    }
}

impl FromValue<'_> for f64 {
    const EXPECTED: &'static str = "a number";

    fn from_value(value: &Value) -> Result<Self, &Value> {
        match *value {
            Value::Number(number) => Ok(number),
            Value::Count(count) => Ok(count as f64),
            _ => Err(value),
        }
    }
}

impl FromValue<'_> for u64 {
    const EXPECTED: &'static str = "a whole number from 0 to 2^64 - 1";

    fn from_value(value: &Value) -> Result<Self, &Value> {
        match *value {
            Value::Count(count) => Ok(count),
            Value::Number(number) if number.fract() == 0.0 => {
                Self::try_from(number as i128).map_err(|_| value)
            }
            _ => Err(value),
        }
    }
}

impl FromValue<'_> for u32 {
    const EXPECTED: &'static str = "a whole number from 0 to 2^32 - 1";

    fn from_value(value: &Value) -> Result<Self, &Value> {
        u64::from_value(value)?.try_into().map_err(|_| value)
    }
}

/// A list of layers, as a bit for each.
pub(crate) struct Mask(pub(crate) u32);

impl FromValue<'_> for Mask {
    const EXPECTED: &'static str = "a list of whole numbers from 0 to 31";

    fn from_value(value: &Value) -> Result<Self, &Value> {
        let mut mask = 0;
        for (place, layer) in Vec::<f64>::from_value(value)?.into_iter().enumerate() {
            if !(0.0..32.0).contains(&layer) || layer.fract() != 0.0 {
                return Err(if let Value::List(items) = value { &items[place] } else { value });
            }
            mask |= 1 << layer as u32;
        }
        Ok(Self(mask))
    }
}

impl<'a> FromValue<'a> for &'a str {
    const EXPECTED: &'static str = "a string";

    fn from_value(value: &'a Value) -> Result<Self, &'a Value> {
        if let Value::Text(text) = value { Ok(text) } else { Err(value) }
    }
}

impl FromValue<'_> for Vec<f64> {
    const EXPECTED: &'static str = "a list of numbers";

    fn from_value(value: &Value) -> Result<Self, &Value> {
        match value {
            Value::List(items) => items.iter().map(f64::from_value).collect(),
            Value::Array(shape, Elements::Floats(numbers)) if shape.len() == 1 => {
                Ok(numbers.clone())
            }
            _ => Err(value),
        }
    }
}

impl<const N: usize> FromValue<'_> for [f64; N] {
    const EXPECTED: &'static str = if N == 2 { "two numbers" } else { "three numbers" };

    fn from_value(value: &Value) -> Result<Self, &Value> {
        Vec::<f64>::from_value(value)?.try_into().map_err(|_| value)
    }
}

impl FromValue<'_> for Vec2 {
    const EXPECTED: &'static str = "two numbers, x and y";

    fn from_value(value: &Value) -> Result<Self, &Value> {
        <[f64; 2]>::from_value(value).map(Self::from)
    }
}

/// A list of rows, a matrix, or the same numbers in one flat run.
impl<const N: usize> FromValue<'_> for Vec<[f64; N]> {
    const EXPECTED: &'static str =
        if N == 2 { "rows of two numbers" } else { "rows of three numbers" };

    fn from_value(value: &Value) -> Result<Self, &Value> {
        let split = |numbers: &[f64]| match numbers.as_chunks() {
            (rows, []) => Ok(rows.to_vec()),
            _ => Err(value),
        };
        match value {
            Value::Array(shape, Elements::Floats(numbers)) => match shape[..] {
                [_] => split(numbers),
                [_, width] if width == N => split(numbers),
                _ => Err(value),
            },
            Value::List(items) => match items.first() {
                Some(Value::Number(_) | Value::Count(_)) => split(&Vec::<f64>::from_value(value)?),
                _ => items.iter().map(<[f64; N]>::from_value).collect(),
            },
            _ => Err(value),
        }
    }
}
