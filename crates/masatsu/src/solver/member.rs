//! One body of an island, and what its floor does to it.

use crate::crease::{Crease, Kerb};
use crate::define::BodyKind;
use crate::math::tolerance::{BALANCE, CREEP, HEAD_ON, SLOWEST, STOP_APPROACH};
use crate::math::{Parabola, larger};
use crate::model::sphere::{ROLLING_INERTIA, SLIP_GAIN};
use crate::model::{BodyState, Forces, Slider, Split};
use crate::scenery::Scenery;
use crate::sqrt::sqrt;
use crate::vec2::Vec2;

/// In the solver, its velocity is a [`Split`] relative to its belt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub body: u32,
    pub radius: f64,
    pub mass: f64,
    pub state: BodyState,
    /// Whether an impulse changed its velocity noticeably.
    pub jolted: bool,
    /// As of the middle of the step being tried.
    pub forces: Forces,
    /// On a crease, what a ball's slip gains beyond its share of the pull.
    torque: Vec2,
    /// Whether its floor or its force could set it moving.
    pub is_driven: bool,
    slider: Slider,
    ground: u32,
    varies: bool,
    /// Whether it is a puck whose spin tells on its path.
    pub(super) whirls: bool,
}

/// A member that lies on a crease.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Creased {
    pub place: usize,
    pub crease: Crease,
    /// At the start of the step, and as of its middle.
    pub kerbs: [[Option<Kerb>; 2]; 2],
}

impl Member {
    pub fn new(
        body: u32,
        mass: f64,
        state: BodyState,
        slider: Slider,
        ground: u32,
        scenery: &Scenery,
    ) -> Self {
        let law = scenery.law_on(ground, slider);
        let state = law.without_faint_spin(state);
        let whirls = law.whirls(&state);
        Self {
            body,
            radius: slider.radius,
            mass,
            state,
            jolted: false,
            forces: law.forces_at(&state, &state.split_on(law.belt(), slider.kind)),
            torque: Vec2::ZERO,
            is_driven: law.drives(),
            slider,
            ground,
            varies: whirls || law.terrain.varies(),
            whirls,
        }
    }

    /// The crease under it, which its contacts may help to keep it on.
    pub(super) fn crease(&self, scenery: &Scenery) -> Option<Crease> {
        Crease::find(scenery, self.slider, &self.state, false)
    }

    /// Takes up the forces at `state`, and returns the kerbs.
    pub(super) fn feel_crease(
        &mut self,
        scenery: &Scenery,
        crease: &Crease,
        state: &BodyState,
    ) -> [Option<Kerb>; 2] {
        let kerbs;
        (self.forces, self.torque, kerbs) = crease.forces(scenery, self.slider, state);
        (self.is_driven, self.varies) = (true, false);
        kerbs
    }

    /// Whether its forces depend on its place or its speed.
    pub(super) fn varies(&self) -> bool {
        self.varies
    }

    /// How often to read its forces half way through a step. A puck's twist there depends on them.
    pub(super) fn readings(&self) -> u8 {
        1 + u8::from(self.whirls)
    }

    /// Takes up the forces half way through a step from `start` to `end`.
    pub(super) fn feel(&mut self, scenery: &Scenery, start: &Split, end: &Split, duration: f64) {
        for _ in 0..if self.varies { self.readings() } else { 0 } {
            let (law, middle) =
                (scenery.law_on(self.ground, self.slider), self.midway(start, end, duration));
            self.forces = law.forces_at(&middle, &middle.split_on(law.belt(), self.slider.kind));
        }
    }

    /// How much its forces at the end of that step differ from those half way. Drag is solved
    /// for, and so left out.
    pub(super) fn swing(
        &self,
        scenery: &Scenery,
        start: &Split,
        end: &Split,
        duration: f64,
    ) -> f64 {
        if !self.varies {
            return 0.0;
        }
        let travel = self.travel(start, end, duration);
        let law = scenery.law_on(self.ground, self.slider);
        let (position, twist) = (self.state.position + travel, self.twist_after(duration));
        let last = law.forces_at(&BodyState { position, twist, ..self.state }, end);
        let [before, after] = [&self.forces, &last].map(|forces| forces.frictions(true));
        (last.pull - self.forces.pull).length()
            + (after[0] - before[0]).abs()
            + (after[1] - before[1]).abs()
            + if self.whirls { (last.twisting - self.forces.twisting).abs() } else { 0.0 }
    }

    /// Where the forces are read, which must still be those on a puck that spins.
    fn twist_after(&self, elapsed: f64) -> f64 {
        let twist = self.state.twist.abs();
        larger(twist - self.forces.twisting * elapsed, (1.0 - STOP_APPROACH) * twist)
            .copysign(self.state.twist)
    }

    /// The size of what changes its velocity, or a puck's spin.
    pub(super) fn strongest(&self) -> f64 {
        self.forces.strongest() + if self.whirls { self.forces.twisting } else { 0.0 }
    }

    /// Whether its forces would change even if it were held still, as a spin's do on a belt.
    pub(super) fn is_unsteady(&self) -> bool {
        self.whirls && self.forces.twisting > 0.0 && self.forces.belt != Vec2::ZERO
    }

    pub(super) fn travel(&self, start: &Split, end: &Split, duration: f64) -> Vec2 {
        (self.velocity(start) + self.velocity(end)) * (0.5 * duration)
    }

    pub(super) fn midway(&self, start: &Split, end: &Split, duration: f64) -> BodyState {
        let middle = self.moving_with([0, 1].map(|part| (start[part] + end[part]) * 0.5));
        let travel = (self.velocity(start) + middle.velocity) * (0.25 * duration);
        BodyState {
            position: middle.position + travel,
            twist: self.twist_after(0.5 * duration),
            ..middle
        }
    }

    /// When its law next has a kink, or nears the one at the end of a puck's spin.
    pub(super) fn time_to_seam(&self, scenery: &Scenery, parts: &Split, rates: &Split) -> f64 {
        let latest = match self.whirls {
            true => STOP_APPROACH * self.state.twist.abs() / self.forces.twisting,
            false => f64::INFINITY,
        };
        match self.varies {
            true => (scenery.law_on(self.ground, self.slider)).time_to_seam(
                self.state.position,
                parts,
                rates,
                1.0,
                latest,
            ),
            false => latest,
        }
    }

    pub(super) fn path(&self, parts: &Split, rates: &Split) -> Parabola {
        let (position, velocity) = (self.state.position, self.velocity(parts));
        Parabola { position, velocity, acceleration: rates[0] + rates[1] }
    }

    /// Its velocity now, without what only creeps.
    pub fn parts(&self) -> Split {
        self.without_creep(self.state.split_on(self.forces.belt, self.slider.kind))
    }

    pub fn moving_with(&self, parts: Split) -> BodyState {
        self.state.moving_on(self.forces.belt, self.slider.kind, parts)
    }

    /// Of its centre, over the ground.
    #[inline]
    pub(super) fn velocity(&self, parts: &Split) -> Vec2 {
        parts[0] + parts[1] + self.forces.belt
    }

    /// The same parts, relative to the ground.
    pub(super) fn off_belt(&self, parts: &Split) -> Split {
        let belt = self.moving_with(Split::default()).split();
        [0, 1].map(|part| parts[part] + belt[part])
    }

    pub(super) fn pull_on(&self, part: usize) -> Vec2 {
        self.forces.pull_on(part) + if part == 1 { self.torque } else { -self.torque }
    }

    /// The mass of each part of a [`Split`], in the body's own.
    fn inertias(&self) -> [f64; 2] {
        match self.slider.kind {
            BodyKind::Disc | BodyKind::Puck => [1.0, 0.0],
            BodyKind::Ball => [ROLLING_INERTIA, SLIP_GAIN],
        }
    }

    pub(super) fn inverse_masses(&self) -> [f64; 2] {
        self.inertias().map(|inertia| if inertia > 0.0 { 1.0 / (inertia * self.mass) } else { 0.0 })
    }

    /// Whether a ball's slip would be gone for most of a step of this length.
    pub(super) fn rolls(&self, velocity: &Split, duration: f64) -> bool {
        velocity[1].length() <= 0.5 * self.forces.friction[1] * duration
    }

    pub(super) fn has_stiction(&self, part: usize) -> bool {
        self.forces.holding[part] > self.forces.friction[part]
    }

    /// How much harder static friction holds each part that is as good as still for this long.
    pub(super) fn stiction(&self, velocity: &Split, duration: f64) -> [f64; 2] {
        let Forces { holding, friction, .. } = self.forces;
        [0, 1].map(|part| {
            let more = holding[part] - friction[part];
            // A slip that has just begun must not count as still: rolling friction has gone, and
            // with it some of the load.
            let speed = 0.5 * duration * if part == 1 { more } else { holding[part] };
            let is_still = more > 0.0 && velocity[part].length_squared() <= speed * speed;
            let grips = is_still && self.forces.brakes(part, self.rolls(velocity, duration));
            if grips { more } else { 0.0 }
        })
    }

    /// Whether, once still, it would stay so on its own.
    pub(super) fn rests_unaided(&self) -> bool {
        self.forces.belt == Vec2::ZERO
            && (0..2).all(|part| self.forces.holds(part, true, self.radius))
    }

    /// The speed below which the forces on it would stop it before it got anywhere.
    pub(super) fn creeping_speed(&self) -> f64 {
        let drag = BALANCE * self.radius * self.forces.drag;
        larger(sqrt(2.0 * CREEP * self.radius * self.forces.strongest() + SLOWEST), drag)
    }

    /// The dot product that gives twice the kinetic energy.
    pub(super) fn inner(&self, a: &Split, b: &Split) -> f64 {
        let [first, second] = self.inertias();
        self.mass * (first * a[0].dot(b[0]) + second * a[1].dot(b[1]))
    }

    /// Whether friction or drag would stop all of it before it got anywhere.
    pub(super) fn only_creeps(&self, parts: &Split) -> bool {
        (0..2).all(|part| self.forces.creeps(part, parts[part], self.radius))
    }

    /// Zeroes a part that friction alone would so stop. Under drag, a push may keep it creeping.
    /// So may whatever a belt carries it into, however slightly.
    pub(super) fn without_creep(&self, split: Split) -> Split {
        let belt = self.forces.belt.magnitude();
        let creeps = |part: usize| {
            let may_be_held_back = part == 0 && belt > 0.0 && split[0].magnitude() > HEAD_ON * belt;
            split[part].length_squared() <= self.forces.sticking(part, self.radius)
                && !may_be_held_back
        };
        [0, 1].map(|part| if creeps(part) { Vec2::ZERO } else { split[part] })
    }
}
