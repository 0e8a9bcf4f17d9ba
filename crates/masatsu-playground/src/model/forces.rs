//! A body's acceleration, taken apart as a lesson would draw it.

use masatsu::{BodyView, Vec2, World};

/// Each is for a unit of mass, so that heavy and light bodies can be compared.
#[derive(Clone, Copy, Debug)]
pub struct Forces {
    /// Of gravity along the slope, and the body's own force.
    pub pull: Vec2,
    /// All the rest of the engine's acceleration: friction, drag, and whatever it leans on.
    pub resistance: Vec2,
}

impl Forces {
    pub fn on(body: &BodyView, world: &World) -> Self {
        let slope = world.surface_at(body.position()).get_slope();
        let pull = body.force() / body.mass() - slope * world.gravity();
        Self { pull, resistance: body.acceleration() - pull }
    }
}
