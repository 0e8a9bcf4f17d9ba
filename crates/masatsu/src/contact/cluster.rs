//! A few things that touch, among which impacts follow each other with no travel.

use alloc::vec::Vec;

use super::detector::Detector;
use crate::collide::Nearest;
use crate::math::tolerance::{CLOSED, CROWD, HEAD_ON, LOWEST_BOUNCE, SKIN};
use crate::math::{larger, smaller};
use crate::model::ImpactBody;
use crate::pair::Pair;
use crate::vec2::Vec2;

/// Bodies that each touch the next. Both lists are sorted.
#[derive(Debug, Default)]
pub(crate) struct Cluster {
    pub bodies: Vec<u32>,
    touches: Vec<Touching>,
    /// Places in that list, and how fast they close.
    fastest: Vec<(usize, f64)>,
    velocities: Vec<Vec2>,
    near: Vec<u32>,
}

/// A pair that touches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touching {
    pub pair: Pair,
    /// Places in the list of bodies. A wall's is one past the end.
    pub sides: [usize; 2],
    pub normal: Vec2,
    curvature: f64,
    /// The most that the floor could add to their acceleration apart.
    push: f64,
    /// The smaller radius, and how far the two may close without an impact.
    unit: f64,
    room: f64,
}

impl Touching {
    /// Whether sides with these velocities surely hit, and neither graze nor press.
    fn hits(&self, [first, second]: [Vec2; 2]) -> bool {
        let sliding = self.normal.perp_dot(second - first);
        let parting = self.push + self.curvature.abs() * sliding * sliding;
        let closing = self.normal.dot(second - first);
        closing * closing > 2.0 * self.room * parting
    }

    /// A rattle is followed to its end, or its last closing speed would be left in it.
    fn start_rattling(&mut self) {
        self.room = LOWEST_BOUNCE * SKIN * self.unit;
    }
}

impl Cluster {
    /// Finds the pairs that hit fastest when its bodies move as `sides`, and says whether any do.
    /// Mirror images tie.
    pub fn find_fastest(&mut self, sides: &[ImpactBody]) -> bool {
        let Self { touches, fastest, velocities, .. } = self;
        velocities.clear();
        velocities.extend(sides.iter().map(|side| side.state.velocity).chain([Vec2::ZERO]));
        let blur = HEAD_ON * velocities.iter().fold(0.0, |top, it| larger(top, it.magnitude()));
        let mut least = blur;
        fastest.clear();
        for (place, touch) in touches.iter().enumerate() {
            let (first, second) = (velocities[touch.sides[0]], velocities[touch.sides[1]]);
            let closing = touch.normal.dot(second - first);
            if closing > least && touch.hits([first, second]) {
                least = larger(least, closing - blur);
                fastest.push((place, closing));
            }
        }
        fastest.retain(|&(_, closing)| closing > least);
        fastest.iter().for_each(|&(place, _)| touches[place].start_rattling());
        !fastest.is_empty()
    }

    pub fn fastest(&self) -> impl Iterator<Item = &Touching> {
        self.fastest.iter().map(|&(place, _)| &self.touches[place])
    }
}

impl Detector<'_> {
    /// Fills `cluster` with all that is joined to `seed`. It fails on a lone pair, a crowd, a pile,
    /// or a wall that is no plain face.
    pub fn find_cluster(&self, seed: u32, cluster: &mut Cluster) -> bool {
        let Cluster { bodies, touches, near, .. } = cluster;
        bodies.clear();
        bodies.push(seed);
        touches.clear();
        let mut next = 0;
        while let Some(&body) = bodies.get(next) {
            let mine = self.bodies.piece(body);
            if bodies.len() >= CROWD || self.islands.get(mine.island).is_some_and(|it| it.is_pile) {
                return false;
            }
            let center = mine.position(self.now);
            self.broad_phase.neighbours(body, near);
            for &other in near.iter().filter(|&&it| self.is_near(mine, center, it, CLOSED)) {
                let (pair, theirs) = (Pair::of_bodies(body, other), self.bodies.piece(other));
                let place = bodies.iter().position(|&known| known == other);
                if place.is_some_and(|place| place <= next) {
                    continue;
                }
                let offset = center - theirs.position(self.now);
                let nearest = Nearest::to_point(if body < other { offset } else { -offset });
                if let Some(touch) = self.touching_at(pair, nearest) {
                    touches.push(touch);
                    bodies.extend(place.is_none().then_some(other));
                }
            }
            next += 1;
        }
        if !bodies.iter().all(|&body| self.add_faces(body, touches)) {
            return false;
        }
        crate::sort::ascending(bodies);
        crate::sort::by_key(touches, |touch| touch.pair);
        let place = |body: u32| bodies.partition_point(|&other| other < body);
        for Touching { pair, sides, .. } in &mut *touches {
            *sides = [place(pair.body), pair.other_body().map_or(bodies.len(), place)];
        }
        touches.len() > 1
    }

    /// Appends the walls that a body touches, and says whether all are fixed, two-sided faces.
    /// Whether it meets any other part depends on its path, which only a forecast knows.
    fn add_faces(&self, body: u32, touches: &mut Vec<Touching>) -> bool {
        let (piece, scenery) = (self.bodies.piece(body), self.scenery);
        let (center, reach) = (piece.position(self.now), (1.0 + CLOSED) * piece.radius);
        let mut are_faces = true;
        scenery.visit_walls_near(center, reach, piece.layers, self.now, |wall, part, element| {
            let nearest = element.nearest(center);
            if !self.bodies.passings().passes(body, wall)
                && let Some(touch) = self.touching_at(Pair::of_wall(body, wall, part), nearest)
            {
                touches.push(touch);
                are_faces &= !(nearest.at_end || scenery.wall(wall).one_way)
                    && scenery.travel(wall).is_none();
            }
        });
        are_faces
    }

    /// If a pair whose centres stand so touches.
    fn touching_at(&self, pair: Pair, nearest: Nearest) -> Option<Touching> {
        let Nearest { distance: mut gap, normal, curvature, .. } = nearest;
        let (mut unit, mut push) = (f64::INFINITY, 0.0);
        let mut rattles = true;
        for body in pair.bodies() {
            let (piece, record) = (self.bodies.piece(body), self.bodies.record(body));
            (gap, unit) = (gap - piece.radius, smaller(unit, piece.radius));
            push += piece.path.acceleration.length() + record.footing.decelerations.sliding;
            rattles &= record.chatter > 1.0;
        }
        let touches =
            gap <= SKIN * unit || (gap <= CLOSED * unit && self.islands.holds(self.bodies, pair));
        let room = larger(gap, 0.0) + SKIN * unit * if rattles { LOWEST_BOUNCE } else { 1.0 };
        touches.then_some(Touching { pair, sides: [0; 2], normal, curvature, push, unit, room })
    }
}
