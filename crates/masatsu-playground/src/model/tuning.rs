//! The sliders that have been moved.

use std::collections::BTreeMap;

use masatsu::{Error, World};

use super::Knob;

/// A world's coefficients depend only on these values, and not on the order of the moves.
#[derive(Clone, Default)]
pub struct Tuning(BTreeMap<Knob, f64>);

impl Tuning {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Knob, f64)> {
        self.0.iter().map(|(&knob, &value)| (knob, value))
    }

    pub fn set(&mut self, knob: Knob, value: f64) {
        self.0.insert(knob, value);
    }

    pub fn apply(&self, world: &mut World, opening: &World) -> Result<(), Error> {
        self.iter().try_for_each(|(knob, value)| knob.set(world, opening, Some(value)))
    }

    /// Brings back the values of `opening`.
    pub fn revert(&self, world: &mut World, opening: &World) -> Result<(), Error> {
        self.iter().try_for_each(|(knob, _)| knob.set(world, opening, None))
    }
}
