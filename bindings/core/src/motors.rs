//! A body's drive and a wall's motion, as arguments and as results.

use masatsu::{Drive, Vec2, WallMotion};

use crate::arguments::{FromValue, wrong_type};
use crate::properties::Argument;
use crate::value::record;
use crate::{Arguments, Failure, Value};

/// Each package passes either as the list of its parts.
///
/// A word takes it away, since an argument of nothing means no change.
fn parts<'a>(name: &str, count: usize, value: &'a Value) -> Result<Option<&'a [Value]>, Failure> {
    match value {
        Value::List(parts) if parts.len() == count => Ok(Some(parts)),
        Value::Text(word) if word == "off" => Ok(None),
        Value::Text(word) => {
            Err(Failure::input(format!("{name} must be a value or `off`, not `{word}`")))
        }
        _ => Err(wrong_type(name, "a set of keys, or `off`", value)),
    }
}

fn part<'a, T: FromValue<'a>>(name: &str, value: &'a Value) -> Result<T, Failure> {
    T::from_value(value).map_err(|culprit| wrong_type(name, T::EXPECTED, culprit))
}

fn optional<'a, T: FromValue<'a>>(name: &str, value: &'a Value) -> Result<Option<T>, Failure> {
    if matches!(value, Value::None) { Ok(None) } else { part(name, value).map(Some) }
}

impl Argument for Option<Drive> {
    fn read(name: &str, arguments: &Arguments) -> Result<Self, Failure> {
        let Some([velocity, max_force]) = parts(name, 2, arguments.raw(name))? else {
            return Ok(None);
        };
        let velocity: Vec2 = part("drive.velocity", velocity)?;
        Ok(Some(Drive::new(velocity, part("drive.max_force", max_force)?)))
    }
}

impl Argument for Option<WallMotion> {
    fn read(name: &str, arguments: &Arguments) -> Result<Self, Failure> {
        let Some([velocity, pivot, spin, period]) = parts(name, 4, arguments.raw(name))? else {
            return Ok(None);
        };
        let motion = WallMotion::new()
            .velocity(optional("motion.velocity", velocity)?.unwrap_or(Vec2::ZERO))
            .pivot(optional("motion.pivot", pivot)?.unwrap_or(Vec2::ZERO))
            .spin(optional("motion.spin", spin)?.unwrap_or(0.0));
        Ok(Some(motion.reverse_every(optional::<f64>("motion.reverse_every", period)?)))
    }
}

impl From<Drive> for Value {
    fn from(drive: Drive) -> Self {
        record!(Drive { velocity: drive.velocity, max_force: drive.max_force })
    }
}

impl From<WallMotion> for Value {
    fn from(motion: WallMotion) -> Self {
        record!(WallMotion {
            velocity: motion.get_velocity(),
            pivot: motion.get_pivot(),
            spin: motion.get_spin(),
            reverse_every: motion.get_reverse_every(),
        })
    }
}
