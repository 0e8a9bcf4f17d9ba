//! Laying parabolas along the path of a free body under any law.
//!
//! Where its acceleration is steady, one parabola is exact. Elsewhere the law is followed in steps,
//! each drawn as two parabolas that meet smoothly and match the true position and velocity at both
//! ends. So the errors of the drawing do not add up.

use super::flow::{Flow, Progress};
use super::friction::Split;
use super::law::{Forces, Law};
use super::motion::{Motion, PieceEnd, SpinPiece};
use super::sphere::SLIP_GAIN;
use super::state::BodyState;
use crate::math::tolerance::{
    BALANCE, FIRST_FLOW, FLOW_ERROR, HEAD_ON, PATH_ERROR, SHORTEST_FLOW, STOP_APPROACH,
    TRAVEL_NOISE,
};
use crate::math::{Parabola, larger, smaller};
use crate::vec2::Vec2;

/// What is kept beside a piece that a law has laid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Course {
    /// The true state at the start of the step.
    pub origin: BodyState,
    /// The true velocity and slip at its end.
    pub arrival: [Vec2; 2],
    /// The length to try first for the next step, or zero to guess.
    pub next_duration: f64,
}

/// How a body on a curve truly moves, at a moment within its step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Truth {
    /// At the position of its piece.
    pub state: BodyState,
    /// From there to the true position.
    pub offset: Vec2,
    /// Of each part.
    pub accelerations: Split,
}

impl Course {
    /// The piece after `first`, which ends midway.
    pub fn second_half(&self, first: &Motion) -> Motion {
        let (middle, [velocity, slip]) = (first.at(first.duration), self.arrival);
        let rate = |change: Vec2| change / first.duration;
        let (acceleration, slip_rate) =
            (rate(velocity - middle.velocity), rate(slip - middle.slip));
        let half =
            Motion::pushed(&middle, acceleration, slip_rate, first.spin.twisting, first.duration);
        Motion { end: PieceEnd::CurveEnds, ..half }
    }

    /// The state at the end of its `last` piece.
    pub fn finished(&self, last: &Motion) -> BodyState {
        let [velocity, slip] = self.arrival;
        BodyState { velocity, slip, ..last.at(last.duration) }
    }
}

impl Law<'_> {
    /// The body's next piece from `state`. `hint` is the last step's [`Course::next_duration`], or zero.
    pub fn lay(&self, state: &BodyState, hint: f64) -> (Motion, Course) {
        let flow = Flow::new(*self, state);
        let rates = flow.accelerations(&flow.forces, &flow.parts);
        let laid = match flow.steady_rates(&rates) {
            Some(rates) => flow.line(rates),
            None => flow.curve(&rates, hint),
        };
        let on_belt = |parts| state.moving_on(self.belt(), self.slider.kind, parts);
        let (origin, last, [rolling, slipping]) =
            (on_belt(flow.parts), on_belt(laid.last), laid.rates);
        let (slip, twist, twisting) = (origin.slip, origin.twist, laid.twisting);
        let mut motion = Motion {
            path: Parabola {
                position: origin.position,
                velocity: origin.velocity,
                acceleration: rolling + slipping,
            },
            spin: SpinPiece { slip, slip_rate: slipping * SLIP_GAIN, twist, twisting },
            duration: laid.duration,
            end: laid.end,
        };
        if laid.end == PieceEnd::Never && twist != 0.0 && motion.path.is_still() {
            motion.end_after(twist.abs() / twisting, PieceEnd::SpinEnds);
        }
        let arrival = [last.velocity, last.slip];
        (motion, Course { origin, arrival, next_duration: laid.next_duration })
    }

    /// `drawn` is the state on its pieces, `elapsed` after the step's start.
    pub fn truth(&self, course: &Course, drawn: &BodyState, elapsed: f64) -> Truth {
        let flow = Flow::new(*self, &course.origin);
        let progress = flow.follow(elapsed, flow.moves).best;
        let position = flow.position_after(&progress, elapsed);
        Truth {
            state: drawn.moving_on(self.belt(), self.slider.kind, progress.parts),
            offset: position - drawn.position,
            accelerations: flow
                .accelerations(&self.forces(position, &progress.parts), &progress.parts),
        }
    }
}

/// A first piece, and how the line or step that it starts will end.
struct Laid {
    rates: Split,
    duration: f64,
    end: PieceEnd,
    last: Split,
    twisting: f64,
    next_duration: f64,
}

impl Flow<'_> {
    /// The `rates` of the parts, if they will not change before a stop or a seam.
    fn steady_rates(&self, rates: &Split) -> Option<Split> {
        let Self { law, forces, parts, moves, .. } = self;
        let is_still = *moves == [false; 2] && law.belt() == Vec2::ZERO;
        if law.terrain.get_heights().is_some_and(|heights| heights.covers(self.position))
            && !is_still
        {
            return None;
        }
        let steady = |part: usize| {
            let (pull, brakes) = (forces.pull_on(part), forces.brakes(part, self.rolls()));
            let runs_straight = !brakes
                || forces.friction[part] == 0.0
                || parts[part].perp_dot(pull).abs() <= HEAD_ON * parts[part].dot(pull).abs();
            let is_level = forces.drag == 0.0 && (!brakes || forces.steepness[part] == 0.0);
            let is_balanced = rates[part].magnitude() <= BALANCE * pull.magnitude();
            // A rolling ball's table reads its slip too.
            let is_alone = part == 1 || self.rolls() || !brakes || forces.steepness[0] == 0.0;
            match (is_balanced && is_alone) || !moves[part] {
                true => Some(Vec2::ZERO),
                false => (runs_straight && is_level).then_some(rates[part]),
            }
        };
        Some([steady(0)?, steady(1)?])
    }

    /// When each part would stop, if its speed went on falling as it does now. Only friction makes
    /// that an event.
    fn stops(&self, rates: &Split) -> [f64; 2] {
        [0, 1].map(|part| {
            let slowing = -self.parts[part].dot(rates[part]);
            let has_grip = self.forces.friction[part] + self.forces.holding[part] > 0.0;
            match slowing > 0.0 && has_grip && self.forces.brakes(part, self.rolls()) {
                true => self.parts[part].length_squared() / slowing,
                false => f64::INFINITY,
            }
        })
    }

    /// The time in which the law could move the body by about its radius.
    fn pace(&self) -> f64 {
        let speed = (self.law.belt() + self.parts[0] + self.parts[1]).magnitude();
        let (radius, strongest) = (self.law.slider.radius, self.forces.strongest());
        if strongest > 0.0 { libm::sqrt(radius / strongest) } else { radius / speed }
    }

    fn line(&self, rates: Split) -> Laid {
        let stops = self.stops(&rates);
        let seam = self.law.time_to_seam(self.position, &self.parts, &rates, 0.5);
        let seam = if seam.is_finite() { larger(seam, SHORTEST_FLOW * self.pace()) } else { seam };
        let duration = smaller(seam, smaller(stops[0], stops[1]));
        let (end, elapsed) = if duration.is_finite() {
            (PieceEnd::LineEnds, duration)
        } else {
            (PieceEnd::Never, 0.0)
        };
        let last = [0, 1].map(|part| match stops[part] <= elapsed {
            true => Vec2::ZERO,
            false => self.parts[part] + rates[part] * elapsed,
        });
        Laid { rates, duration, end, last, twisting: self.forces.twisting, next_duration: 0.0 }
    }

    /// The longest step that keeps within the errors allowed.
    fn curve(&self, rates: &Split, hint: f64) -> Laid {
        let (stops, pace) = (self.stops(rates), self.pace());
        let shortest = SHORTEST_FLOW * pace;
        let mut wanted = if hint > 0.0 { hint } else { FIRST_FLOW * pace };
        let seam = self.law.time_to_seam(self.position, &self.parts, rates, 0.5);
        let first = usize::from(stops[1] < stops[0]);
        let mut last_stretch = self.last_stretch(first, stops[first]);
        let approach = STOP_APPROACH * stops[first];
        let mut duration = smaller(smaller(wanted, seam), approach);
        loop {
            duration = last_stretch.map_or(larger(duration, shortest), |(time, _)| time);
            let mut are_followed = self.moves;
            are_followed[first] &= last_stretch.is_none();
            let mut estimate = self.follow(duration, are_followed);
            if let Some((_, travel)) = last_stretch {
                (estimate.best.parts[first], estimate.best.travels[first]) = (Vec2::ZERO, travel);
            }
            let Progress { parts: last, travels } = estimate.best;
            let middle: Split = [0, 1].map(|part| {
                travels[part] * (2.0 / duration) - (self.parts[part] + last[part]) * 0.5
            });
            let rates_of = |from: &Split, to: &Split, time: f64| {
                [0, 1].map(|part| (to[part] - from[part]) * (1.0 / time))
            };
            let half = 0.5 * duration;
            let halves = [rates_of(&self.parts, &middle, half), rates_of(&middle, &last, half)];

            let (radius, travel) = (self.law.slider.radius, (travels[0] + travels[1]).magnitude());
            let speed = larger(self.parts[0].magnitude(), self.parts[1].magnitude());
            let excess = larger(
                stray(rates, &halves, duration) / (PATH_ERROR * radius + TRAVEL_NOISE * travel),
                larger(
                    estimate.speed_error / (FLOW_ERROR * (speed + radius / pace)),
                    estimate.travel_error / (FLOW_ERROR * (travel + radius)),
                ),
            );
            // The errors grow with the third to the fifth power of the length.
            let growth = smaller(4.0, 0.9 / libm::sqrt(libm::sqrt(excess)));
            let end = self
                .law
                .terrain
                .get_heights()
                .map(|_| self.law.forces(self.position_after(&estimate.best, duration), &last));
            let smooth = |share| {
                let mean = rates_of(&self.parts, &last, duration);
                let held = end.map_or(f64::INFINITY, |end| self.share_held(&end, share) * duration);
                smaller(held, self.law.time_to_seam(self.position, &self.parts, &mean, share))
            };
            let cut = if estimate.overshoots {
                half
            } else if excess > 1.0 {
                wanted = larger(growth, 0.01) * duration;
                wanted
            } else if self.law.terrain.has_seams() && smooth(1.0) < duration {
                smooth(0.5)
            } else {
                duration
            };
            if cut >= duration || duration <= shortest {
                // A step that a seam cut short says little of how long the next may be.
                let grown = growth * duration;
                return Laid {
                    rates: halves[0],
                    duration: half,
                    end: PieceEnd::Midway,
                    last,
                    twisting: 0.5 * (self.forces.twisting + end.unwrap_or(self.forces).twisting),
                    next_duration: if growth < 4.0 { grown } else { larger(grown, wanted) },
                };
            }
            (duration, last_stretch) = (smaller(cut, approach), None);
        }
    }

    /// The time and travel until a part stops, if that is too near to matter how it gets there.
    ///
    /// Its direction turns ever faster, so steps would never arrive. With a steady pull f and
    /// friction a, though, the speed V and its share X along the pull have exact integrals:
    /// aV + fX falls at a² − f², and so on for the squares.
    fn last_stretch(&self, part: usize, soonest: f64) -> Option<(f64, Vec2)> {
        let (velocity, near) = (self.parts[part], PATH_ERROR * self.law.slider.radius);
        if soonest.is_infinite() || velocity.magnitude() * soonest > 4.0 * near {
            return None;
        }
        let (pull, speed) = (self.forces.pull_on(part), velocity.length());
        // What varies with speed is taken at the mean speed: over the time, and over the way.
        let slackening = (self.forces.drag + self.forces.steepness[part]) * speed;
        let braking = self.forces.decelerations(self.rolls())[part];
        let (mean, a) = (braking - slackening / 2.0, braking - slackening / 3.0);
        let (f, axis) = (pull.length(), pull.try_normalize().unwrap_or(velocity / speed));
        let (along, across) = (velocity.dot(axis), axis.perp_dot(velocity));
        let time = (mean * speed + f * along) / (mean * mean - f * f);
        let forward = (2.0 * a * speed * along + f * (along * along + speed * speed))
            / (4.0 * (a * a - f * f));
        let sideways = across * (2.0 * a * speed + f * along) / (4.0 * a * a - f * f);
        let is_steady = slackening.abs() <= 0.03 * (a - f);
        (a > f && is_steady && speed * time <= 4.0 * near)
            .then(|| (time, axis * forward + axis.perp() * sideways))
    }

    /// The share of a step until the pull has beaten what holds a part, given the forces at its `end`.
    fn share_held(&self, end: &Forces, share: f64) -> f64 {
        let shares = (0..2).filter(|&part| !self.moves[part]).map(|part| {
            let [before, after] = [&self.forces, end].map(|forces| {
                let hold = forces.hold_on(part, self.rolls(), self.law.slider.radius);
                hold * (1.0 + share * FLOW_ERROR) - forces.pull_on(part).length()
            });
            if after < 0.0 { before / (before - after) } else { f64::INFINITY }
        });
        shares.fold(f64::INFINITY, smaller)
    }
}

/// How far two parabolas with these accelerations stray from a path that starts with `rates`.
///
/// A steady jerk j gives j·t³/324, and shows as the difference between the two. The next term shows
/// in how far that misses the acceleration at the start.
#[inline]
fn stray(rates: &Split, halves: &[Split; 2], duration: f64) -> f64 {
    let [start, first, second] = [rates, &halves[0], &halves[1]].map(|it| it[0] + it[1]);
    let missed = start - (first - (second - first) * 0.25);
    ((second - first).length() / 216.0 + missed.length() / 32.0) * duration * duration
}
