//! A table of friction, as one part of a body's velocity reads it.

use super::friction::Split;
use crate::define::SpeedTable;
use crate::math::tolerance::BALANCE;
use crate::math::{larger, smaller};
use crate::vec2::Vec2;

#[derive(Clone, Copy)]
pub(super) struct Gauge<'a> {
    pub table: &'a SpeedTable,
    /// Of the parts, in the velocity that it reads.
    pub weights: [f64; 2],
}

impl Gauge<'_> {
    #[inline]
    pub fn velocity(&self, parts: &Split) -> Vec2 {
        parts[0] * self.weights[0] + parts[1] * self.weights[1]
    }

    /// The speed that it reads, in the measure of its own part's.
    #[inline]
    pub fn reading(&self, parts: &Split) -> f64 {
        self.velocity(parts).length() / self.weight()
    }

    /// The friction, and how fast it grows with the part's speed. `rate` makes a coefficient a deceleration.
    #[inline]
    pub fn line(&self, parts: &Split, radius: f64, rate: impl Fn(f64) -> f64) -> (f64, f64) {
        let speed = self.velocity(parts).length();
        let (value, slope) = self.table.line_at(speed);
        let steepness = rate(slope) * self.weight();
        match self.table.rows_around(speed).0 {
            // A rise from a standstill that is over within a creep is a leap.
            [0.0, high] if high <= self.creep(radius, steepness) => {
                (rate(self.table.at(high)), 0.0)
            }
            _ => (rate(value), steepness),
        }
    }

    /// What it holds a part against that is still, if it then reads `speed`. One that rises from
    /// there is like drag, and holds whatever it would let only creep.
    #[inline]
    pub fn hold(&self, speed: f64, radius: f64, drag: f64, rate: impl Fn(f64) -> f64) -> f64 {
        let damping = drag + rate(self.table.line_at(speed).1) * self.weight();
        let creeping = speed + larger(self.creep(radius, damping), 0.0);
        rate(self.table.at(smaller(creeping, self.table.rows_around(speed).0[1])))
    }

    /// The speed that it reads of a part that this `damping` would stop before it got anywhere.
    fn creep(&self, radius: f64, damping: f64) -> f64 {
        BALANCE * radius * damping * self.weight()
    }

    fn weight(&self) -> f64 {
        larger(self.weights[0], self.weights[1])
    }
}
