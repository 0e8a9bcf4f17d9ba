//! Forming, continuing and releasing islands.

use alloc::vec::Vec;

use super::chatter::Rattle;
use super::detector::Detector;
use super::gather::{Marks, PLANNED, Rule};
use super::islands::{Island, Link};
use crate::bodies::Change;
use crate::crease::Crease;
use crate::math::tolerance::{PATIENT_ISLAND, PILE, RATTLING, STEP_JOSTLE};
use crate::math::{NONE, smaller};
use crate::model::BodyState;
use crate::pair::Pair;
use crate::solver::{Crush, Plan, Planner, Problem};

/// One round of planning, in which some islands are broken up and others formed. It is kept for
/// its buffers.
#[derive(Debug, Default)]
pub(crate) struct Round {
    /// The new pieces.
    pub changes: Vec<Change>,
    /// The contacts that began (true) or ended, in order.
    pub reports: Vec<(Pair, bool)>,
    /// One for each body in each solve.
    pub effort: u64,
    problem: Problem,
    planner: Planner,
    marks: Marks,
    replans: bool,
    /// The slots of the islands being broken up, and how each goes on.
    opened: Vec<(u32, Rule)>,
    /// The reported contacts before and after, and those that an impulse alone passed through.
    before: Vec<Pair>,
    after: Vec<Pair>,
    passing: Vec<Pair>,
    spare: Vec<Island>,
}

impl Detector<'_> {
    /// A pair presses, or rattles.
    pub(crate) fn begin_contact(&mut self, pair: Pair, rattle: Option<Rattle>, work: &mut Round) {
        self.replan(true, work, |detector, work| {
            let collapses = rattle.is_some();
            let mut rule = Rule { trigger: Some(pair), replans: true, collapses, ..Rule::NEW };
            rule.was_pile = rattle == Some(Rattle::Crowd);
            for body in pair.bodies() {
                detector.upset_island(body);
                if let Some(known) = detector.open_island(body, work) {
                    rule.collapses |= known.was_pile && known.collapses;
                    rule.was_pile |= known.was_pile;
                }
            }
            detector.plan_from(pair.body, rule, work);
        });
    }

    /// The first crush among all that is joined to any of `seeds`.
    pub(crate) fn find_crush(&self, mut seeds: Vec<u32>, work: &mut Round) -> Option<Crush> {
        let Round { problem, marks, .. } = work;
        marks.places.resize(self.bodies.slots(), NONE);
        while let Some(&seed) = seeds.first() {
            self.gather_squeezed(seed, problem, marks);
            if let Some(crush) = Crush::of(problem) {
                return Some(crush);
            }
            seeds.retain(|seed| problem.members.binary_search_by_key(seed, |it| it.body).is_err());
        }
        None
    }

    /// The body's state on a crease, if it is on one. `alone` asks that the surfaces keep it there.
    pub(crate) fn in_crease(&self, body: u32, alone: bool) -> Option<BodyState> {
        if self.scenery.zones().is_empty() {
            return None;
        }
        let state = self.islands.state(self.bodies, self.scenery, body, self.now);
        let slider = self.bodies.slider(body);
        Some(Crease::find(self.scenery, slider, &state, alone)?.joined(
            self.scenery,
            slider,
            &state,
        ))
    }

    /// A free body has rocked into a crease.
    pub(crate) fn begin_crease(&mut self, body: u32, work: &mut Round) {
        let rule = Rule { replans: true, ..Rule::NEW };
        self.replan(true, work, |detector, work| detector.plan_from(body, rule, work));
    }

    /// A member's piece has ended, or was cut short by an impact or an edit.
    pub(crate) fn continue_contact(&mut self, body: u32, work: &mut Round) {
        let slot = self.bodies.piece(body).island;
        if self.islands.slots[slot].is_first_half && self.has_run_out(&self.islands.slots[slot]) {
            return self.begin_second_half(slot, work);
        }
        if self.bodies.piece(body).duration > 0.0 {
            for &member in &self.islands.slots[slot].members {
                let chatter = self.bodies.record(member).chatter;
                self.bodies
                    .set_chatter(member, if chatter > 1.0 { 0.5 * chatter } else { chatter });
            }
        } else {
            self.upset_island(body);
        }
        self.replan(false, work, |detector, work| {
            detector.open_island(body, work);
        });
    }

    /// Whether every member's piece has come to its end, with none cut short.
    fn has_run_out(&self, island: &Island) -> bool {
        let mut pieces = island.members.iter().map(|&member| self.bodies.piece(member));
        pieces.all(|piece| piece.duration > 0.0 && piece.end() <= self.now)
    }

    fn begin_second_half(&mut self, slot: u32, work: &mut Round) {
        let island = &mut self.islands.slots[slot];
        island.is_first_half = false;
        work.effort += island.members.len() as u64;
        work.changes.extend(island.members.iter().zip(&island.bends).map(|(&body, bend)| Change {
            body,
            motion: bend.second_half(&self.bodies.motion(body)),
            island: slot,
        }));
    }

    /// Counts a step that is cut short.
    fn upset_island(&mut self, body: u32) {
        let Some(island) = self.islands.get(self.bodies.piece(body).island) else { return };
        for &member in &island.members {
            let chatter =
                self.bodies.record(member).chatter + island.members.len() as f64 / PATIENT_ISLAND;
            self.bodies.set_chatter(member, smaller(chatter, 2.0 * RATTLING));
        }
    }

    fn replan(
        &mut self,
        replans: bool,
        work: &mut Round,
        start: impl FnOnce(&mut Self, &mut Round),
    ) {
        work.marks.places.resize(self.bodies.slots(), NONE);
        work.replans = replans;
        start(self, work);
        let mut next = 0;
        while let Some(&(slot, rule)) = work.opened.get(next) {
            for at in 0..self.islands.slots[slot].links.len() {
                let link = self.islands.slots[slot].links[at];
                for body in link.pair.bodies() {
                    if link.busy && work.marks.places[body as usize] != PLANNED {
                        self.plan_from(body, rule, work);
                    }
                }
            }
            for at in 0..self.islands.slots[slot].members.len() {
                let body = self.islands.slots[slot].members[at];
                if work.marks.places[body as usize] != PLANNED
                    && self.in_crease(body, true).is_some()
                {
                    self.plan_from(body, rule, work);
                }
            }
            next += 1;
        }
        self.release_the_rest(work);
        self.report_contacts(work);
        for change in &work.changes {
            work.marks.places[change.body as usize] = NONE;
        }
    }

    /// Marks the body's island, if it has one, as to be broken up in this round.
    fn open_island(&self, body: u32, work: &mut Round) -> Option<Rule> {
        let slot = self.bodies.piece(body).island;
        let island = self.islands.get(slot)?;
        if let Some(&(_, rule)) = work.opened.iter().find(|opened| opened.0 == slot) {
            return Some(rule);
        }
        let collapses =
            island.members.iter().any(|&member| self.bodies.record(member).chatter >= RATTLING);
        let rule = Rule {
            trigger: None,
            replans: work.replans,
            collapses,
            was_pile: island.is_pile,
            last_step: if self.has_run_out(island) {
                self.bodies.piece(body).duration
            } else {
                0.0
            },
        };
        work.opened.push((slot, rule));
        work.before
            .extend(island.links.iter().filter(|link| link.reported).map(|link| link.pair.whole()));
        Some(rule)
    }

    fn plan_from(&mut self, seed: u32, rule: Rule, work: &mut Round) {
        self.gather(seed, rule, &mut work.problem, &mut work.marks);
        for at in 0..work.problem.members.len() {
            let body = work.problem.members[at].body;
            self.open_island(body, work);
            work.marks.places[body as usize] = PLANNED;
        }
        let Round { problem, planner, .. } = work;
        work.effort += problem.members.len() as u64;
        let plan = planner.plan(problem, self.scenery);
        for member in problem.members.iter().filter(|_| rule.collapses) {
            // A small collapse is over, and the next impact is a real one. A large one may go on.
            let chatter = match (problem.members.len() >= PILE, member.jolted) {
                (true, true) => 2.0 * RATTLING,
                (true, false) => smaller(self.bodies.record(member.body).chatter, 2.0 * RATTLING),
                (false, _) => smaller(self.bodies.record(member.body).chatter, 0.5 * RATTLING),
            };
            self.bodies.set_chatter(member.body, chatter);
        }
        let may_be_crowded = self.may_be_crowded(self.bodies.record(seed).footing.is_plain);
        for member in problem.members.iter().filter(|_| may_be_crowded) {
            let jostling = self.bodies.record(member.body).jostling + STEP_JOSTLE;
            let is_spent = problem.is_pile || self.is_jostled(member.body);
            self.bodies.set_jostling(member.body, if is_spent { 0.0 } else { jostling });
        }
        let members = problem.members.iter().map(|member| member.body).enumerate();
        if plan == Plan::Disband {
            work.changes.extend(
                members.map(|(at, body)| self.bodies.freed(body, &planner.state(problem, at))),
            );
            let kicked = problem.contacts.iter().filter(|contact| contact.kicked);
            return work.passing.extend(kicked.map(|contact| contact.pair.whole()));
        }
        let mut island = work.spare.pop().unwrap_or_default();
        island.is_pile = problem.is_pile;
        island.end_velocities.clear();
        island.end_velocities.extend_from_slice(planner.end_velocities());
        island.bends.clear();
        island.bends.extend_from_slice(planner.bends());
        island.is_first_half = !island.bends.is_empty();
        island.members.clear();
        island.members.extend(problem.members.iter().map(|member| member.body));
        island.links.clear();
        island.links.extend(problem.contacts.iter().map(|contact| {
            let busy = contact.kicked || contact.force > 0.0;
            Link {
                pair: contact.pair,
                force: contact.force,
                busy,
                reported: busy || contact.reported,
            }
        }));
        work.after
            .extend(island.links.iter().filter(|link| link.reported).map(|link| link.pair.whole()));
        let island = self.islands.insert(island);
        work.changes.extend(members.map(|(at, body)| Change {
            body,
            motion: if plan == Plan::Sleep {
                planner.held(problem, at)
            } else {
                planner.motion(problem, at)
            },
            island,
        }));
    }

    fn release_the_rest(&mut self, work: &mut Round) {
        for (slot, _) in work.opened.drain(..) {
            for at in 0..self.islands.slots[slot].members.len() {
                let body = self.islands.slots[slot].members[at];
                if work.marks.places[body as usize] == PLANNED {
                    continue;
                }
                let member = self.member(body);
                let state = member.moving_with(member.parts());
                work.changes.push(self.bodies.freed(body, &state));
            }
            work.spare.extend(self.islands.slots.remove(slot));
        }
    }

    fn report_contacts(&mut self, work: &mut Round) {
        let Round { before, after, passing, reports, .. } = work;
        let tidy = |pairs: &mut Vec<Pair>| {
            crate::sort::ascending(pairs);
            pairs.dedup();
        };
        [&mut *before, after].into_iter().for_each(tidy);
        // Most contacts go on, so those that change are picked out first.
        let mut earlier = before.iter().peekable();
        for pair in after.iter() {
            passing.extend(core::iter::from_fn(|| earlier.next_if(|old| *old < pair)));
            passing.extend(earlier.next_if_eq(&pair).is_none().then_some(pair));
        }
        passing.extend(earlier);
        tidy(passing);
        for &pair in passing.iter() {
            reports.extend(before.binary_search(&pair).is_err().then_some((pair, true)));
            reports.extend(after.binary_search(&pair).is_err().then_some((pair, false)));
        }
        [before, after, passing].into_iter().for_each(Vec::clear);
    }
}
