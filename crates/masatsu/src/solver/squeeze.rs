//! Whether moving walls leave some bodies no room, and what those keep of their motion.

use alloc::vec::Vec;

use super::constraint::{Constraint, SolverBody};
use super::impulses::Solver;
use super::problem::{Contact, Problem};
use crate::math::larger;
use crate::math::tolerance::{CLOSED, NO_ROOM, SQUEEZE_SOLVE, SQUIRT};
use crate::model::{BodyState, Split};
use crate::pair::Pair;
use crate::vec2::Vec2;

/// What comes of a squeeze that cannot go on.
#[derive(Debug, Default)]
pub(crate) struct Crush {
    /// Each body, and the wall that is to pass over it.
    pub pairs: Vec<Pair>,
    /// The new states of all that were pinned.
    pub pinned: Vec<(u32, BodyState)>,
}

impl Crush {
    /// Asks for the least velocities that let the walls go on a little, whatever the masses. No
    /// wall may push harder than it would to squirt one body out. The one that does most work
    /// at that limit crushes its body, and the question is asked again without it.
    pub fn of(problem: &Problem) -> Option<Self> {
        if !problem.is_squeezed() {
            return None;
        }
        let (mut solver, mut pairs) = (Solver::default(), Vec::new());
        let mut holds = alloc::vec![false; problem.contacts.len()];
        let limit = problem.squirting() * problem.wall_speed;
        loop {
            solver.constraints.clear();
            solver.constraints.extend(problem.contacts.iter().map(|contact| {
                let is_gone = contact.wall.is_some() && pairs.contains(&contact.pair.whole());
                let most = if contact.frame().is_some() { limit } else { f64::INFINITY };
                let room = constraint(problem, contact, 1.0, room(problem, contact));
                Constraint { limit: if is_gone { 0.0 } else { most }, ..room }
            }));
            let unit = SolverBody::new([Vec2::ZERO; 2], [1.0, 0.0], [0.0; 2]);
            solver.solve(problem.members.iter().map(|_| unit));
            let solved = problem.contacts.iter().zip(&solver.constraints);
            let stalled =
                solved.filter(|(it, solved)| it.frame().is_some() && solved.impulse >= limit);
            let power = |contact: &Contact| problem.wall_closing(contact);
            let hardest =
                stalled.map(|it| it.0).reduce(|a, b| if power(b) > power(a) { b } else { a });
            let Some(contact) = hardest else { break };
            pairs.push(contact.pair.whole());
            for (holds, solved) in holds.iter_mut().zip(&solver.constraints) {
                *holds |= solved.impulse * SQUIRT > limit;
            }
        }
        if pairs.is_empty() {
            return None;
        }
        let held = problem.contacts.iter().zip(holds).filter(|it| it.1).map(|it| it.0);
        let pinned = pin(&mut solver, problem, &held.collect::<Vec<_>>(), &pairs);
        Some(Self { pairs, pinned })
    }
}

/// The speed at which a contact may close, so as to last while the walls advance by `NO_ROOM`.
fn room(problem: &Problem, contact: &Contact) -> f64 {
    // An island keeps the gap of a contact that pushes, or counts as closed.
    let gap = if contact.force > 0.0 { 0.0 } else { contact.gap() / contact.unit };
    larger(gap - 2.0 * CLOSED, 0.0) / NO_ROOM * problem.wall_speed - problem.wall_closing(contact)
}

fn constraint(problem: &Problem, contact: &Contact, sense: f64, slack: f64) -> Constraint {
    let tolerance = SQUEEZE_SOLVE.map(|share| share * problem.wall_speed);
    Constraint::new(contact.sides, contact.at_start.normal * sense, slack, tolerance)
}

/// The states of the bodies in the `held` contacts, with no motion across any that is not `gone`.
/// That is as the slowest wall among those sees it, in whose frame it can only take energy away.
fn pin(
    solver: &mut Solver,
    problem: &Problem,
    held: &[&Contact],
    gone: &[Pair],
) -> Vec<(u32, BodyState)> {
    let kept = held.iter().filter(|it| it.wall.is_none() || !gone.contains(&it.pair.whole()));
    let walls = kept.clone().filter(|contact| contact.wall.is_some());
    let carrying = walls.map(|contact| contact.at_start.normal * problem.wall_closing(contact));
    let slower = |a: Vec2, b: Vec2| if b.length() < a.length() { b } else { a };
    let carried = [carrying.reduce(slower).unwrap_or_default(), Vec2::ZERO];
    let mut splits: Vec<_> = problem.members.iter().map(|member| member.state.split()).collect();
    for part in 0..2 {
        solver.constraints.clear();
        for contact in kept.clone() {
            solver
                .constraints
                .extend([1.0, -1.0].map(|sense| constraint(problem, contact, sense, 0.0)));
        }
        solver.solve(problem.members.iter().zip(&splits).map(|(member, split)| {
            let free = [split[part] - carried[part], Vec2::ZERO];
            SolverBody::new(free, [1.0 / member.mass, 0.0], [0.0; 2])
        }));
        let noise = solver.error();
        // What has no slip gains none, as a disc must not.
        let has_part = |it: &(&mut Split, _)| part == 0 || it.0[1] != Vec2::ZERO;
        for (split, body) in splits.iter_mut().zip(&solver.bodies).filter(has_part) {
            let moves = body.velocity.magnitude() > noise;
            split[part] = carried[part] + if moves { body.velocity } else { Vec2::ZERO };
        }
    }
    let mut is_pinned = alloc::vec![false; splits.len() + 1];
    held.iter().flat_map(|contact| contact.sides).for_each(|side| is_pinned[side as usize] = true);
    let members = problem.members.iter().zip(splits).zip(is_pinned).filter(|it| it.1);
    members.map(|((member, split), _)| (member.body, member.state.moving_with(split))).collect()
}
