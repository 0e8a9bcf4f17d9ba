//! A body moving from cell to cell.

use super::{Cell, Grid, Listing, Node, TOP};
use crate::Vec2;
use crate::math::{Parabola, Quadratic, larger, smaller};
use crate::sqrt::sqrt;

/// How far past its cell a body goes, in cell widths, before it moves to the next. Without it,
/// rounding could send one back and forth for ever.
const OVERHANG: f64 = 0.01;

impl Grid {
    /// The middle of the square where the body's centre may be until it next crosses, and half its
    /// width.
    #[inline]
    fn lease(&self, cell: Cell) -> (Vec2, f64) {
        let width = self.width_at(cell.level);
        let middle = Vec2::new(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5);
        (self.origin + middle * width, (0.5 + OVERHANG) * width)
    }

    /// How long the body takes to leave its lease along `path`.
    #[inline(never)]
    pub fn time_in_cell(&self, body: u32, path: &Parabola) -> f64 {
        let cell = self.nodes[body as usize].cell;
        if cell.level == TOP {
            return f64::INFINITY;
        }
        let (middle, half) = self.lease(cell);
        let Parabola { position: p, velocity: v, acceleration: a } = path.about(middle);
        smaller(time_within(half, p.x, v.x, a.x), time_within(half, p.y, v.y, a.y))
    }

    /// Moves a body that has reached the edge of its lease.
    ///
    /// One that has crossed many cells on one piece climbs to larger ones, so that any distance
    /// takes few crossings.
    #[inline]
    pub fn cross(&mut self, body: u32, center: Vec2, listings: &mut [Listing]) {
        let Node { mut cell, effort } = self.nodes[body as usize];
        let (middle, half) = self.lease(cell);
        let offset = center - middle;
        self.remove(body, listings);
        self.patience -= 1;
        let strayed = offset.magnitude() > 1.2 * half;
        if effort as usize > 64 + self.nodes.len() || strayed {
            return self.link(body, self.cell_at(center, cell.level + 2), 0, listings);
        }
        let step = |offset: f64, other: f64| {
            i32::from(offset >= other.abs()) - i32::from(offset <= -other.abs())
        };
        cell.x += step(offset.x, offset.y);
        cell.y += step(offset.y, offset.x);
        // A search of the lowest level grows fourfold with each level above it.
        let above = (u32::from(cell.level).saturating_sub(self.levels.trailing_zeros())).min(12);
        self.link(body, cell, effort + (1 << (2 * above)), listings);
    }
}

/// How long a coordinate takes to get `half` from zero, either way.
#[inline]
fn time_within(half: f64, place: f64, speed: f64, acceleration: f64) -> f64 {
    let sign = 1f64.copysign(speed);
    let (ahead, behind) = (half - place * sign, half + place * sign);
    let (speed, acceleration) = (speed * sign, acceleration * sign);
    let ahead = Quadratic { value: larger(ahead, 0.0), slope: -speed, bend: -acceleration };
    let discriminant = speed * speed + 2.0 * acceleration * ahead.value;
    if discriminant > 0.0 {
        2.0 * ahead.value / (speed + sqrt(discriminant))
    } else if acceleration < 0.0 {
        Quadratic { value: larger(behind, 0.0), slope: speed, bend: acceleration }.falling_root()
    } else if acceleration > 0.0 {
        0.0
    } else {
        f64::INFINITY
    }
}
