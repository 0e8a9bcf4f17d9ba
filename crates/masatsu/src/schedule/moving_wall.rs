//! When a moving wall reaches a body, and when one that has crushed a body is clear of it.
//!
//! Each search runs from the start of the body's piece, and takes a bounded number of steps. If
//! they run out, the body starts a new piece there, so no call works for long outside the budget.

use super::encounter::{element_touch, wall_skin};
use crate::bodies::{Bodies, BodyPiece, Passing};
use crate::collide::{Sighting, Skin, Touch, TurningGap, depth_in};
use crate::math::tolerance::{JOINT_ROOM, MOST_LEGS, MOST_SAMPLES, PASSING};
use crate::math::{Instant, Parabola, larger, smaller, time_to_cover};
use crate::scenery::{BuiltWall, Leg, Scenery, Travel};

/// The parts of a wall that could come near a body before its piece ends.
pub(super) fn parts_in_reach<'a>(
    piece: &BodyPiece,
    built: &'a BuiltWall,
    travel: &Travel,
) -> impl Iterator<Item = u32> + use<'a> {
    let BodyPiece { start, path, duration, radius, layers, .. } = *piece;
    let may_meet = layers.meets(built.wall.layers)
        && path.bounds(duration).grown(1.01 * radius).meets(&travel.reach);
    let place = may_meet.then(|| built.unmoved(path.position, start.or_later(travel.since)));
    let speed = travel.top_speed + path.velocity.length();
    let reach =
        1.01 * (radius + speed * duration) + path.acceleration.length() * duration * duration;
    let parts = (0..).zip(if may_meet { &built.elements[..] } else { &[] });
    parts.filter_map(move |(part, element)| {
        (duration == f64::INFINITY || element.nearest(place?).distance <= reach).then_some(part)
    })
}

/// How far into its piece a body has seen all that a wall will do to it, looking `from` then.
fn last_of_interest(piece: &BodyPiece, travel: &Travel, from: f64) -> f64 {
    let Some(round) = travel.round() else { return piece.duration };
    if piece.path.is_still() {
        return smaller(piece.duration, from + 2.0 * round);
    }
    let (center, size) = (travel.reach.center(), travel.reach.size().length());
    piece.path.about(center).finite_duration(piece.duration, size + 2.0 * piece.radius)
}

/// The first touch of a part, not before `from`. Its time is from the start of the piece, as is
/// `horizon`, after which it may be skipped.
#[inline(never)]
pub(super) fn first_touch(
    bodies: &Bodies,
    scenery: &Scenery,
    body: u32,
    [wall, part]: [u32; 2],
    from: Instant,
    horizon: f64,
) -> Option<Sighting<Touch>> {
    let (piece, travel) = (bodies.piece(body), scenery.travel(wall)?);
    let mut start = from.or_later(travel.since);
    let last = last_of_interest(piece, travel, start.since(piece.start));
    let element = scenery.element(wall, part);
    let (mut left, sway) = (MOST_SAMPLES, 1.01 * piece.radius + travel.furthest_shift());
    for _ in 0..MOST_LEGS {
        let gone = start.since(piece.start);
        if gone >= last || gone > horizon {
            return None;
        }
        let leg = travel.leg(start);
        let (length, path) = (leg.end.since(start), piece.path_from(start));
        // A wall that only shakes may take many legs to be reached.
        let way = element.nearest(path.position).distance - sway;
        let safe = time_to_cover(way, path.velocity.length(), path.acceleration.length());
        if safe > length {
            start = start.after(safe);
            continue;
        }
        let times = [smaller(length, last - gone), horizon - gone];
        let approach = Approach { bodies, scenery, body, wall, part, start, leg };
        match approach.search(times, &mut left) {
            Some(Sighting::Found(touch)) => {
                return Some(Sighting::Found(Touch { time: gone + touch.time, ..touch }));
            }
            Some(Sighting::NothingUntil(time, work)) => {
                return Some(Sighting::NothingUntil(gone + time, work));
            }
            None => start = leg.end,
        }
    }
    let gone = start.since(piece.start);
    (gone < last).then_some(Sighting::NothingUntil(gone, MOST_LEGS + MOST_SAMPLES - left))
}

/// A body and a part of a wall, from `start` to the end of a leg.
struct Approach<'a> {
    bodies: &'a Bodies,
    scenery: &'a Scenery,
    body: u32,
    wall: u32,
    part: u32,
    start: Instant,
    leg: Leg,
}

impl Approach<'_> {
    fn search(&self, [duration, horizon]: [f64; 2], left: &mut u32) -> Option<Sighting<Touch>> {
        let Self { bodies, scenery, body, wall, part, start, leg: Leg { pose, frame, .. } } = *self;
        let (path, radius) = (bodies.piece(body).path_from(start), bodies.piece(body).radius);
        let (built, place) = (&scenery.walls()[wall], pose.undo(path.position));
        let (element, depth) =
            (scenery.element(wall, part), || depth_in(&built.elements, place, radius));
        let speed = frame.speed_near(path.position, radius);
        let skin =
            wall_skin(bodies, body, &path, element.magnitude() + frame.pivot.magnitude(), speed);
        if frame.spin == 0.0 {
            let search = |path: &Parabola, gone: f64| {
                element_touch(
                    element,
                    path,
                    radius,
                    [duration - gone, horizon - gone],
                    &skin,
                    depth,
                )
            };
            let seen = Parabola { position: place, ..frame.view(&path) };
            let touch = scenery.first_stop([wall, part], &seen, radius, duration, &search);
            return touch.map(Sighting::Found);
        }
        let stops = |time: f64| {
            let travel = frame.view_travel(path.position, path.displacement(time), time);
            scenery.stops_unmoved(wall, part, pose.undo(path.position + travel), radius)
        };
        // Nothing slides far along a wall that turns, so only the next parts' joints matter.
        let count = built.elements.len();
        let beside = [count - 1, 1].map(|step| built.elements[(part as usize + step) % count]);
        let skin = Skin {
            graze: larger(skin.depth, depth_in(&beside, place, radius)) + JOINT_ROOM * radius,
            ..skin
        };
        let gap = TurningGap { element: element.posed(&pose), frame, path: &path, radius };
        gap.search([duration, horizon], &skin, left, &stops)
    }
}

/// When a wall has passed over a body. It may have been stopped since the crush.
#[inline(never)]
pub(super) fn clearance(
    bodies: &Bodies,
    scenery: &Scenery,
    passing: &Passing,
) -> Option<Sighting<f64>> {
    let (piece, built) = (bodies.piece(passing.body), &scenery.walls()[passing.wall]);
    let (travel, radius) = (scenery.travel(passing.wall), piece.radius);
    let mut time = travel.map_or(0.0, |it| larger(it.since.since(piece.start), 0.0));
    let last = travel.map_or(piece.duration, |it| last_of_interest(piece, it, time));
    let wall_speed = travel.map_or(0.0, |it| it.top_speed);
    for _ in 0..MOST_SAMPLES {
        let path = piece.path.advanced(time);
        let place = built.unmoved(path.position, piece.start.after(time));
        let side = if passing.is_solid && built.encloses(place) { -1.0 } else { 1.0 };
        let distances = built.elements.iter().map(|it| it.nearest(place).distance);
        let lack = (1.0 + PASSING) * radius - side * distances.fold(f64::INFINITY, smaller);
        if lack <= 0.0 {
            return Some(Sighting::Found(time));
        }
        let (speed, rate) = (wall_speed + path.velocity.length(), path.acceleration.length());
        time += time_to_cover(lack + PASSING * radius, speed, rate);
        if time >= last {
            return None;
        }
    }
    Some(Sighting::NothingUntil(time, MOST_SAMPLES))
}

/// Whether any moving wall may yet touch a body that stays as it is.
pub(crate) fn awaits_wall(bodies: &Bodies, scenery: &Scenery, body: u32) -> bool {
    let piece = bodies.piece(body);
    scenery.moving_walls().any(|(wall, travel)| {
        let passing = bodies.passings().over(body).iter().find(|it| it.wall == wall);
        let from = match passing.map(|passing| clearance(bodies, scenery, passing)) {
            None => piece.start,
            Some(None) => return false,
            Some(Some(Sighting::NothingUntil(..))) => return true,
            Some(Some(Sighting::Found(time))) => piece.start.after(time),
        };
        // An island sleeps only on parts that keep their distance, and those never come nearer.
        parts_in_reach(piece, &scenery.walls()[wall], travel).any(|part| {
            first_touch(bodies, scenery, body, [wall, part], from, f64::INFINITY).is_some()
        })
    })
}
