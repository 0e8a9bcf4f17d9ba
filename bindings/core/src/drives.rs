//! Drives, as arguments and as results.

use masatsu::{Drive, Vec2};

use crate::arguments::{FromValue, wrong_type};
use crate::properties::Argument;
use crate::value::record;
use crate::{Arguments, Failure, Value};

/// Each package passes a drive as the list of its `velocity` and `max_force`.
///
/// A word takes it away, since an argument of nothing means no change.
impl Argument for Option<Drive> {
    fn read(name: &str, arguments: &Arguments) -> Result<Self, Failure> {
        let value = arguments.raw(name);
        let parts = match value {
            Value::Text(word) if word == "off" => return Ok(None),
            Value::Text(word) => {
                let message = format!("{name} must be a value or `off`, not `{word}`");
                return Err(Failure::input(message));
            }
            Value::List(parts) => &parts[..],
            _ => &[],
        };
        let [velocity, max_force] = parts else {
            return Err(wrong_type(name, "a velocity with a max_force, or `off`", value));
        };
        let velocity = Vec2::from_value(velocity)
            .map_err(|it| wrong_type("drive.velocity", Vec2::EXPECTED, it))?;
        let max_force = f64::from_value(max_force)
            .map_err(|it| wrong_type("drive.max_force", f64::EXPECTED, it))?;
        Ok(Some(Drive::new(velocity, max_force)))
    }
}

impl From<Drive> for Value {
    fn from(drive: Drive) -> Self {
        record!(Drive { velocity: drive.velocity, max_force: drive.max_force })
    }
}
