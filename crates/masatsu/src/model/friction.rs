//! The friction law: it takes from a speed at a steady rate, and leaves the direction alone.

use super::sphere::{SLIP_GAIN, SPIN_GAIN};
use crate::define::{BodyKind, Surface};
use crate::math::larger;
use crate::math::tolerance::WEAKEST;
use crate::sqrt::sqrt;
use crate::vec2::Vec2;

/// A velocity in two parts that friction acts on separately, each like a disc's.
///
/// A disc has only the first. For a ball the first is the velocity that it would roll off with,
/// with inertia 7/5 m and rolling resistance; the second is 2/7 of its slip, with inertia 7/2 m
/// and sliding friction. So a pushed ball rolls until the push passes 7/2 μmg, and slips after.
pub(crate) type Split = [Vec2; 2];

/// What a level surface takes from one body's speeds in a unit of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decelerations {
    pub sliding: f64,
    rolling: f64,
    /// On the speed of the equator about the vertical.
    pub twisting: f64,
}

impl Decelerations {
    pub const NONE: Self = Self { sliding: 0.0, rolling: 0.0, twisting: 0.0 };

    #[inline]
    pub fn new(surface: &Surface, gravity: f64, friction_scale: f64) -> Self {
        let rate = |coefficient: f64| {
            let rate = coefficient * gravity * friction_scale;
            if rate < WEAKEST { 0.0 } else { rate }
        };
        Self {
            sliding: rate(surface.get_friction()),
            rolling: rate(surface.get_rolling_friction()),
            twisting: SPIN_GAIN * rate(surface.get_spin_friction()),
        }
    }

    pub const fn only_sliding(sliding: f64) -> Self {
        Self { sliding, ..Self::NONE }
    }

    /// The one that finally stops the body.
    #[inline]
    pub fn last(&self, kind: BodyKind) -> f64 {
        if kind == BodyKind::Ball { self.rolling } else { self.sliding }
    }

    /// Whether none of them acts on the body.
    pub fn are_none(&self, kind: BodyKind) -> bool {
        self.sliding == 0.0 && (kind != BodyKind::Ball || self.rolling + self.twisting == 0.0)
    }

    /// How far a launch with no spin goes, over the square of its speed.
    pub fn reach(&self, kind: BodyKind) -> f64 {
        // A ball slides until it is down to 5/7 of its speed.
        let kept = if kind == BodyKind::Ball { SPIN_GAIN / SLIP_GAIN } else { 0.0 };
        let rolled = if kept > 0.0 { kept * kept / self.rolling } else { 0.0 };
        0.5 * ((1.0 - kept * kept) / self.sliding + rolled)
    }
}

/// The acceleration that `deceleration` gives against a `velocity` of this positive `speed`.
#[inline]
pub(super) fn opposing(velocity: Vec2, speed: f64, deceleration: f64) -> Vec2 {
    velocity * (-deceleration / speed)
}

/// `velocity` after friction has taken `loss` from its speed, or all of it.
#[inline(always)]
pub(crate) fn slowed(velocity: Vec2, loss: f64) -> Vec2 {
    let square = velocity.length_squared();
    if loss == 0.0 {
        velocity
    } else if square <= loss * larger(loss, 0.0) {
        Vec2::ZERO
    } else {
        velocity * (1.0 - loss / sqrt(square))
    }
}
