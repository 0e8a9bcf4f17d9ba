//! Two things that can touch.

use crate::bodies::Bodies;
use crate::handle::Obstacle;
use crate::math::{NONE, smaller};
use crate::scenery::{Scenery, Travel};

/// A body, and another with a higher slot or one part of a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    pub body: u32,
    pub other: u32,
    /// [`NONE`] when the other is a body.
    pub part: u32,
}

impl Pair {
    #[inline]
    pub fn of_bodies(a: u32, b: u32) -> Self {
        Self { body: a.min(b), other: a.max(b), part: NONE }
    }

    #[inline]
    pub fn of_wall(body: u32, wall: u32, part: u32) -> Self {
        Self { body, other: wall, part }
    }

    #[inline]
    pub fn other_body(self) -> Option<u32> {
        (self.part == NONE).then_some(self.other)
    }

    #[inline]
    pub fn wall(self) -> Option<u32> {
        (self.part != NONE).then_some(self.other)
    }

    /// If the other is a wall that moves.
    #[inline]
    pub fn travel(self, scenery: &Scenery) -> Option<&Travel> {
        scenery.travel(self.wall()?)
    }

    #[inline]
    pub fn bodies(self) -> impl Iterator<Item = u32> {
        [self.body].into_iter().chain(self.other_body())
    }

    /// The smaller of the two sides'.
    #[inline]
    pub fn restitution(self, bodies: &Bodies, scenery: &Scenery) -> f64 {
        let theirs = match self.other_body() {
            Some(other) => bodies.record(other).properties.restitution,
            None => scenery.wall(self.other).restitution,
        };
        smaller(bodies.record(self.body).properties.restitution, theirs)
    }

    /// None unless every body in it is a ball.
    #[inline]
    pub fn grip(self, bodies: &Bodies, scenery: &Scenery) -> f64 {
        let grip_of = |body| {
            let properties = &bodies.record(body).properties;
            properties.is_ball().then_some(properties.grip)
        };
        match (grip_of(self.body), self.other_body()) {
            (None, _) => 0.0,
            (Some(mine), Some(other)) => smaller(mine, grip_of(other).unwrap_or(0.0)),
            (Some(_), None) => scenery.wall(self.other).grip,
        }
    }

    /// A bumper's.
    #[inline]
    pub fn kick(self, scenery: &Scenery) -> f64 {
        if self.other_body().is_some() { 0.0 } else { scenery.wall(self.other).kick }
    }

    /// The second side, by its handle.
    #[inline]
    pub fn obstacle(self, bodies: &Bodies, scenery: &Scenery) -> Obstacle {
        match self.other_body() {
            Some(other) => Obstacle::Body(bodies.id(other)),
            None => Obstacle::Wall(scenery.wall_id(self.other)),
        }
    }

    /// The pair as users see it, with a wall as one thing.
    pub fn whole(self) -> Self {
        Self { part: if self.part == NONE { NONE } else { 0 }, ..self }
    }
}
