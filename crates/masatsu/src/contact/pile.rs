//! A pile's problem, and what its members do at the edges of zones.

use super::detector::Detector;
use super::gather::{Intake, Marks, PLANNED, Rule, relative_velocity};
use super::throng::Throng;
use crate::crease::Crease;
use crate::math::NONE;
use crate::math::tolerance::{FURTHEST, PILE_STRIDE};
use crate::model::{BodyState, PieceEnd};
use crate::pair::Pair;
use crate::solver::{Contact, Member, Problem};
use crate::sqrt::sqrt;
use crate::vec2::Vec2;

impl Detector<'_> {
    /// What pulls and carries a body that is part of the way through a pile's step.
    pub(crate) fn pull_in_pile(&self, body: u32) -> Option<[Vec2; 2]> {
        let piece = self.bodies.piece(body);
        let is_under_way = self.bodies.record(body).end == PieceEnd::Replan
            && self.bodies.age(body, self.now) < piece.duration;
        (is_under_way && self.islands.get(piece.island)?.is_pile).then(|| {
            let forces = self.member(body).forces;
            [forces.pull, forces.belt]
        })
    }

    /// The state of such a body that has come to the edge of a `zone`, if a crease keeps it there.
    ///
    /// One that rocked out and back within a step would feel friction the same way throughout,
    /// lose nothing, and never stop.
    pub(crate) fn caught(&self, body: u32, zone: u32) -> Option<BodyState> {
        let Member { state, forces, radius, .. } = self.member(body);
        let normal = self.scenery.region(zone).normal(state.position);
        let (across, gained) =
            (normal.dot(state.velocity), PILE_STRIDE * sqrt(radius * forces.strongest()));
        let along = state.moving_with(state.split().map(|part| part - normal * normal.dot(part)));
        let is_crease =
            || Crease::find(self.scenery, self.bodies.slider(body), &along, true).is_some();
        (across.abs() <= gained && is_crease()).then_some(along)
    }

    /// Fills `problem` with the pile round `seed`, already in order. It leaves no marks.
    pub(super) fn gather_pile(
        &self,
        seed: u32,
        rule: Rule,
        problem: &mut Problem,
        marks: &mut Marks,
    ) {
        self.find_throng(seed, marks);
        let Marks { places, throng: Throng { bodies, neighbours, ends, in_order, .. }, .. } = marks;
        let Problem { members, contacts, .. } = problem;
        crate::sort::ascending(bodies);
        members.clear();
        members.extend(bodies.iter().map(|&body| self.member(body)));
        in_order.clear();
        in_order.extend(
            (0..)
                .zip(&*bodies)
                .map(|(place, &body)| core::mem::replace(&mut places[body as usize], place)),
        );
        contacts.clear();
        for (mine, &found) in members.iter().zip(&*in_order) {
            let first = contacts.len();
            let near =
                &mut neighbours[ends[found as usize] as usize..ends[found as usize + 1] as usize];
            crate::sort::ascending(near);
            for &other in near.iter().filter(|&&other| places[other as usize] < PLANNED) {
                let theirs = Some(&members[places[other as usize] as usize]);
                let mut contact =
                    self.contact(Pair::of_bodies(mine.body, other), mine, theirs, None);
                self.liven(&mut contact, relative_velocity(mine, theirs, None));
                contacts.push(contact);
            }
            let walls = contacts.len();
            self.add_walls(mine, FURTHEST, rule, Intake::Near, contacts);
            if contacts.len() > walls {
                for contact in &mut contacts[walls..] {
                    self.liven(contact, relative_velocity(mine, None, contact.frame()));
                }
                crate::sort::by_key(&mut contacts[first..], |contact| contact.pair);
            }
        }
        bodies.iter().for_each(|&body| places[body as usize] = NONE);
    }

    /// Gives its restitution to a contact that closes, and did not push in the last step.
    #[inline]
    fn liven(&self, contact: &mut Contact, velocity: Vec2) {
        let closing = -velocity.dot(contact.at_start.normal);
        if !contact.was_busy && closing > 0.0 {
            contact.restitution = contact.pair.restitution(self.bodies, self.scenery, closing);
        }
    }
}
