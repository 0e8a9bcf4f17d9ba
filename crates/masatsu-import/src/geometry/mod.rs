//! Outlines as they are drawn, and as the arcs and polygons that a scene can hold.

mod arcs;
mod area;
mod contour;
mod keyhole;
mod segment;

pub(crate) use arcs::{Arc, arcs};
pub(crate) use area::{FillRule, outlines, union};
pub(crate) use contour::{Contour, bounds};
pub(crate) use segment::Segment;

use kurbo::Point;

/// Rounds to a decimal place, so that numbers are short when written.
#[derive(Clone, Copy)]
pub(crate) struct Rounding {
    decimals: i32,
}

impl Rounding {
    /// To the greatest power of ten that is no more than `step`.
    pub fn within(step: f64) -> Self {
        Self { decimals: (-step.log10().floor()).clamp(-20.0, 22.0) as i32 }
    }

    /// How many steps make a value.
    fn steps(self, value: f64) -> f64 {
        (value * 10_f64.powi(self.decimals)).round()
    }

    /// Whole powers of ten are exact, so this gives the number nearest to the decimal.
    fn value(self, steps: f64) -> f64 {
        let power = 10_f64.powi(self.decimals.abs());
        if self.decimals < 0 { steps * power } else { steps / power }
    }

    pub fn step(self) -> f64 {
        self.value(1.0)
    }

    pub fn number(self, value: f64) -> f64 {
        self.value(self.steps(value))
    }

    pub fn point(self, point: Point) -> Point {
        Point::new(self.number(point.x), self.number(point.y))
    }
}
