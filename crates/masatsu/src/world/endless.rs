//! Knowing beforehand that a run to rest would never end.

use super::World;
use crate::define::Surface;
use crate::handle::BodyId;
use crate::math::tolerance::NET_MOMENTUM;
use crate::model::Decelerations;
use crate::vec2::Vec2;

impl World {
    pub(super) fn moving_body(&self) -> Option<BodyId> {
        self.bodies().find(|body| body.state().is_moving()).map(|body| body.id())
    }

    /// With no friction and no hole, motion remains if no impact is dead, or no wall takes up momentum.
    pub(super) fn unstoppable_body(&self) -> Option<BodyId> {
        let scenery = &*self.scenery;
        let in_play = || self.bodies.in_play().map(|body| &self.bodies.record(body).properties);
        let slick = |surface: Surface| {
            in_play().all(|body| {
                Decelerations::new(&surface, scenery.gravity(), body.friction_scale)
                    .are_none(body.kind)
            })
        };
        let lively = || {
            in_play().all(|body| body.restitution > 0.0)
                && scenery.walls().iter().all(|(_, built)| built.wall.restitution > 0.0)
        };
        let drifting = || {
            let momenta = self.bodies().map(|body| body.velocity() * body.mass());
            let (sum, size) = momenta
                .fold((Vec2::ZERO, 0.0), |(sum, size), one| (sum + one, size + one.length()));
            scenery.walls().is_empty() && sum.length() > NET_MOMENTUM * size
        };
        let endless = scenery.holes().is_empty()
            && scenery.terrains().all(|terrain| slick(terrain.surface))
            && (lively() || drifting());
        endless.then(|| self.moving_body()).flatten()
    }
}
