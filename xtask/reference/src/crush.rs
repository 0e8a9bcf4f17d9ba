//! A moving wall that leaves a body no room, and then passes over it.

use crate::pair::Stance;
use crate::table::Table;
use crate::{EventKind, Other, Outline, Vector, WallShape};

/// The gap, in radii, within which a contact can pin a body.
const PINNED: f64 = 1e-3;
/// Bodies are crushed if they would have to go this many times as fast as the wall.
const SQUIRT: f64 = 100.0;
/// The gap, in radii, at which the wall is solid again.
const CLEAR: f64 = 3e-3;
/// Enough to get near the speed that the narrowest wedge needs.
const MOST_SWEEPS: usize = 100_000;

/// A wall on its way over a body.
#[derive(Clone, Copy)]
pub struct Passage {
    pub body: usize,
    pub wall: usize,
    began_outside: bool,
}

/// A pair, how it stands, and how hard it must push for the bodies to get away.
struct Contact {
    pair: usize,
    stance: Stance,
    load: f64,
}

impl Table<'_> {
    /// Crushes each body that a moving wall touches and leaves no room.
    pub fn crush_the_pinned(&mut self) {
        for index in self.near.clone() {
            let pair = &self.pairs[index];
            let (body, Other::Wall(wall)) = (pair.body, pair.other) else { continue };
            let stance = pair.stance(&self.motions);
            let speed = stance.normal.dot(stance.wall_velocity);
            if speed <= 0.0 || !self.near.contains(&index) || !self.is_touching(index, &stance) {
                continue;
            }
            let mut contacts = self.contacts_joined_to(body);
            if !self.can_get_away(&mut contacts, speed) {
                self.still_the_pinned(&contacts, wall);
                let began_outside = !self.is_inside(body, wall);
                self.passages.push(Passage { body, wall, began_outside });
                self.record(body, EventKind::Crush(wall));
                self.find_near_pairs();
            }
        }
    }

    /// Ends the passages of walls that are clear of their bodies.
    pub fn end_passages(&mut self) {
        let goes_on = |&Passage { body, wall, began_outside }: &Passage| {
            let least = CLEAR * self.scene.bodies[body].radius;
            let mut pairs =
                self.pairs.iter().filter(|it| (it.body, it.other) == (body, Other::Wall(wall)));
            pairs.any(|pair| pair.stance(&self.motions).gap <= least)
                || (began_outside && self.is_inside(body, wall))
        };
        self.passages = self.passages.iter().copied().filter(goes_on).collect();
    }

    fn is_inside(&self, body: usize, wall: usize) -> bool {
        let travel =
            self.pairs.iter().find(|it| it.other == Other::Wall(wall)).and_then(|it| it.travel);
        let Some(place) = travel.map(|travel| travel.placing(self.time)) else { return false };
        let outline = match self.scene.walls[wall].shape {
            WallShape::Polyline { ref points, closed: true } => {
                Outline::Polygon { points: points.iter().copied().map(place).collect() }
            }
            WallShape::Circle { center, radius } => {
                Outline::Circle { center: place(center), radius }
            }
            _ => return false,
        };
        outline.holds(self.motions[body].position, 0.0)
    }

    fn contacts_joined_to(&self, body: usize) -> Vec<Contact> {
        let (mut joined, mut contacts) = (vec![body], Vec::<Contact>::new());
        let mut next = 0;
        while let Some(&body) = joined.get(next) {
            for &pair in &self.near {
                let sides = || self.pairs[pair].sides().map(|side| side.0);
                if !sides().any(|it| it == body) || contacts.iter().any(|it| it.pair == pair) {
                    continue;
                }
                let stance = self.pairs[pair].stance(&self.motions);
                if stance.gap < PINNED * self.scene.bodies[body].radius
                    && !(stance.is_at_end && self.is_covered_end(pair))
                {
                    contacts.push(Contact { pair, stance, load: 0.0 });
                    joined.extend(sides().filter(|&it| it != body));
                }
            }
            next += 1;
        }
        contacts
    }

    /// Finds the least velocities that keep the contacts open, one contact at a time. The loads on
    /// those that leave no room grow without end.
    fn can_get_away(&self, contacts: &mut [Contact], speed: f64) -> bool {
        let mut velocities = vec![Vector::ZERO; self.motions.len()];
        for _ in 0..MOST_SWEEPS {
            let mut is_settled = true;
            for Contact { pair, stance, load } in contacts.iter_mut() {
                let sides = || self.pairs[*pair].sides();
                let opening: f64 =
                    sides().map(|(body, sign)| sign * stance.normal.dot(velocities[body])).sum();
                let lack = stance.normal.dot(stance.wall_velocity) - opening;
                let change = (lack / sides().count() as f64).max(-*load);
                *load += change;
                sides()
                    .for_each(|(body, sign)| velocities[body] += stance.normal * (sign * change));
                is_settled &= change.abs() <= 1e-3 * speed;
            }
            if is_settled {
                return velocities.iter().all(|it| it.length() < SQUIRT * speed);
            }
        }
        false
    }

    /// Leaves each pinned body only its velocity and its roll along the contacts that hold it.
    fn still_the_pinned(&mut self, contacts: &[Contact], wall: usize) {
        let greatest = contacts.iter().map(|contact| contact.load).fold(0.0, f64::max);
        for body in 0..self.motions.len() {
            let holds = |contact: &&Contact| {
                let pair = &self.pairs[contact.pair];
                contact.load > 1e-3 * greatest
                    && pair.other != Other::Wall(wall)
                    && pair.sides().any(|side| side.0 == body)
            };
            let normals: Vec<Vector> =
                contacts.iter().filter(holds).map(|it| it.stance.normal).collect();
            let Some(&normal) = normals.first() else { continue };
            let is_cornered = normals.iter().any(|it| it.cross(normal).abs() > 1.0 / SQUIRT);
            let lost = |it: Vector| if is_cornered { it } else { normal * normal.dot(it) };
            let (given, motion) = (&self.scene.bodies[body], &mut self.motions[body]);
            motion.kick(given, lost(motion.velocity()) * -given.mass);
            motion.add_to_underside(-lost(motion.underside()));
        }
    }
}
