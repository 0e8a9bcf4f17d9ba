//! When one body's piece meets a wall, or crosses the edge of a zone.

use alloc::vec::Vec;

use crate::bodies::{Bodies, BodyPiece};
use crate::collide::{Element, Skin, Touch};
use crate::math::tolerance::{
    BALANCE, FREE_WOBBLE, HEAD_ON, ISLAND_HEADING, ISLAND_WOBBLE, JOINT_ROOM, SKIN, WALL_PRESSING,
};
use crate::math::{Parabola, larger, smaller};
use crate::scenery::Scenery;
use crate::sqrt::sqrt;
use crate::vec2::Vec2;

/// The first touch of one part of a fixed wall. One after `horizon` may be skipped.
#[inline]
pub(super) fn wall_touch(
    bodies: &Bodies,
    scenery: &Scenery,
    body: u32,
    wall: u32,
    part: u32,
    horizon: f64,
) -> Option<Touch> {
    let BodyPiece { path, duration, radius, layers, .. } = bodies.piece(body);
    let passes = |wall| bodies.passings().passes(body, wall);
    let built = &scenery.walls()[wall];
    if path.is_still() || !layers.meets(built.wall.layers) || passes(wall) {
        return None;
    }
    let element = &built.elements[part as usize];
    let search = |path: &Parabola, elapsed: f64| {
        let times = [duration - elapsed, horizon - elapsed];
        let skin = wall_skin(bodies, body, path, element.magnitude(), 0.0);
        let depth = || scenery.wall_depth(path.position, *radius, *layers, &passes);
        element_touch(element, path, *radius, times, &skin, depth)
    };
    match built.wall.one_way {
        false => search(path, 0.0),
        true => scenery.first_stop([wall, part], path, *radius, *duration, &search),
    }
}

/// For a body on `path`, and a wall with coordinates and speeds of the given size.
#[inline(always)]
pub(super) fn wall_skin(
    bodies: &Bodies,
    body: u32,
    path: &Parabola,
    size: f64,
    speed: f64,
) -> Skin {
    let radius = bodies.piece(body).radius;
    let skin =
        Skin::new(radius, path.position.magnitude() + size, path.velocity.magnitude() + speed);
    Skin {
        pressing: WALL_PRESSING * radius,
        is_bouncing: bodies.record(body).chatter > 0.0,
        ..skin
    }
}

/// The first touch from either side, by a disc that starts at some `depth` in the walls.
#[inline(always)]
pub(super) fn element_touch(
    element: &Element,
    path: &Parabola,
    radius: f64,
    [duration, horizon]: [f64; 2],
    skin: &Skin,
    depth: impl Fn() -> f64,
) -> Option<Touch> {
    let search =
        |graze| element.first_touch(path, radius, duration, horizon, &Skin { graze, ..*skin });
    let spare = JOINT_ROOM * radius;
    let (touch, at_end) = search(skin.depth + spare)?;
    if at_end && touch.time <= horizon {
        // A body that already sits deeper in a wall must not catch on its joints.
        let depth = depth();
        if depth > skin.depth {
            return search(depth + spare).map(|(touch, _)| touch);
        }
    }
    Some(touch)
}

/// When the body next enters the zone, or leaves it. `cuts` is working space.
pub(super) fn zone_crossing(
    bodies: &Bodies,
    scenery: &Scenery,
    body: u32,
    zone: u32,
    cuts: &mut Vec<f64>,
) -> Option<f64> {
    let piece @ BodyPiece { path, duration, radius, .. } = bodies.piece(body);
    let inside = bodies.zones(body).contains(&zone);
    let region = scenery.region(zone);
    let wobble = radius * if piece.is_free() { FREE_WOBBLE } else { ISLAND_WOBBLE };
    let along = |it: Vec2| {
        it.perp_dot(path.velocity).abs() <= HEAD_ON * it.magnitude() * path.velocity.magnitude()
    };
    // A ball's slip would bend its path on any surface, even if on this one it does not.
    let parallel = match piece.is_free() {
        true => along(bodies.record(body).spin.slip).then_some(HEAD_ON),
        false => Some(ISLAND_HEADING),
    };
    // An island's step may end just over an edge, within the wobble. A pull that changed only then
    // would pump a body that swings across, so the path is judged by where it is heading.
    let looks_ahead = !piece.is_free() && scenery.zones()[zone].zone.sets_pull();
    let onward = || 8.0 * wobble / path.velocity_at(*duration).length();
    let more = if looks_ahead && !path.is_still() { smaller(*duration, onward()) } else { 0.0 };
    let mut crossing =
        |parallel| region.next_crossing(path, duration + more, inside, parallel, wobble, cuts);
    let mut time = crossing(parallel)?;
    if !inside && piece.is_free() && is_pushed_out(bodies, scenery, body, zone, time) {
        time = crossing(None)?;
    }
    if time > *duration {
        return None;
    }
    // A curved edge, or a push, can bring a body that runs along it back from both sides. It
    // must then have time to stray by the skin between crossings.
    let mut turning = path.velocity.length_squared() * region.curvature();
    if !piece.is_free() {
        turning += path.acceleration.length() + bodies.record(body).footing.decelerations.sliding;
    }
    let way = SKIN * radius;
    if turning > 0.0 && !path.is_still() && turning * time * time < way {
        let normal = region.normal(path.position);
        let across = normal.dot(path.velocity);
        if across * across < way * turning {
            let straying = larger(turning, normal.dot(path.acceleration).abs());
            return Some(smaller(larger(sqrt(way / straying), time), *duration));
        }
    }
    Some(time)
}

/// Whether a zone would at once turn out a free body that came to run along its edge at `time`.
fn is_pushed_out(bodies: &Bodies, scenery: &Scenery, body: u32, zone: u32, time: f64) -> bool {
    if !scenery.terrain(zone).drives() {
        return false;
    }
    let (state, slider) = (bodies.motion(body).at(time), bodies.slider(body));
    let law = scenery.law_on(scenery.ground(&[bodies.zones(body), &[zone]].concat()), slider);
    let parts = state.split_on(law.belt(), slider.kind);
    let forces = law.forces_at(&state, &parts);
    let heading = state
        .velocity
        .try_normalize()
        .unwrap_or_else(|| bodies.piece(body).path.acceleration.normalize_or_zero());
    let across = heading.perp_dot(forces.resultant(&parts, slider.radius).0);
    let aside = (heading * 100.0 + heading.perp() * 10.0f64.copysign(across))
        * (FREE_WOBBLE * slider.radius);
    across.abs() > BALANCE * forces.strongest()
        && !scenery.region(zone).contains(state.position + aside)
}
