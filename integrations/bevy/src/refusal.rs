//! Saying why something was not done.

use std::fmt;

use bevy_ecs::prelude::*;

/// Why an edit, a step, a question or a level was refused.
///
/// A question returns it. Otherwise it is logged as a warning and sent as a message.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refusal {
    /// The entity that it concerns, if any.
    pub entity: Option<Entity>,
    /// The engine's error, if it was the engine that refused.
    pub cause: Option<masatsu::Error>,
    pub(crate) text: String,
}

impl Refusal {
    pub(crate) fn new(entity: Option<Entity>, text: String) -> Self {
        Self { entity, cause: None, text }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Refusal {}
