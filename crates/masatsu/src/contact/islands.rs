//! The islands that there are.

use alloc::vec::Vec;

use crate::bodies::Bodies;
use crate::math::{Arena, Instant};
use crate::model::{Bend, BodyState, Split, Truth};
use crate::pair::Pair;
use crate::scenery::Scenery;

/// Up to this many are searched quickly enough.
const FEW_LINKS: usize = 16;

/// A pair that its island keeps apart, so that no impact is forecast for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub pair: Pair,
    /// The push across it, which the next step starts its search from.
    pub force: f64,
    /// Whether it carries a force or took an impulse in this step.
    pub busy: bool,
    /// Whether its beginning has been reported.
    pub reported: bool,
}

/// Bodies whose pieces were planned together. Both lists are sorted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Island {
    pub members: Vec<u32>,
    pub links: Vec<Link>,
    pub is_pile: bool,
    /// Each member's true velocity at the end of the step. If there are none, the pieces tell.
    pub end_velocities: Vec<Split>,
    /// One for each member, if the step is a long one that is drawn as two pieces.
    pub bends: Vec<Bend>,
    /// Whether the pieces are the first of those two.
    pub is_first_half: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Islands {
    pub(super) slots: Arena<Island>,
    /// By body slot, for the members of large islands: where their links began. It is only a hint.
    first_links: Vec<u32>,
}

clone_by_field!(Islands { slots, first_links });

impl Islands {
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn get(&self, slot: u32) -> Option<&Island> {
        self.slots.get(slot)
    }

    /// Returns its slot, which its members' next pieces must carry.
    pub fn insert(&mut self, island: Island) -> u32 {
        if island.links.len() > FEW_LINKS {
            let slots = island.members.last().map_or(0, |&last| last as usize + 1);
            self.first_links.resize(self.first_links.len().max(slots), 0);
            let mut first = 0;
            for &body in &island.members {
                first +=
                    island.links[first..].iter().take_while(|link| link.pair.body < body).count();
                self.first_links[body as usize] = first as u32;
            }
        }
        self.slots.insert(island).0
    }

    /// By their first bodies, since their slots depend on history.
    pub fn in_order(&self) -> impl Iterator<Item = &Island> {
        let mut islands: Vec<_> = self.slots.iter().map(|(_, island)| island).collect();
        crate::sort::by_key(&mut islands, |island| island.members[0]);
        islands.into_iter()
    }

    pub fn link(&self, bodies: &Bodies, pair: Pair) -> Option<&Link> {
        let links = &self.get(bodies.piece(pair.body).island)?.links;
        let hint = self.first_links.get(pair.body as usize).filter(|_| links.len() > FEW_LINKS);
        match hint.and_then(|&first| links.split_at_checked(first as usize)) {
            Some((before, after))
                if before.last().is_none_or(|link| link.pair.body < pair.body) =>
            {
                after
                    .iter()
                    .take_while(|link| link.pair.body <= pair.body)
                    .find(|link| link.pair == pair)
            }
            _ => links.binary_search_by_key(&pair, |link| link.pair).ok().map(|at| &links[at]),
        }
    }

    pub fn holds(&self, bodies: &Bodies, pair: Pair) -> bool {
        self.link(bodies, pair).is_some()
    }

    /// How a body truly moves, if it is in a long step.
    pub fn truth(&self, bodies: &Bodies, body: u32, now: Instant) -> Option<Truth> {
        let piece = bodies.piece(body);
        let island =
            self.get(piece.island).filter(|it| !it.bends.is_empty() && piece.duration > 0.0)?;
        let place = island.members.binary_search(&body).ok()?;
        let (motion, age) = (bodies.motion(body), bodies.age(body, now));
        let mut truth = island.bends[place].truth(&motion, !island.is_first_half, age);
        if now >= piece.end() && !island.is_first_half {
            truth.state = truth.state.moving_with(island.end_velocities[place]);
        }
        Some(truth)
    }

    /// The true state of any body. Its piece may only approximate a curve, or in an island follow a chord.
    pub fn state(&self, bodies: &Bodies, scenery: &Scenery, body: u32, now: Instant) -> BodyState {
        if bodies.record(body).end.is_curved()
            && let Some(truth) = bodies.truth(body, now, &scenery.law(bodies, body))
        {
            return truth.state;
        }
        if let Some(truth) = self.truth(bodies, body, now) {
            return truth.state;
        }
        let (piece, state) = (bodies.piece(body), bodies.state(body, now));
        let island = self.get(piece.island).filter(|_| piece.duration > 0.0);
        let end =
            island.and_then(|it| it.end_velocities.get(it.members.binary_search(&body).ok()?));
        let Some(&end) = end else { return state };
        if now >= piece.end() {
            return state.moving_with(end);
        }
        // A chord is as far off the true direction at its start as at its end, the other way.
        let (drawn, lean) = (
            bodies.motion(body).at(piece.duration).split(),
            2.0 * now.since(piece.start) / piece.duration - 1.0,
        );
        let parts = state.split();
        state.moving_with([0, 1].map(|part| {
            let turned = parts[part] + (end[part] - drawn[part]) * lean;
            let scale = parts[part].length() / turned.length();
            if scale.is_finite() { turned * scale } else { parts[part] }
        }))
    }

    /// Takes a body out of the island in `slot`. Returns the reported contacts that this ends, and
    /// a body that is left, if any, whose piece must be restarted.
    pub fn remove_member(&mut self, slot: u32, body: u32) -> (Vec<Pair>, Option<u32>) {
        let ended = self.unlink(&[slot], |pair| pair.bodies().any(|side| side == body));
        let Island { members, end_velocities, bends, .. } = &mut self.slots[slot];
        if let Ok(place) = members.binary_search(&body) {
            members.remove(place);
            if !end_velocities.is_empty() {
                end_velocities.remove(place);
            }
            if !bends.is_empty() {
                bends.remove(place);
            }
        }
        let left = members.first().copied();
        if left.is_none() {
            self.slots.remove(slot);
        }
        (ended, left)
    }

    /// Returns the reported contacts that this ends.
    pub fn remove_wall(&mut self, wall: u32) -> Vec<Pair> {
        let slots: Vec<_> = self.slots.iter().map(|(slot, _)| slot).collect();
        self.unlink(&slots, |pair| pair.wall() == Some(wall))
    }

    /// The same for one body, whose piece carries `slot`.
    pub fn remove_contact(&mut self, slot: u32, body: u32, wall: u32) -> Vec<Pair> {
        let slots = self.get(slot).map_or(&[][..], |_| core::slice::from_ref(&slot));
        self.unlink(slots, |pair| pair.body == body && pair.wall() == Some(wall))
    }

    fn unlink(&mut self, slots: &[u32], gone: impl Fn(Pair) -> bool) -> Vec<Pair> {
        let mut ended = Vec::new();
        for &slot in slots {
            let links = self.slots[slot].links.extract_if(.., |link| gone(link.pair));
            ended.extend(links.filter(|link| link.reported).map(|link| link.pair.whole()));
        }
        crate::sort::ascending(&mut ended);
        ended.dedup();
        ended
    }
}
