//! The events that only moving walls cause.

use alloc::vec::Vec;

use super::World;
use crate::bodies::{Change, Passing};
use crate::journal::EventKind;
use crate::model::PieceEnd;
use crate::pair::Pair;
use crate::schedule::{Due, awaits_wall};
use crate::solver::Crush;

/// What a crush counts as against the budget. Following a wall over a body takes many samples, and
/// a piston may do it for ever.
const CRUSH_WORK: u64 = 1000;

impl World {
    /// Whether a moving wall is going to reach a body, if all stay as they are.
    #[inline]
    pub(super) fn awaits_wall(&self) -> bool {
        self.scenery.has_moving_walls() && self.any_awaits_wall()
    }

    #[inline(never)]
    fn any_awaits_wall(&self) -> bool {
        let first = self.schedule.first().map(|(body, _)| body);
        let mut bodies = first.into_iter().chain(self.bodies.in_play());
        (first.is_some() || self.schedule.has_deferred())
            && bodies.any(|body| {
                self.bodies.is_in_play(body) && awaits_wall(&self.bodies, &self.scenery, body)
            })
    }

    /// Crushes whatever would leave an event with no answer, and says whether there was any.
    #[inline(never)]
    pub(super) fn crush_before(&mut self, body: u32, due: Due) -> bool {
        let pair = due.pair(body);
        let replans = due == Due::PieceEnd && self.bodies.record(body).end == PieceEnd::Replan;
        let bodies = pair.into_iter().flat_map(Pair::bodies).chain(replans.then_some(body));
        let mut pairs = Vec::from_iter(pair);
        bodies.for_each(|body| pairs.extend(self.links_of(body)));
        self.crush_at(&pairs)
    }

    /// Looks for a crush round each of `pairs` that has a moving wall, and resolves the first.
    pub(super) fn crush_at(&mut self, pairs: &[Pair]) -> bool {
        let moves = |pair: &&Pair| pair.travel(&self.scenery).is_some();
        let seeds: Vec<_> = pairs.iter().filter(moves).map(|pair| pair.body).collect();
        if seeds.is_empty() {
            return false;
        }
        let mut workspace = self.workspace.take().unwrap_or_default();
        let crush = self.detector().find_crush(seeds, &mut workspace.round);
        *self.workspace = Some(workspace);
        crush.map(|crush| self.crush(&crush)).is_some()
    }

    fn crush(&mut self, Crush { pairs, pinned }: &Crush) {
        for &Pair { body, other: wall, .. } in pairs {
            let (piece, built) = (self.bodies.piece(body), &self.scenery.walls()[wall]);
            let place = built.unmoved(piece.position(self.clock.now), self.clock.now);
            let is_solid = built.is_closed() && !built.encloses(place);
            let ended = self.islands.remove_contact(piece.island, body, wall);
            self.report_ended(&ended);
            self.clock.event_count += CRUSH_WORK;
            self.bodies.passings_mut().insert(Passing { body, wall, is_solid });
            self.report(body, EventKind::Crush { wall: self.scenery.wall_id(wall) });
        }
        let changes = pinned.iter().map(|(body, state)| self.bodies.restarted(*body, state));
        let changes: Vec<_> = changes.collect();
        pinned.iter().for_each(|&(body, _)| self.bodies.set_chatter(body, 0.0));
        self.commit(&changes);
    }

    pub(super) fn end_passing(&mut self, body: u32, wall: u32) {
        self.bodies.passings_mut().remove(&|it| (it.body, it.wall) == (body, wall));
        if self.bodies.record(body).is_busy() {
            return self.restart(body);
        }
        // The same rest again, so that its island sleeps on.
        let (motion, island) = (self.bodies.motion(body), self.bodies.piece(body).island);
        self.commit(&[Change { body, motion, island }]);
    }

    /// A wall that the body's island touches has turned back, so those contacts are judged afresh.
    pub(super) fn follow_reversal(&mut self, body: u32, wall: u32) {
        let on_wall = self.links_of(body).filter(|pair| pair.wall() == Some(wall));
        for body in on_wall.map(|pair| pair.body).collect::<Vec<_>>() {
            self.restart(body);
        }
    }

    /// The pairs that the body's island holds.
    pub(super) fn links_of(&self, body: u32) -> impl Iterator<Item = Pair> {
        let island = self.islands.get(self.bodies.piece(body).island);
        island.into_iter().flat_map(|island| &island.links).map(|link| link.pair)
    }
}
