//! Finding bodies that are each near the next.

use alloc::vec::Vec;

use super::detector::Detector;
use super::gather::{Marks, PLANNED};
use crate::math::tolerance::{CROWD, FURTHEST, PILE};
use crate::math::{NONE, smaller};

/// The whole units in which a pile's sight is counted. So no body is visited more often than this again.
const FULL_REACH: i32 = 4;

/// The bodies that a pile's next step could concern.
#[derive(Debug, Default)]
pub(super) struct Throng {
    /// In the order that they were found.
    pub bodies: Vec<u32>,
    /// For each in turn, those near it that have higher slots, and where that list ends.
    pub neighbours: Vec<u32>,
    pub ends: Vec<u32>,
    /// For each body in the order of the slots, its turn.
    pub in_order: Vec<u32>,
    /// How far each could be pushed in a step, and the turns of those for which that has grown.
    reaches: Vec<i32>,
    revisits: Vec<u32>,
}

impl Detector<'_> {
    /// Whether the body is one of a crowd.
    pub(super) fn is_in_crowd(&self, body: u32) -> bool {
        let enough = if self.scenery.law(self.bodies, body).drives() { PILE } else { CROWD };
        let (mut found, mut near, mut next) = (alloc::vec![body], Vec::new(), 0);
        while let Some(&body) = found.get(next).filter(|_| found.len() < enough) {
            let mine = self.bodies.piece(body);
            self.broad_phase.neighbours(body, &mut near);
            for &other in &near {
                if self.is_near(mine, mine.position(self.now), other, FURTHEST)
                    && !found.contains(&other)
                {
                    found.push(other);
                }
            }
            next += 1;
        }
        found.len() >= enough
    }

    /// Takes in all that is near and not yet planned, and marks each with its turn. Of bodies that
    /// lie still it leaves out those that no push could reach, for the gaps on the way.
    pub(super) fn find_throng(&self, seed: u32, marks: &mut Marks) {
        let Marks { places, near, throng } = marks;
        let Throng { bodies, neighbours, ends, reaches, revisits, .. } = throng;
        [&mut *bodies, neighbours, ends].into_iter().for_each(Vec::clear);
        reaches.clear();
        bodies.push(seed);
        reaches.push(FULL_REACH);
        ends.push(0);
        places[seed as usize] = 0;
        loop {
            let is_new = ends.len() <= bodies.len();
            let turn = if is_new { Some(ends.len() as u32 - 1) } else { revisits.pop() };
            let Some(turn) = turn else { return };
            let (body, reach) = (bodies[turn as usize], reaches[turn as usize]);
            let mine = self.bodies.piece(body);
            let center = mine.position(self.now);
            self.broad_phase.neighbours(body, near);
            for &other in near.iter().filter(|&&other| other != body) {
                let place = places[other as usize];
                let known = reaches.get(place as usize).copied().unwrap_or(-1);
                let is_listed = is_new && other > body;
                if place == PLANNED
                    || (known == FULL_REACH && !is_listed)
                    || !self.is_near(mine, center, other, FURTHEST)
                {
                    continue;
                }
                neighbours.extend(is_listed.then_some(other));
                let theirs = self.bodies.piece(other);
                let left = if self.lies_still(other) {
                    let gap =
                        theirs.position(self.now).distance(center) - mine.radius - theirs.radius;
                    let sight = FURTHEST * smaller(mine.radius, theirs.radius);
                    reach - (f64::from(FULL_REACH) * gap / sight) as i32
                } else {
                    FULL_REACH
                };
                if place == NONE && left >= 0 {
                    places[other as usize] = bodies.len() as u32;
                    bodies.push(other);
                    reaches.push(left);
                } else if place != NONE && left > known {
                    reaches[place as usize] = left;
                    revisits.extend((place as usize + 1 < ends.len()).then_some(place));
                }
            }
            ends.extend(is_new.then_some(neighbours.len() as u32));
        }
    }

    /// Whether it would stay where it is unless it were pushed.
    #[inline]
    fn lies_still(&self, body: u32) -> bool {
        let record = || self.bodies.record(body);
        self.bodies.piece(body).path.is_still()
            && record().footing.is_plain
            && !record().spin.slips()
    }
}
