//! What a press on the table means to take.

use egui::Pos2;
use masatsu::{BodyId, State, Vec2, World};

use super::Camera;
use crate::model::Bounds;

/// A hole narrower than this many points is easy to miss, and so is taken from nearby.
const FINGERTIP: f32 = 48.0;

/// How far from an edge, in points, a press still takes a thing.
#[derive(Clone, Copy)]
pub struct Reach {
    pub body: f32,
    pub hole: f32,
}

impl Reach {
    pub const MOUSE: Self = Self { body: 5.0, hole: 9.0 };
    pub const FINGER: Self = Self { body: 18.0, hole: 18.0 };
}

/// The nearest of some circles to `point`, if it is within `reach`, and the gap in points.
fn nearest<T>(
    circles: impl Iterator<Item = (T, Vec2, f64)>,
    camera: &Camera,
    point: Pos2,
    reach: f32,
) -> Option<(T, f32)> {
    let point = camera.to_scene(point);
    circles
        .map(|(thing, center, radius)| (thing, camera.length(center.distance(point) - radius)))
        .filter(|&(_, gap)| gap <= reach)
        .min_by(|a, b| a.1.total_cmp(&b.1))
}

/// The nearest body in play that is `wanted`, and its gap.
pub fn body(
    world: &World,
    camera: &Camera,
    point: Pos2,
    reach: f32,
    wanted: impl Fn(BodyId) -> bool,
) -> Option<(BodyId, f32)> {
    let bodies = world.bodies().filter(|body| body.state() != State::Sunk && wanted(body.id()));
    nearest(bodies.map(|body| (body.id(), body.position(), body.radius())), camera, point, reach)
}

/// The middle of the hole under `point` or else of a small one nearby, and its gap.
pub fn hole(world: &World, camera: &Camera, point: Pos2, reach: f32) -> Option<(Vec2, f32)> {
    if let Some(hole) = world.hole_at(camera.to_scene(point)) {
        return Some((world.hole(hole).ok()?.center(), 0.0));
    }
    let small = world.holes().filter(|&(id, _)| {
        let rect = world.shaped_hole(id).map(|it| camera.rect_of(Bounds::of_shape(it.shape())));
        rect.is_ok_and(|rect| rect.size().max_elem() < FINGERTIP)
    });
    nearest(small.map(|(_, it)| (it.center(), it.center(), it.radius())), camera, point, reach)
}
