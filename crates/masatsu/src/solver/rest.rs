//! Knowing that an island which is pulled or driven will never move.

use super::impulses::Solver;
use super::member::Member;
use super::problem::Problem;
use super::step::Step;
use crate::math::larger;
use crate::math::tolerance::{BALANCE, SKIN};
use crate::scenery::Scenery;
use crate::vec2::Vec2;

/// Whether every member only creeps, and gains no speed in the step that `solver` has just solved,
/// but for that solve's error.
pub(super) fn is_held(problem: &Problem, step: &Step, solver: &Solver) -> bool {
    let error = solver.error();
    let mut members = problem.members.iter().zip(step.start.iter().zip(&step.end));
    members.all(|(member, (start, end))| {
        let noise = larger(error, BALANCE * member.forces.strongest() * step.duration);
        let [before, after] = [start, end].map(|parts| member.velocity(parts).length());
        let slips_to_a_stop =
            !member.is_driven && member.forces.friction[1] > 0.0 && end[1] != Vec2::ZERO;
        !(member.is_unsteady() || slips_to_a_stop)
            && before <= larger(member.creeping_speed(), noise)
            && after <= before + noise
            && (end[1] - start[1]).length() <= noise
    })
}

/// Whether its members, once still, would stay so on their own.
pub(super) fn is_unaided(problem: &Problem) -> bool {
    problem.creased.is_empty() && problem.members.iter().all(Member::rests_unaided)
}

/// Whether each moving wall that it touches will always stand to it as it does now, or is leaving
/// bodies that do not need it.
pub(super) fn can_forget_walls(problem: &Problem, step: &Step, scenery: &Scenery) -> bool {
    problem.contacts.iter().all(|contact| {
        contact.pair.travel(scenery).is_none_or(|travel| {
            let element = scenery.element(contact.pair.other, contact.pair.part);
            let leaves = step.stance(problem, contact, 1.0).distance > contact.gap();
            travel.keeps_distance(element, problem.offset(contact), SKIN * contact.unit)
                || (leaves && contact.force == 0.0 && is_unaided(problem))
        })
    })
}
