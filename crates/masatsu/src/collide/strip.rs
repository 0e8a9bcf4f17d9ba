//! Outlines that are tighter than a box round things that lie along a line.

use crate::math::{Bounds, Parabola, larger, smaller};
use crate::vec2::Vec2;

/// All within `radius` of the line between two points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    pub ends: [Vec2; 2],
    pub radius: f64,
}

impl Capsule {
    pub fn around(bounds: &Bounds) -> Self {
        Self { ends: [bounds.center(); 2], radius: 0.5 * bounds.size().length() }
    }
}

/// All between two parallel lines. It hugs a run of short walls far closer than a box can, so a
/// body that follows a fine polygon looks at few of its sides, however many there are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strip {
    normal: Vec2,
    middle: f64,
    half_width: f64,
}

impl Strip {
    pub(super) fn around(capsules: impl Iterator<Item = Capsule> + Clone, axis: Vec2) -> Self {
        let ends = capsules.clone().flat_map(|capsule| capsule.ends);
        let order = |a: &Vec2, b: &Vec2| a.dot(axis).total_cmp(&b.dot(axis));
        let [first, last] =
            [ends.clone().min_by(order), ends.max_by(order)].map(Option::unwrap_or_default);
        let normal = (last - first).normalize_or_zero().perp();
        Self::across(normal, [f64::INFINITY, f64::NEG_INFINITY], capsules)
    }

    pub(super) fn widened(&self, capsule: Capsule) -> Self {
        let sides = [self.middle - self.half_width, self.middle + self.half_width];
        Self::across(self.normal, sides, core::iter::once(capsule))
    }

    fn across(normal: Vec2, sides: [f64; 2], capsules: impl Iterator<Item = Capsule>) -> Self {
        let ([mut low, mut high], mut magnitude) = (sides, 0.0);
        for Capsule { ends, radius } in capsules {
            for end in ends {
                low = smaller(low, end.dot(normal) - radius);
                high = larger(high, end.dot(normal) + radius);
                magnitude = larger(magnitude, end.magnitude() + radius);
            }
        }
        Self {
            normal,
            middle: 0.5 * (low + high),
            half_width: 0.5 * (high - low) + 1e-13 * magnitude,
        }
    }

    /// Whether it is narrow enough, beside a box round the same things, to be worth trying.
    pub(super) fn is_thin_in(&self, bounds: &Bounds) -> bool {
        8.0 * self.half_width < bounds.size().magnitude()
    }

    /// Whether a path certainly stays further than `reach` from it for `duration`.
    #[inline]
    pub fn is_clear_of(&self, path: &Parabola, duration: f64, reach: f64) -> bool {
        let across = path.along(self.normal).minus(self.middle);
        across.scaled(1f64.copysign(across.value)).least(duration) > self.half_width + reach
    }
}
