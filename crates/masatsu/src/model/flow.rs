//! Following the law from one state, for a given time.
//!
//! An implicit Euler step has a closed form, and is stable however slow the body or strong the
//! drag. Taking the time in 1 to 5 such steps, and extrapolating to steps of no length, makes it
//! fifth-order.

use super::friction::Split;
use super::law::{Forces, Law};
use super::state::BodyState;
use crate::math::larger;
use crate::vec2::Vec2;

/// The weights of the runs with 1 to 4 steps, against the one with 5: for the answer, and for one
/// of an order less.
const WEIGHTS: [[f64; 2]; 4] =
    [[1.0 / 24.0, 0.0], [-8.0 / 3.0, -4.0 / 3.0], [81.0 / 4.0, 27.0 / 2.0], [-128.0 / 3.0, -32.0]];

/// A body about to move freely.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flow<'a> {
    pub law: Law<'a>,
    pub position: Vec2,
    /// Relative to the belt.
    pub parts: Split,
    pub forces: Forces,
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
    /// Bounds on its error.
    pub speed_error: f64,
    pub travel_error: f64,
    /// Whether a part stopped on the way, which makes it worthless.
    pub overshoots: bool,
}

impl<'a> Flow<'a> {
    /// A part that only creeps is stopped, unless it is gathering speed.
    #[inline]
    pub fn new(law: Law<'a>, state: &BodyState) -> Self {
        let (position, radius) = (state.position, law.slider.radius);
        let mut parts = state.split_on(law.belt(), law.slider.kind);
        let (forces, mut moves) = (law.forces(position, &parts), [true; 2]);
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
        Self { law, position, parts, forces, moves }
    }

    #[inline]
    pub fn rolls(&self) -> bool {
        !self.moves[1]
    }

    /// Of each part, under `forces` and with these `parts`.
    #[inline]
    pub fn accelerations(&self, forces: &Forces, parts: &Split) -> Split {
        let of = |part: usize| forces.acceleration(part, parts[part], self.rolls());
        [0, 1].map(|part| if self.moves[part] { of(part) } else { Vec2::ZERO })
    }

    #[inline]
    pub fn position_after(&self, progress: &Progress, elapsed: f64) -> Vec2 {
        self.position + (self.law.belt() * elapsed + progress.travels[0] + progress.travels[1])
    }

    /// Follows the parts that `are_followed`, and leaves any other as it is.
    pub fn follow(&self, duration: f64, are_followed: [bool; 2]) -> Estimate {
        let mut runs = [Progress { parts: self.parts, ..Progress::default() }; 5];
        let steps = [1.0, 1.0 / 2.0, 1.0 / 3.0, 1.0 / 4.0, 1.0 / 5.0].map(|it| it * duration);
        let (changes, mut overshoots) = (self.law.terrain.has_seams(), false);
        // The runs take turns, so that their square roots overlap.
        for taken in 0..runs.len() {
            for (run, &step) in runs.iter_mut().zip(&steps).skip(taken) {
                let here;
                let forces = if changes && taken > 0 {
                    here =
                        self.law.forces(self.position_after(run, step * taken as f64), &run.parts);
                    &here
                } else {
                    &self.forces
                };
                for part in (0..2).filter(|&part| are_followed[part]) {
                    let next = self.euler_step(forces, part, run.parts[part], step);
                    overshoots |= next.is_none();
                    let next = next.unwrap_or_default();
                    run.travels[part] += (run.parts[part] + next) * (0.5 * step);
                    run.parts[part] = next;
                }
            }
        }
        let (parts, speed_error) = extrapolated(&runs.map(|run| run.parts));
        let (travels, travel_error) = extrapolated(&runs.map(|run| run.travels));
        Estimate { best: Progress { parts, travels }, speed_error, travel_error, overshoots }
    }

    /// `None` if friction stops it.
    #[inline(always)]
    fn euler_step(&self, forces: &Forces, part: usize, velocity: Vec2, step: f64) -> Option<Vec2> {
        let (pulled, rolls) = (velocity + forces.pull_on(part) * step, self.rolls());
        let damping = forces.damping(part, rolls);
        // What grows with speed is in the damping.
        let friction = forces.friction[part] - (damping - forces.drag) * forces.speeds[part];
        if !forces.brakes(part, rolls) || friction == 0.0 {
            return Some(pulled / (1.0 + damping * step));
        }
        let speed = pulled.length();
        let left = speed - friction * step;
        (left > 0.0 && speed > 0.0).then(|| pulled * (left / (speed * (1.0 + damping * step))))
    }
}

/// The limit of five runs, and how far it is from that of the last four.
#[inline]
fn extrapolated(runs: &[Split; 5]) -> (Split, f64) {
    let (mut limit, mut error) = (runs[4], 0.0);
    for part in 0..2 {
        let [fine, coarse] = [0, 1].map(|order| {
            let terms = runs.iter().zip(WEIGHTS);
            terms.fold(Vec2::ZERO, |sum, (run, by)| sum + (run[part] - runs[4][part]) * by[order])
        });
        limit[part] += fine;
        error = larger(error, (fine - coarse).magnitude());
    }
    (limit, error)
}
