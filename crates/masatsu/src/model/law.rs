//! What a terrain and a steady force do to one body, at one place and speed.
//!
//! Each part x of a [`Split`], relative to the belt, obeys the same law:
//!
//! ```text
//! dx/dt = pull − friction·x̂ − drag·x
//! ```

use super::friction::{Split, opposing};
use super::sphere::{ROLLING_INERTIA, SLIP_GAIN, SPIN_GAIN};
use super::state::BodyState;
use crate::define::{BodyKind, Properties, SpeedTable, Surface, Terrain};
use crate::math::larger;
use crate::math::tolerance::{BALANCE, CREEP, SLOWEST, WEAKEST};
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

/// The law's terms, as accelerations.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forces {
    /// Of the slope and the body's force.
    pub pull: Vec2,
    /// How it is shared between the parts.
    shares: [f64; 2],
    pub belt: Vec2,
    /// On each part, while the body rolls.
    pub friction: [f64; 2],
    /// How fast that grows with the part's speed.
    pub steepness: [f64; 2],
    /// What must be overcome to start each part.
    pub holding: [f64; 2],
    pub drag: f64,
    /// Each part's speed, or zero if nothing depends on it.
    pub speeds: [f64; 2],
    pub twisting: f64,
    /// Whether the first part feels its friction while the second slips.
    pub always_brakes: bool,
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
        let Self { terrain, gravity, slider: Slider { kind, friction_scale, thrust, .. } } = *self;
        let Surface { friction, rolling_friction, static_friction, drag, .. } = terrain.surface;
        let rate = |coefficient: f64| {
            let rate = coefficient * gravity * friction_scale;
            if rate.abs() < WEAKEST { 0.0 } else { rate }
        };
        let speeds = if terrain.depends_on_speed() { parts.map(Vec2::length) } else { [0.0; 2] };
        let tables = self.tables();
        let look_up = |part: usize, steady: f64| match tables[part] {
            Some((table, [first, second])) => {
                let (value, slope) = table.line_at((parts[0] * first + parts[1] * second).length());
                (rate(value), rate(slope) * larger(first, second))
            }
            None => (rate(steady), 0.0),
        };
        let grip = rate(static_friction.unwrap_or(friction));
        let (shares, [first, second], holding) = match kind {
            BodyKind::Disc => ([1.0, 0.0], [look_up(0, friction), (0.0, 0.0)], [grip, 0.0]),
            BodyKind::Ball => (
                [1.0 / ROLLING_INERTIA, 1.0 / SLIP_GAIN],
                [look_up(0, rolling_friction), look_up(1, friction)],
                [rate(rolling_friction), grip],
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

impl Forces {
    /// From those of a level floor.
    #[inline(always)]
    pub(super) fn tilted(&self, slope: Vec2, gravity: f64) -> Self {
        let upright = libm::sqrt(larger(1.0 - slope.length_squared(), 0.0));
        let scaled = |[first, second]: [f64; 2]| [first * upright, second * upright];
        Self {
            pull: self.pull - slope * gravity,
            friction: scaled(self.friction),
            steepness: scaled(self.steepness),
            holding: scaled(self.holding),
            twisting: self.twisting * upright,
            ..*self
        }
    }

    #[inline]
    pub fn pull_on(&self, part: usize) -> Vec2 {
        self.pull * self.shares[part]
    }

    /// Rolling friction waits until a ball rolls, unless the floor says otherwise.
    #[inline]
    pub fn brakes(&self, part: usize, rolls: bool) -> bool {
        part == 1 || rolls || self.always_brakes
    }

    /// What friction and drag take from each part's speed.
    #[inline]
    pub fn decelerations(&self, rolls: bool) -> [f64; 2] {
        let [first, second] = self.frictions(rolls);
        [first + self.drag * self.speeds[0], second + self.drag * self.speeds[1]]
    }

    #[inline]
    pub fn frictions(&self, rolls: bool) -> [f64; 2] {
        [if self.brakes(0, rolls) { self.friction[0] } else { 0.0 }, self.friction[1]]
    }

    /// The size of the largest of them.
    #[inline]
    pub fn strongest(&self) -> f64 {
        let [first, second] = self.decelerations(true);
        larger(first, second) + self.pull.magnitude()
    }

    /// The most pull against which a part stays still.
    #[inline]
    pub fn hold_on(&self, part: usize, rolls: bool, radius: f64) -> f64 {
        let holding = if self.brakes(part, rolls) { self.holding[part] } else { 0.0 };
        let damping = self.damping(part, rolls);
        holding + BALANCE * (holding + radius * damping * damping)
    }

    /// Whether a part that is still stays so, with nothing else pushing.
    #[inline]
    pub fn holds(&self, part: usize, rolls: bool, radius: f64) -> bool {
        let hold = self.hold_on(part, rolls, radius) + WEAKEST;
        self.pull_on(part).length_squared() <= hold * hold
    }

    /// The part of its deceleration that grows with its speed, over that speed.
    #[inline]
    pub fn damping(&self, part: usize, rolls: bool) -> f64 {
        self.drag + if self.brakes(part, rolls) { larger(self.steepness[part], 0.0) } else { 0.0 }
    }

    /// Whether friction or drag would stop a part with this `velocity` before it got anywhere.
    #[inline]
    pub fn creeps(&self, part: usize, velocity: Vec2, radius: f64) -> bool {
        let dying = BALANCE * radius * self.damping(part, true);
        let deceleration = larger(self.friction[part], self.holding[part]);
        velocity.length_squared() <= 2.0 * CREEP * radius * deceleration + dying * dying + SLOWEST
    }

    /// Of a part that moves with this `velocity`, or has just been let go.
    #[inline]
    pub fn acceleration(&self, part: usize, velocity: Vec2, rolls: bool) -> Vec2 {
        let pull = self.pull_on(part);
        let heading = if velocity == Vec2::ZERO { pull } else { velocity };
        let friction = if self.brakes(part, rolls) { self.friction[part] } else { 0.0 };
        let size = heading.length();
        let braking = if size > 0.0 { opposing(heading, size, friction) } else { Vec2::ZERO };
        pull + braking - velocity * self.drag
    }

    /// For each unit of mass: the force on the centre, with no friction on a part that is still, and
    /// the inertia that it meets.
    pub fn resultant(&self, parts: &Split, radius: f64) -> (Vec2, f64) {
        let is_still = |part: usize| self.creeps(part, parts[part], radius);
        let of = |part: usize| match is_still(part) {
            true => self.pull_on(part),
            false => self.acceleration(part, parts[part], is_still(1)),
        };
        if is_still(1) {
            (of(0) / self.shares[0], 1.0 / self.shares[0])
        } else {
            (of(0) + of(1), 1.0)
        }
    }

    /// What a body feels that spends this `share` of its time on `other`, which gives it this
    /// `resultant`. Friction against another belt is only a pull to this one.
    pub fn blended(&self, other: &Self, resultant: Vec2, share: f64) -> Self {
        let (pull, weight) =
            if other.belt == self.belt { (other.pull, share) } else { (resultant, 0.0) };
        let mix = |mine: f64, theirs: f64| mine * (1.0 - share) + theirs * weight;
        let both = |mine: [f64; 2], theirs: [f64; 2]| [0, 1].map(|at| mix(mine[at], theirs[at]));
        Self {
            pull: self.pull * (1.0 - share) + pull * share,
            friction: both(self.friction, other.friction),
            holding: both(self.holding, other.holding),
            drag: mix(self.drag, other.drag),
            speeds: [0, 1].map(|part| larger(self.speeds[part], other.speeds[part])),
            twisting: self.twisting * (1.0 - share) + other.twisting * share,
            ..*self
        }
    }
}
