//! What a terrain and a steady force do to one body, at one place and speed.
//!
//! Each part x of a [`Split`], relative to the belt, obeys the same law:
//!
//! ```text
//! dx/dt = pull − friction·x̂ − drag·x
//! ```

use super::forces::Forces;
use super::friction::Split;
use super::sphere::{ROLLING_INERTIA, SLIP_GAIN, SPIN_GAIN};
use super::state::BodyState;
use crate::define::{BodyKind, Properties, SpeedTable, Surface, Terrain};
use crate::math::tolerance::{BALANCE, WEAKEST};
use crate::math::{larger, smaller};
use crate::vec2::Vec2;

/// A terrain, and what it needs to know of a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Law<'a> {
    pub terrain: &'a Terrain,
    pub gravity: f64,
    pub slider: Slider,
}

/// What decides how a body moves over any terrain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slider {
    pub kind: BodyKind,
    pub radius: f64,
    friction_scale: f64,
    /// Its force, over its mass.
    thrust: Vec2,
}

impl Slider {
    #[inline]
    pub fn new(properties: &Properties, radius: f64) -> Self {
        let Properties { kind, friction_scale, force, mass, .. } = *properties;
        Self { kind, radius, friction_scale, thrust: force / mass }
    }
}

impl Law<'_> {
    #[inline]
    pub fn belt(&self) -> Vec2 {
        self.terrain.surface.velocity
    }

    /// Whether it could set the body moving.
    #[inline]
    pub fn drives(&self) -> bool {
        self.terrain.drives() || self.slider.thrust != Vec2::ZERO
    }

    /// Whether the body moves as on a level floor with steady friction, which has a shorter way.
    pub fn is_plain(&self) -> bool {
        let brakes = self.terrain.surface.rolling_friction_while_sliding;
        !(self.drives() || self.terrain.varies() || (brakes && self.slider.kind == BodyKind::Ball))
    }

    /// On a body at `position`, whose `parts` are relative to the belt.
    #[inline]
    pub fn forces(&self, position: Vec2, parts: &Split) -> Forces {
        self.level_forces(parts).tilted(self.terrain.slope_at(position), self.gravity)
    }

    /// The same, were the floor level.
    #[inline]
    pub(super) fn level_forces(&self, parts: &Split) -> Forces {
        let Self { terrain, gravity, slider: Slider { kind, friction_scale, thrust, radius } } =
            *self;
        let Surface { friction, rolling_friction, static_friction, drag, .. } = terrain.surface;
        let rate = |coefficient: f64| {
            let rate = coefficient * gravity * friction_scale;
            if rate.abs() < WEAKEST { 0.0 } else { rate }
        };
        let speeds = if terrain.depends_on_speed() { parts.map(Vec2::length) } else { [0.0; 2] };
        let tables = self.tables();
        let look_up = |part: usize, steady: f64| match tables[part] {
            Some((table, [first, second])) => {
                let (speed, weight) =
                    ((parts[0] * first + parts[1] * second).length(), larger(first, second));
                let (value, slope) = table.line_at(speed);
                match table.rows_around(speed).0 {
                    // A rise from a standstill that is over within a creep is a leap.
                    [0.0, high] if high <= BALANCE * radius * rate(slope) * weight * weight => {
                        (rate(table.at(high)), 0.0)
                    }
                    _ => (rate(value), rate(slope) * weight),
                }
            }
            None => (rate(steady), 0.0),
        };
        let grip = rate(static_friction.unwrap_or(friction));
        // A table that rises from a standstill is like drag, and holds what it would let only creep.
        let hold = |part: usize, speed: f64| {
            let Some((table, weights)) = tables[part] else { return 0.0 };
            let damping = drag + rate(table.line_at(speed).1) * weights[part];
            let creeping = speed + larger(BALANCE * radius * damping * weights[part], 0.0);
            rate(table.at(smaller(creeping, table.rows_around(speed).0[1])))
        };
        let (shares, [first, second], holding) = match kind {
            BodyKind::Disc => {
                ([1.0, 0.0], [look_up(0, friction), (0.0, 0.0)], [larger(grip, hold(0, 0.0)), 0.0])
            }
            BodyKind::Ball => (
                [1.0 / ROLLING_INERTIA, 1.0 / SLIP_GAIN],
                [look_up(0, rolling_friction), look_up(1, friction)],
                // With the first part still, a ball's speed is all in the second.
                [
                    if tables[0].is_some() { hold(0, speeds[1]) } else { rate(rolling_friction) },
                    larger(grip, hold(1, 0.0)),
                ],
            ),
        };
        Forces {
            pull: thrust,
            shares,
            belt: self.belt(),
            friction: [first.0, second.0],
            steepness: [first.1, second.1],
            holding,
            drag: if drag < WEAKEST { 0.0 } else { drag },
            speeds,
            twisting: SPIN_GAIN * rate(terrain.surface.get_spin_friction()),
            always_brakes: kind == BodyKind::Disc || terrain.surface.rolling_friction_while_sliding,
        }
    }

    /// For each unit of mass: the pull, the momentum on the belt that no sliding friction can
    /// change if it is a ball's, and the most that friction would take from that as it slowed.
    pub fn drift(&self, state: &BodyState) -> (Vec2, Vec2, f64) {
        let [velocity, _] = state.split_on(self.belt(), self.slider.kind);
        let forces = self.forces(state.position, &Split::default());
        let resistance =
            if velocity == Vec2::ZERO { forces.holding[0] } else { forces.friction[0] };
        (forces.pull, velocity / forces.shares[0], (1.0 + BALANCE) * resistance / forces.shares[0])
    }

    /// The speed that each part's table reads, in the measure of that part's own.
    #[inline]
    pub(super) fn readings(&self, parts: &Split) -> [f64; 2] {
        self.tables().map(|table| match table {
            Some((_, [first, second])) => {
                (parts[0] * first + parts[1] * second).length() / larger(first, second)
            }
            None => 0.0,
        })
    }

    /// The table for each part's friction, and the weights of the parts in the velocity that it reads.
    #[inline]
    pub(super) fn tables(&self) -> [Option<(&SpeedTable, [f64; 2])>; 2] {
        let (sliding, rolling) =
            (self.terrain.get_friction_table(), self.terrain.get_rolling_friction_table());
        match self.slider.kind {
            BodyKind::Disc => [sliding.map(|table| (table, [1.0, 0.0])), None],
            BodyKind::Ball => {
                [rolling.map(|table| (table, [1.0, 1.0])), sliding.map(|it| (it, [0.0, SLIP_GAIN]))]
            }
        }
    }
}
