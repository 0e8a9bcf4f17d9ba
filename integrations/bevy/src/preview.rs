//! A shot played ahead.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use masatsu::{BodyId, Error, Launch, Limit, Recording, World};

use crate::Physics;

/// How far a path's straight stretches may be from the true one, in the body's radius.
const STRAY: f64 = 0.02;
/// A piece thousands of radii long is drawn more roughly.
const MOST_STRETCHES: f64 = 100.0;

/// What a launch would do. See [`Physics::preview`].
#[derive(Debug)]
pub struct Preview<'a> {
    physics: &'a Physics,
    /// The engine's world as it would be at the end.
    pub world: World,
    /// The engine's paths and events on the way.
    pub recording: Recording,
}

impl<'a> Preview<'a> {
    pub(crate) fn new(
        physics: &'a Physics,
        body: BodyId,
        launch: Launch,
        limit: Limit,
    ) -> Result<Self, Error> {
        let (mut world, mut recording) = (physics.world.clone(), Recording::new());
        world.track_orientation(false);
        world.launch(body, launch)?;
        world.record(limit, &mut recording)?;
        Ok(Self { physics, world, recording })
    }

    /// Points along any body's path in Bevy's world, from where it is to where it would end. There
    /// are none for an entity that is not a body in play.
    pub fn path(&self, body: Entity) -> Vec<Vec2> {
        let Ok(body) = self.physics.body(body) else { return Vec::new() };
        let pieces = self.recording.path(body.id());
        let stretch_ends = pieces.iter().flat_map(|piece| {
            let time = piece.end - piece.start;
            let bulge = piece.acceleration.length() * time * time / 8.0;
            let count = (bulge / (STRAY * body.radius())).sqrt().ceil().clamp(1.0, MOST_STRETCHES);
            let at = move |index| piece.position_at(piece.start + time * f64::from(index) / count);
            (1..=count as u32).map(at)
        });
        let points = pieces.first().map(|piece| piece.position).into_iter().chain(stretch_ends);
        let mut points: Vec<_> = points.map(|point| self.physics.space.to_bevy(point)).collect();
        points.dedup();
        points
    }

    /// The hole that a body would end in.
    pub fn hole(&self, body: Entity) -> Option<Entity> {
        let id = self.physics.body_id(body).ok()?;
        self.physics.entity(self.world.body(id).ok()?.hole()?)
    }
}
