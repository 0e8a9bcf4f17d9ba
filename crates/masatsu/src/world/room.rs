//! Whether there is room for a body or a wall. A body may lie across a one-way wall, or
//! one that is passing over it.

use alloc::vec::Vec;

use super::World;
use crate::define::{Layers, Wall};
use crate::error::Error;
use crate::handle::Obstacle;
use crate::math::tolerance::TOUCHING;
use crate::math::{Bounds, smaller};
use crate::scenery::BuiltWall;
use crate::vec2::Vec2;

/// Keeps the deeper of two overlaps, and of equal ones the same whichever came first.
fn keep_deepest(deepest: &mut Option<(f64, Obstacle)>, depth: f64, other: Obstacle) {
    if deepest.is_none_or(|(known, first)| depth > known || (depth == known && other < first)) {
        *deepest = Some((depth, other));
    }
}

fn refuse_overlap(deepest: Option<(f64, Obstacle)>, allowed: f64) -> Result<(), Error> {
    match deepest {
        Some((depth, other)) if depth > allowed => Err(Error::Overlap { other, depth }),
        _ => Ok(()),
    }
}

impl World {
    /// Refuses a disc that reaches more than `allowed` radii into anything that it `collides`
    /// with, other than the body in the slot `itself`.
    pub(crate) fn check_room(
        &mut self,
        center: Vec2,
        radius: f64,
        itself: u32,
        allowed: f64,
        collides: impl Fn(Layers) -> bool,
    ) -> Result<(), Error> {
        self.tidy_scenery();
        self.find_room(center, radius, itself, allowed, &collides)
    }

    /// The same for a question, which cannot tidy the scenery first.
    pub(super) fn find_room(
        &self,
        center: Vec2,
        radius: f64,
        itself: u32,
        allowed: f64,
        collides: &dyn Fn(Layers) -> bool,
    ) -> Result<(), Error> {
        let area = Bounds::point(center).grown(radius);
        let (mut near, mut deepest) = (Vec::new(), None);
        self.broad_phase.near(&area, &mut near);
        for &other in &near {
            let piece = self.bodies.piece(other);
            let depth = radius + piece.radius - piece.position(self.clock.now).distance(center);
            if depth > 0.0 && other != itself && collides(piece.layers) {
                let other = Obstacle::Body(self.bodies.id(other));
                keep_deepest(&mut deepest, depth / smaller(radius, piece.radius), other);
            }
        }
        self.scenery.visit_walls(&area, Layers::ALL, self.clock.now, |wall, _, element| {
            let Wall { layers, one_way, .. } = *self.scenery.wall(wall);
            let passes = self.bodies.passings().passes(itself, wall)
                && self.bodies.piece(itself).position(self.clock.now) == center;
            if collides(layers) && !one_way && !passes {
                let depth = 1.0 - element.nearest(center).distance / radius;
                keep_deepest(&mut deepest, depth, Obstacle::Wall(self.scenery.wall_id(wall)));
            }
        });
        refuse_overlap(deepest, allowed)
    }

    pub(super) fn check_room_for_wall(&self, built: &BuiltWall) -> Result<(), Error> {
        if built.wall.one_way {
            return Ok(());
        }
        let (mut near, mut deepest) = (Vec::new(), None);
        for element in built.elements_at(self.clock.now) {
            self.broad_phase.near(&element.bounds(), &mut near);
            for &body in
                near.iter().filter(|&&body| self.bodies.piece(body).layers.meets(built.wall.layers))
            {
                let piece = self.bodies.piece(body);
                let depth =
                    1.0 - element.nearest(piece.position(self.clock.now)).distance / piece.radius;
                keep_deepest(&mut deepest, depth, Obstacle::Body(self.bodies.id(body)));
            }
        }
        refuse_overlap(deepest, TOUCHING)
    }
}
