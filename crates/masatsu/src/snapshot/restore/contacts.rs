//! Restoring lasting contact: islands, and endings not yet reported.

use alloc::vec::Vec;

use super::checks::{leeway, sound};
use crate::bodies::Change;
use crate::contact::{Island, Link};
use crate::error::Error;
use crate::handle::{BodyId, Obstacle, WallId};
use crate::journal::{Event, EventKind};
use crate::math::tolerance::DEEPEST;
use crate::math::{Instant, NONE, smaller};
use crate::model::{Bend, Hit, Motion, PieceEnd, Split, Tilt};
use crate::pair::Pair;
use crate::snapshot::v2::{SavedContact, SavedEnding, SavedGroup};
use crate::vec2::Vec2;
use crate::world::World;

impl World {
    /// Each of the `grouped` bodies must be in one group, and no other body in any.
    pub(super) fn restore_islands(
        &mut self,
        groups: Vec<SavedGroup>,
        grouped: &[u32],
    ) -> Result<(), Error> {
        for (index, saved) in (0..).zip(groups) {
            self.restore_island(index, saved, grouped)?;
        }
        grouped.iter().try_for_each(|&body| {
            let is_in_one = self.bodies.piece(body).island != NONE;
            sound(is_in_one, "body", body, "it is pushed, but in no contact group")
        })
    }

    fn restore_island(
        &mut self,
        index: u32,
        saved: SavedGroup,
        grouped: &[u32],
    ) -> Result<(), Error> {
        let sound = |holds, reason| sound(holds, "contact group", index, reason);
        let members = saved.bodies;
        let free_to_join = |body: &u32| {
            grouped.binary_search(body).is_ok() && self.bodies.piece(*body).island == NONE
        };
        sound(
            !members.is_empty() && members.is_sorted_by(|a, b| a < b),
            "its bodies are not in order",
        )?;
        sound(
            members.iter().all(free_to_join),
            "it holds a body that is not pushed, or is in another",
        )?;

        let (rolling, slipping) = (saved.end_rolling_velocities, saved.end_slipping_velocities);
        sound(
            rolling.len() == slipping.len() && [0, members.len()].contains(&rolling.len()),
            "it needs one velocity for each body, or none",
        )?;
        // An edit or an impact leaves some of a sleeping group waiting for it to be solved again.
        let is_held = |&body: &u32| self.bodies.record(body).end != PieceEnd::Replan;
        let is_stepping = |body: &u32| !is_held(body) && self.bodies.piece(*body).duration > 0.0;
        let steps = !rolling.is_empty() || members.iter().any(is_stepping);
        sound(!(steps && members.iter().any(is_held)), "it both moves and holds a body still")?;
        let mut end_velocities = Vec::with_capacity(rolling.len());
        for (at, &body) in members.iter().enumerate().take(rolling.len()) {
            let split = [Vec2::from(rolling[at]), Vec2::from(slipping[at])];
            sound(self.may_have(body, split), "a velocity is out of range")?;
            end_velocities.push(split);
        }
        let has_bends = saved.is_first_half || !saved.bends.is_empty();
        sound(
            !has_bends || [saved.bends.len(), rolling.len()] == [members.len(); 2],
            "a step in two halves needs a bend and a velocity for each body",
        )?;
        let mut bends = Vec::with_capacity(saved.bends.len());
        for (saved, &body) in saved.bends.iter().zip(&members) {
            let [lead, turn] = [0, 2].map(|at| [saved[at].into(), saved[at + 1].into()]);
            let (bend, piece) = (Bend { lead, turn }, self.bodies.piece(body));
            let is_slight = bend.stray(2.0 * piece.duration) <= DEEPEST * piece.radius;
            let fits = self.may_have(body, lead) && self.may_have(body, turn);
            sound(fits && is_slight, "a bend is out of range")?;
            bends.push(bend);
        }

        let links: Vec<_> = saved.contacts.iter().map(link).collect();
        sound(links.is_sorted_by(|a, b| a.pair < b.pair), "its contacts are not in order")?;
        for &Link { pair, force, .. } in &links {
            let other_is_known = match pair.other_body() {
                Some(other) => other > pair.body && members.binary_search(&other).is_ok(),
                None => (self.scenery.walls().get(pair.other))
                    .is_some_and(|built| (pair.part as usize) < built.solid_parts().len()),
            };
            sound(
                other_is_known && members.binary_search(&pair.body).is_ok(),
                "a contact names an unknown thing",
            )?;
            sound((0.0..1e100).contains(&force), "a force is out of range")?;
        }
        let is_pile = saved.is_pile;
        let island = self.islands.insert(Island {
            members: members.clone(),
            links,
            is_pile,
            end_velocities,
            bends,
            is_first_half: saved.is_first_half,
        });
        for body in members {
            let change = Change { body, motion: self.bodies.motion(body), island };
            self.apply(&change, self.bodies.piece(body).start);
        }
        Ok(())
    }

    /// Whether these could be the parts of a body's velocity, or of its acceleration.
    fn may_have(&self, body: u32, split: Split) -> bool {
        let may_slip = self.bodies.record(body).properties.is_ball();
        split.iter().all(|part| part.length() < 1e40) && (may_slip || split[1] == Vec2::ZERO)
    }

    /// The second half of a body's step, if that is yet to come.
    fn next_half(&self, body: u32) -> Option<Motion> {
        let island = self.islands.get(self.bodies.piece(body).island)?;
        let bend = island.bends.get(island.members.binary_search(&body).ok()?)?;
        island.is_first_half.then(|| bend.second_half(&self.bodies.motion(body)))
    }

    /// Where a body will be at a time within its step.
    fn planned_position(&self, body: u32, time: Instant) -> Vec2 {
        let piece = self.bodies.piece(body);
        match self.next_half(body).filter(|_| time > piece.end()) {
            Some(half) => half.at(smaller(time.since(piece.end()), half.duration)).position,
            None => piece.position(time),
        }
    }

    /// No impact is forecast between bodies that a group holds apart, so pieces that would not
    /// keep them apart are dropped, and the group is solved again.
    pub(super) fn replan_unsound_islands(&mut self) {
        let unsound = |group: &&Island| group.links.iter().any(|link| self.will_overlap(link.pair));
        let seeds: Vec<_> =
            self.islands.in_order().filter(unsound).map(|group| group.members[0]).collect();
        for body in seeds {
            self.restart(body);
        }
    }

    fn will_overlap(&self, pair: Pair) -> bool {
        let mine = self.bodies.piece(pair.body);
        let theirs = pair.other_body().map(|other| self.bodies.piece(other));
        let left = smaller(
            mine.end().since(self.clock.now),
            theirs.unwrap_or(mine).end().since(self.clock.now),
        );
        let halves = pair.bodies().map(|body| self.next_half(body).map_or(0.0, |it| it.duration));
        let left = left + halves.fold(f64::INFINITY, smaller);
        // An island is solved again when a wall turns back.
        let turn =
            pair.travel(&self.scenery).map_or(Instant::NEVER, |it| it.leg(self.clock.now).end);
        let left = smaller(left, turn.since(self.clock.now));
        // Only the near future: a piece that the engine planned must load as it was saved.
        let left = smaller(left, 1e3 * mine.radius / mine.path.velocity.length());
        if left.is_infinite() {
            // Both are held still.
            return false;
        }
        // Times that shrink toward now find a firm hit however long the piece is.
        let spans = core::iter::successors(Some(left), |span| Some(0.75 * span));
        spans.take(32).any(|span| self.is_too_deep(pair, self.clock.now.after(span)))
    }

    /// Whether a pair's present steps overlap at `time` by more than a snapshot may.
    pub(super) fn is_too_deep(&self, pair: Pair, time: Instant) -> bool {
        let mine = self.bodies.piece(pair.body);
        let center = self.planned_position(pair.body, time);
        let (distance, unit) = match pair.other_body() {
            Some(other) => {
                let (radius, theirs) =
                    (self.bodies.piece(other).radius, self.planned_position(other, time));
                (theirs.distance(center) - radius, smaller(mine.radius, radius))
            }
            // A body may have come back to a one-way wall before it was quite clear.
            None if self.scenery.wall(pair.other).one_way => return false,
            None => (
                self.scenery.element_at(pair.other, pair.part, time).nearest(center).distance,
                mine.radius,
            ),
        };
        (mine.radius - distance) / unit > leeway(center, unit)
    }

    /// Version 1 could hold discs that leaned on each other in no island. They hopped a few skins
    /// high; now the hop is taken out, and they join an island.
    pub(super) fn restore_leaning(&mut self, pairs: &[[u32; 2]]) -> Result<(), Error> {
        for (index, pair @ &[first, second]) in pairs.iter().enumerate() {
            let known = first < second && pair.iter().all(|&body| self.bodies.is_in_play(body));
            let in_order = pairs[..index].last() < Some(pair);
            sound(
                known && in_order,
                "leaning pair",
                index as u32,
                "it is unknown or out of order",
            )?;
            let [mut mine, mut theirs] = pair.map(|body| self.impact_body(body));
            let normal = (mine.state.position - theirs.state.position).normalize_or_zero();
            Hit::new(&mine, &theirs, normal, Tilt::LEVEL).collide(&mut mine, &mut theirs);
            self.commit(
                &[(first, mine), (second, theirs)]
                    .map(|it| self.bodies.restarted(it.0, &it.1.state)),
            );
            let pair = Pair::of_bodies(first, second);
            self.replan(|detector, round| detector.begin_contact(pair, None, round));
            if !self.islands.link(&self.bodies, pair).is_some_and(|link| link.reported) {
                self.report_ended(&[pair]);
            }
        }
        Ok(())
    }

    pub(super) fn restore_endings(&mut self, endings: &[SavedEnding]) -> Result<(), Error> {
        for (index, saved) in (0..).zip(endings) {
            let position = Vec2::from(saved.position);
            sound(position.is_finite(), "ended contact", index, "its position is out of range")?;
            let other = if saved.other_is_wall {
                Obstacle::Wall(WallId::from_bits(saved.other))
            } else {
                Obstacle::Body(BodyId::from_bits(saved.other))
            };
            let (body, kind) = (BodyId::from_bits(saved.body), EventKind::ContactEnd { other });
            self.journal.report_surely(Event { time: self.clock.now.0, body, position, kind });
        }
        Ok(())
    }
}

fn link(saved: &SavedContact) -> Link {
    let pair = Pair { body: saved.body, other: saved.other, part: saved.wall_part.unwrap_or(NONE) };
    Link { pair, force: saved.force, busy: saved.is_loaded, reported: saved.is_reported }
}
