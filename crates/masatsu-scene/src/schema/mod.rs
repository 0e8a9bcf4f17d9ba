//! Every key of a scene, with its type and range. The checks and the JSON Schema both come from here.

mod check;
#[cfg(test)]
mod generate;
mod key;
mod properties;
mod property;
#[cfg(test)]
mod rules;
mod tables;

pub use check::meant_key;
pub(crate) use check::{Path, check_table};
pub(crate) use key::MOST_BODIES;
pub use properties::{BODY_KINDS, BodyDefinition};
pub use property::{Access, Change, Coefficient, Form, Property, Subject};
pub use tables::keys_of;
pub(crate) use tables::{BODY, SCENE, SNAPSHOT, VERSION};

/// The JSON Schema of a scene, for editors and validators. It describes TOML scenes too.
pub const JSON_SCHEMA: &str = include_str!("../../scene.schema.json");
