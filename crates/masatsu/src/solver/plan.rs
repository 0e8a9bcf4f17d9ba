//! The step controller: an island's velocities now, how they change, and for how long.

use alloc::vec::Vec;

use super::curve::{Curve, Outset};
use super::impulses::Solver;
use super::member::Member;
use super::problem::{Problem, top_speed};
use super::projection::{close_exactly, close_what_pushes, project};
use super::smooth::Leeway;
use super::step::Step;
use super::{firm, length, pile, rest, smooth};
use crate::math::tolerance::{
    ALL_BUT_STOPPED, CLOSED, FIRM_SOLVE, LAST_STRIDE, LATEST, PILE_STRIDE, SHORTEST_STRIDE,
    STEP_ERROR,
};
use crate::math::{larger, smaller};
use crate::model::sphere::SLIP_GAIN;
use crate::model::{Bend, BodyState, Motion, Split};
use crate::scenery::Scenery;
use crate::vec2::Vec2;

#[derive(Debug, Default)]
pub(crate) struct Planner {
    solver: Solver,
    /// Each member's velocity and acceleration at the start.
    start: Vec<Split>,
    accelerations: Vec<Split>,
    /// How much more push static friction could then hold on each part, if it holds any.
    grips: Vec<[f64; 2]>,
    step: Step,
    /// The velocities that the next step starts from.
    finish: Vec<Split>,
    trial: Step,
    curve: Curve,
}

/// What becomes of an island.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plan {
    /// Its members go free.
    Disband,
    Step,
    /// Something pulls or drives it, but it is held still.
    Sleep,
}

impl Planner {
    pub fn plan(&mut self, problem: &mut Problem, scenery: &Scenery) -> Plan {
        problem.survey(scenery);
        self.curve.bends.clear();
        self.start.clear();
        self.start.extend(problem.members.iter().map(Member::parts));
        if !problem.is_pile {
            self.stop_closing(problem);
        }
        let mut members = problem.members.iter().zip(&self.start);
        let is_over =
            !problem.is_driven && members.all(|(member, parts)| member.only_creeps(parts));
        if is_over || (problem.contacts.is_empty() && problem.creased.is_empty()) {
            self.step.begin(&self.start, 0.0);
            return Plan::Disband;
        }
        // No step need be shorter than this, which is what guarantees progress.
        let shortest = length::of_stride(problem, &self.start, SHORTEST_STRIDE);
        if shortest >= SHORTEST_STRIDE * LATEST {
            // Nothing moves, and next to nothing acts.
            self.step.begin(&self.start, 0.0);
            return Plan::Disband;
        }
        let mut is_smooth = false;
        if problem.is_pile {
            let stride = length::of_stride(problem, &self.start, PILE_STRIDE);
            let stop = larger(length::until_all_stop(problem, &self.start), LAST_STRIDE * stride);
            let duration = smaller(stride, stop);
            let Self { solver, step, start, .. } = self;
            if !pile::solve(solver, problem, scenery, step, start, [duration, shortest]) {
                self.step_firmly(problem, duration, shortest);
            }
        } else if self.try_first_step(problem, scenery, shortest) {
            is_smooth = true;
        } else {
            self.step_firmly(problem, shortest, shortest);
        }
        if problem.is_driven
            && rest::is_held(problem, &self.step, &self.solver)
            && rest::can_forget_walls(problem, &self.step, scenery)
        {
            return self.settle(problem);
        }
        let mut curves = false;
        if is_smooth {
            self.take_first_forces(problem, shortest);
            if let Some(stray) = self.lengthen(problem, scenery, shortest) {
                curves = problem.may_curve() && self.try_curve(problem, scenery, shortest, stray);
            }
        }
        if !curves {
            self.finish_step(problem);
        }
        self.note_partings(problem);
        if problem.is_driven || top_speed(&self.step.start) > 0.0 {
            Plan::Step
        } else {
            Plan::Disband
        }
    }

    /// Stops every member. They stay an island only if some need it.
    fn settle(&mut self, problem: &mut Problem) -> Plan {
        // A pile keeps the contacts that have parted while they are near, but now they cannot return.
        for contact in &mut problem.contacts {
            contact.reported &= contact.gap() <= CLOSED * contact.unit;
        }
        let steps = self.step.start.iter_mut().zip(&self.step.end);
        for (member, ([rolling, slipping], end)) in problem.members.iter().zip(steps) {
            if end[1] == Vec2::ZERO {
                *slipping = Vec2::ZERO;
            }
            *rolling = -*slipping - member.forces.belt;
        }
        self.finish.clear();
        match rest::is_unaided(problem) {
            true => Plan::Disband,
            false => Plan::Sleep,
        }
    }

    fn stop_closing(&mut self, problem: &mut Problem) {
        if problem.may_curve() {
            if close_exactly(&mut self.solver, problem, &mut self.start, problem.last_step) {
                return;
            }
            // The forces in the shortest step will be too rough to start a long one from.
            problem.last_step = 0.0;
        }
        let speed = problem.speed(&self.start);
        let constraints = problem.contacts.iter().map(|contact| {
            let line = (contact.at_start.normal, 0.0 - problem.wall_closing(contact));
            problem.constraint(contact, line, FIRM_SOLVE.map(|share| share * speed), speed)
        });
        self.solver.constraints.clear();
        self.solver.constraints.extend(constraints);
        if !problem.collapses {
            close_what_pushes(problem, &mut self.start);
        }
        project(&mut self.solver, problem, &mut self.start);
    }

    fn step_firmly(&mut self, problem: &mut Problem, duration: f64, shortest: f64) {
        self.step.begin(&self.start, duration);
        firm::solve(&mut self.solver, problem, &mut self.step, &self.start, shortest);
    }

    /// The shortest smooth step comes first, and shows the forces.
    fn try_first_step(&mut self, problem: &mut Problem, scenery: &Scenery, shortest: f64) -> bool {
        self.accelerations.clear();
        let holds = self.try_step(problem, scenery, shortest, shortest);
        if holds {
            self.accept(problem);
        }
        holds
    }

    /// Notes what the first step has shown.
    fn take_first_forces(&mut self, problem: &Problem, shortest: f64) {
        let places = 0..problem.members.len();
        self.accelerations.extend(places.map(|place| self.step.mean_acceleration(place)));

        let noise = self.solver.error();
        self.grips.clear();
        self.grips.extend(self.solver.bodies.iter().map(|body| {
            let sticks = |part: usize| {
                body.stiction[part] > 0.0
                    && body.grip_left(part) * body.inverse_masses[part] > noise
            };
            [0, 1].map(|part| if sticks(part) { body.grip_left(part) / shortest } else { 0.0 })
        }));
        if problem.may_curve() {
            self.curve.begin(&self.solver, &self.step);
        }
    }

    fn try_curve(
        &mut self,
        problem: &mut Problem,
        scenery: &Scenery,
        shortest: f64,
        stray: f64,
    ) -> bool {
        let (accelerations, single) = (&self.accelerations, &self.step);
        let outset = Outset { scenery, shortest, accelerations, single, stray };
        let curves = self.curve.plan(&mut self.solver, problem, outset);
        if curves {
            let [early, late] = &mut self.curve.halves;
            core::mem::swap(&mut self.step, early);
            let ends = problem.members.iter().zip(&late.end);
            self.finish.clear();
            self.finish.extend(ends.map(|(member, end)| member.off_belt(end)));
        }
        curves
    }

    /// Takes the longest smooth step that keeps within the error allowed. The first step's forces
    /// suggest a length, which is cut until the step bears them out. Returns how far it strays,
    /// if nothing but that made it be cut.
    fn lengthen(&mut self, problem: &mut Problem, scenery: &Scenery, shortest: f64) -> Option<f64> {
        let smooth = smaller(
            length::while_forces_hold(
                problem,
                &self.start,
                &self.accelerations,
                problem.step_error(),
            ),
            length::while_laws_are_smooth(problem, scenery, &self.start, &self.accelerations),
        );
        let smooth =
            length::while_on_creases(problem, scenery, &self.start, &self.accelerations, smooth);
        // A body must leave a curve at its very end, or it would leave in the wrong direction.
        let on_faces = length::while_on_faces(problem, &self.start, &self.accelerations, shortest);
        let mut duration = smaller(larger(smooth, shortest), on_faces);
        duration = smaller(duration, SHORTEST_STRIDE * LATEST);
        let mut is_uneventful = true;
        while duration != shortest {
            let holds = self.try_step(problem, scenery, duration, shortest);
            let excess = if holds {
                self.trial.stray(problem, scenery, &self.accelerations) / problem.step_error()
            } else {
                f64::INFINITY
            };
            let sticking = if holds { self.share_while_sticking() } else { 1.0 };
            is_uneventful &= holds && sticking == 1.0;
            if (excess <= 1.0 && sticking == 1.0) || (holds && duration < shortest) {
                self.accept(problem);
                return is_uneventful.then(|| excess * problem.step_error());
            }
            // The error grows with the cube of the length. Aim at half of what is allowed.
            let cut = if excess < f64::INFINITY { libm::cbrt(0.5 / excess) } else { 0.25 };
            duration = larger(smaller(cut, 0.9 * sticking) * duration, shortest);
        }
        None
    }

    /// The share of the trial before static friction gives way, where the forces jump. The solve
    /// saw only their mean.
    fn share_while_sticking(&self) -> f64 {
        let mut share = 1.0;
        for (body, grips) in self.solver.bodies.iter().zip(&self.grips) {
            for part in (0..2).filter(|&part| grips[part] > 0.0) {
                let used = 2.0 * (grips[part] - body.grip_left(part) / self.trial.duration);
                share = smaller(share, if used > grips[part] { grips[part] / used } else { 1.0 });
            }
        }
        share
    }

    fn try_step(
        &mut self,
        problem: &mut Problem,
        scenery: &Scenery,
        duration: f64,
        shortest: f64,
    ) -> bool {
        self.trial.begin(&self.start, duration);
        if !self.accelerations.is_empty() {
            self.trial.foresee(problem, |place| self.accelerations[place]);
        }
        problem.feel(scenery, &self.trial.start, &self.trial.end, duration);
        smooth::solve(&mut self.solver, problem, &mut self.trial, shortest, Leeway::Alone)
    }

    fn accept(&mut self, problem: &mut Problem) {
        core::mem::swap(&mut self.step, &mut self.trial);
        problem.take_forces(&self.solver, self.step.duration);
    }

    /// Notes how the step ends, and stops a body that it has all but stopped. What is left is the
    /// step's error, which the body's own friction may be too weak ever to remove.
    fn finish_step(&mut self, problem: &Problem) {
        let Step { start, end, duration, .. } = &self.step;
        self.finish.clone_from(end);
        for ((member, start), end) in problem.members.iter().zip(start).zip(&mut self.finish) {
            let (before, left) = (start[0].length(), end[0].length());
            if left < ALL_BUT_STOPPED * before && left * *duration < STEP_ERROR * member.radius {
                end[0] = Vec2::ZERO;
            }
            *end = member.off_belt(end);
        }
    }

    /// A contact that no longer pushes, and opens in this step, has ended now and not at its end.
    fn note_partings(&self, problem: &mut Problem) {
        for at in 0..if problem.is_pile { 0 } else { problem.contacts.len() } {
            let contact = &problem.contacts[at];
            let parts = contact.reported
                && contact.force == 0.0
                && self.step.stance(problem, contact, 1.0).distance > CLOSED * contact.unit;
            problem.contacts[at].reported &= !parts;
        }
    }

    /// A member's state at the start of the step.
    pub fn state(&self, problem: &Problem, place: usize) -> BodyState {
        problem.members[place].moving_with(self.step.start[place])
    }

    /// A member's piece.
    pub fn motion(&self, problem: &Problem, place: usize) -> Motion {
        let (member, step) = (&problem.members[place], &self.step);
        let parts = [0, 1].map(|part| step.drawn(step.start[place][part], step.end[place][part]));
        let [rolling, slipping] = parts.map(|[first, last]| (last - first) / step.duration);
        let state = member.moving_with(parts.map(|[first, _]| first));
        let twisting = member.forces.twisting;
        Motion::pushed(&state, rolling + slipping, slipping * SLIP_GAIN, twisting, step.duration)
    }

    /// A member's piece in an island that sleeps. It ends only if its spin does.
    pub fn held(&self, problem: &Problem, place: usize) -> Motion {
        let state = BodyState { velocity: Vec2::ZERO, ..self.state(problem, place) };
        Motion::held(&state, problem.members[place].forces.twisting)
    }

    /// One for each member, if its piece is the first half of a long step.
    pub fn bends(&self) -> &[Bend] {
        &self.curve.bends
    }

    /// Each member's true velocity at the end of the step.
    pub fn end_velocities(&self) -> &[Split] {
        &self.finish
    }
}
