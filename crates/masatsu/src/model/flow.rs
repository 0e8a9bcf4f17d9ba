//! Following the law from one state, for a given time.
//!
//! An implicit Euler step has a closed form, and is stable however slow the body or strong the
//! drag. Taking the time in 1 to 5 such steps, and extrapolating to steps of no length, makes it
//! fifth-order.

use super::forces::Forces;
use super::friction::Split;
use super::law::Law;
use super::state::BodyState;
use crate::define::Facet;
use crate::vec2::Vec2;

/// The weights of the runs with 1 to 4 steps, against the one with 5: for the answer, and for one
/// of an order less.
const WEIGHTS: [[f64; 2]; 4] =
    [[1.0 / 24.0, 0.0], [-8.0 / 3.0, -4.0 / 3.0], [81.0 / 4.0, 27.0 / 2.0], [-128.0 / 3.0, -32.0]];

/// The step of each run, as a share of the time.
const STEPS: [f64; 5] = [1.0, 1.0 / 2.0, 1.0 / 3.0, 1.0 / 4.0, 1.0 / 5.0];

/// Each later step's run, and how many that has taken. They take turns, so that their square roots overlap.
const TURNS: [(usize, f64); 10] = [
    (4, 1.0),
    (3, 1.0),
    (2, 1.0),
    (1, 1.0),
    (4, 2.0),
    (3, 2.0),
    (2, 2.0),
    (4, 3.0),
    (3, 3.0),
    (4, 4.0),
];

/// A body about to move freely.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flow<'a> {
    pub law: Law<'a>,
    pub position: Vec2,
    /// Relative to the belt.
    pub parts: Split,
    pub forces: Forces,
    level: Forces,
    /// Of a height map. A step keeps to one.
    pub facet: Option<Facet>,
    /// Whether each part moves, and is not held by friction.
    pub moves: [bool; 2],
}

/// How the parts stand after some time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub parts: Split,
    /// How far each has taken the body.
    pub travels: Split,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub best: Progress,
    /// For each part, bounds on the errors of its velocity and its travel.
    pub errors: [[f64; 2]; 2],
    /// Whether a part stopped on the way, which makes it worthless.
    pub overshoots: bool,
}

impl<'a> Flow<'a> {
    /// A part that only creeps is stopped, unless it is gathering speed.
    #[inline]
    pub fn new(law: Law<'a>, state: &BodyState) -> Self {
        let (position, radius) = (state.position, law.slider.radius);
        let mut parts = state.split_on(law.belt(), law.slider.kind);
        let (level, facet) = (law.level_forces(&parts), law.terrain.facet_at(position));
        let slope = facet.as_ref().map_or(law.terrain.surface.slope, |it| it.slope_at(position));
        let (forces, mut moves) = (level.tilted(slope, law.gravity), [true; 2]);
        for part in [1, 0] {
            let rolls = !moves[1];
            if forces.brakes(part, rolls) && forces.creeps(part, parts[part], radius)
                || parts[part] == Vec2::ZERO
            {
                moves[part] = !forces.holds(part, rolls, radius);
                let slows = || forces.acceleration(part, parts[part], rolls).dot(parts[part]) < 0.0;
                if !moves[part] || slows() {
                    parts[part] = Vec2::ZERO;
                }
            }
        }
        Self { law, position, parts, forces, level, facet, moves }
    }

    #[inline]
    pub fn rolls(&self) -> bool {
        !self.moves[1]
    }

    /// Of its centre, over the ground.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.law.belt() + self.parts[0] + self.parts[1]
    }

    /// Of each part, under `forces` and with these `parts`.
    #[inline]
    pub fn accelerations(&self, forces: &Forces, parts: &Split) -> Split {
        let mut rates = Split::default();
        for part in (0..2).filter(|&part| self.moves[part]) {
            rates[part] = forces.acceleration(part, parts[part], self.rolls());
        }
        rates
    }

    #[inline]
    pub fn position_after(&self, progress: &Progress, elapsed: f64) -> Vec2 {
        self.position + (self.law.belt() * elapsed + progress.travels[0] + progress.travels[1])
    }

    /// After some `progress`. Its speeds are stale unless there is a table.
    pub fn forces_after(&self, progress: &Progress, elapsed: f64) -> Forces {
        let Law { terrain, gravity, .. } = self.law;
        let slope = match &self.facet {
            Some(facet) => facet.slope_at(self.position_after(progress, elapsed)),
            None => terrain.surface.slope,
        };
        match terrain.has_table() {
            true => self.law.level_forces(&progress.parts).tilted(slope, gravity),
            false => self.level.tilted(slope, gravity),
        }
    }

    /// A part that is `stopping` just then is taken to slow steadily.
    pub fn follow(&self, duration: f64, stopping: Option<usize>) -> Estimate {
        match &self.facet {
            Some(facet) if !self.law.terrain.has_table() => {
                self.follow_under(duration, stopping, |run, elapsed| {
                    let slope = facet.slope_at(self.position_after(run, elapsed));
                    Some(self.terms(&self.level.tilted(slope, self.law.gravity)))
                })
            }
            _ => self.follow_under(duration, stopping, |run, elapsed| {
                self.law.terrain.has_table().then(|| self.terms_after(run, elapsed))
            }),
        }
    }

    /// `later` gives the terms after some progress, if they have changed.
    #[inline(always)]
    fn follow_under(
        &self,
        duration: f64,
        stopping: Option<usize>,
        later: impl Fn(&Progress, f64) -> Option<[Terms; 2]>,
    ) -> Estimate {
        let mut runs = [Progress { parts: self.parts, ..Progress::default() }; 5];
        let (first, mut overshoots) = (self.terms(&self.forces), false);
        let mut advance = |run: &mut Progress, terms: &[Terms; 2], step: f64| {
            for (part, terms) in terms.iter().enumerate() {
                if self.moves[part] {
                    let next = match stopping == Some(part) {
                        true => Some(run.parts[part] - self.parts[part] * (step / duration)),
                        false => terms.euler_step(run.parts[part], step),
                    };
                    overshoots |= next.is_none();
                    let next = next.unwrap_or_default();
                    run.travels[part] += (run.parts[part] + next) * (0.5 * step);
                    run.parts[part] = next;
                }
            }
        };
        for (run, share) in runs.iter_mut().zip(STEPS) {
            advance(run, &first, share * duration);
        }
        for (at, taken) in TURNS {
            let (run, step) = (&mut runs[at], STEPS[at] * duration);
            advance(run, later(run, step * taken).as_ref().unwrap_or(&first), step);
        }
        let mut estimate = Estimate { best: runs[4], errors: Default::default(), overshoots };
        for part in (0..2).filter(|&part| self.moves[part]) {
            let (best, error) = (&mut estimate.best, &mut estimate.errors[part]);
            (best.parts[part], error[0]) = extrapolated(|run| runs[run].parts[part]);
            (best.travels[part], error[1]) = extrapolated(|run| runs[run].travels[part]);
        }
        estimate
    }

    #[inline(never)]
    fn terms_after(&self, progress: &Progress, elapsed: f64) -> [Terms; 2] {
        self.terms(&self.forces_after(progress, elapsed))
    }

    #[inline(always)]
    fn terms(&self, forces: &Forces) -> [Terms; 2] {
        let of = |part: usize| {
            let (pull, damping) = (forces.pull_on(part), forces.damping(part, self.rolls()));
            let friction = forces.friction[part] - (damping - forces.drag) * forces.speeds[part];
            Terms {
                pull,
                friction: if forces.brakes(part, self.rolls()) { friction } else { 0.0 },
                damping,
            }
        };
        [of(0), of(1)]
    }
}

/// The law of one part, with all that grows with its speed in the damping.
#[derive(Clone, Copy)]
struct Terms {
    pull: Vec2,
    friction: f64,
    damping: f64,
}

impl Terms {
    /// `None` if friction stops it.
    #[inline(always)]
    fn euler_step(self, velocity: Vec2, step: f64) -> Option<Vec2> {
        let (pulled, damped) = (velocity + self.pull * step, 1.0 + self.damping * step);
        if self.friction == 0.0 {
            return Some(pulled / damped);
        }
        let speed = pulled.length();
        let left = speed - self.friction * step;
        (left > 0.0 && speed > 0.0).then(|| pulled * (left / (speed * damped)))
    }
}

/// The limit of five runs, and how far it is from that of the last four.
#[inline(always)]
fn extrapolated(of_run: impl Fn(usize) -> Vec2) -> (Vec2, f64) {
    let (mut fine, mut coarse) = (Vec2::ZERO, Vec2::ZERO);
    for (run, weights) in WEIGHTS.iter().enumerate() {
        let difference = of_run(run) - of_run(4);
        fine += difference * weights[0];
        coarse += difference * weights[1];
    }
    (of_run(4) + fine, (fine - coarse).magnitude())
}
