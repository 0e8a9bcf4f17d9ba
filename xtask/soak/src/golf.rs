//! Putts on such holes as a game of mini golf would have.

use masatsu::{Body, Heights, Hole, Launch, Surface, Terrain, Vec2, Wall, World, Zone};

use crate::ordinary::{if_room, rectangle};
use crate::{Random, Trial};

const RADIUS: f64 = 0.0213;
/// Half the length and half the width of the course.
const COURSE: Vec2 = Vec2::new(2.5, 0.75);
/// A belt, or a ramp that can be entered from the side, may keep a ball going for ever.
const PATIENCE: f64 = 30.0;

/// A putt on a walled course: a green, with ramps, with belts or with both, and perhaps other balls.
pub fn golf_shot(random: &mut Random) -> Trial {
    let (family, has_ramps, has_belts) = random.pick(&[
        ("green", false, false),
        ("ramps", true, false),
        ("belts", false, true),
        ("course", true, true),
    ]);
    let mut world = World::new(Surface::default()).expect("a valid floor");
    world.set_terrain(green(random)).expect("a valid green");
    if_room(world.add_wall(Wall::polygon(rectangle(COURSE)).restitution(random.between(0.5, 0.9))));
    let mut zones = Vec::new();
    if random.chance(0.3) {
        let sand = Zone::circle(random.point(COURSE), random.between(0.1, 0.5));
        zones.push(sand.friction(0.6).rolling_friction(0.3).drag(random.between(0.0, 3.0)));
    }
    if has_ramps {
        zones.extend(ramps(random));
    }
    for _ in 0..if has_belts { random.count(1, 2) } else { 0 } {
        let (middle, half) = (random.point(COURSE), Vec2::new(random.between(0.1, 0.6), 0.6));
        let (square, any) = (random.pick(&rectangle(COURSE)), random.direction());
        let heading = random.pick(&[Vec2::new(square.x, 0.0), Vec2::new(0.0, square.y), any]);
        let belt = Zone::polygon(rectangle(half).map(|corner| middle + corner));
        zones.push(belt.velocity(heading.normalize_or_zero() * random.between(0.2, 1.5)));
    }
    for zone in zones {
        if_room(world.add_zone(zone));
    }

    let inside = COURSE - Vec2::new(RADIUS, RADIUS);
    let ball = |at: Vec2| Body::ball(RADIUS).at(at).mass(0.046).restitution(0.8).grip(0.1);
    let putted = world.add_body(ball(random.point(inside))).expect("the course is empty");
    let velocity = random.direction() * random.between(0.3, 5.0);
    let spin = velocity.perp() * (random.pick(&[0.0, 0.0, 0.3, 1.0]) / RADIUS);
    let launch = Launch::new(velocity).with_spin([spin.x, spin.y, 0.0]);
    world.launch(putted, launch).expect("a valid launch");
    for _ in 0..random.pick(&[0, 0, 1, 3]) {
        if_room(world.add_body(ball(random.point(inside))));
    }
    for _ in 0..random.count(0, 4) {
        if_room(world.add_wall(obstacle(random)));
    }
    if_room(world.add_hole(Hole::new(random.point(inside), 0.054).max_speed(1.6)));
    let until = (has_ramps || has_belts).then_some(PATIENCE);
    Trial { family, world, edits: Vec::new(), until, may_pile: true }
}

/// Level, tilted or rolling, and in places too steep for a ball to stay.
fn green(random: &mut Random) -> Terrain {
    let turf = Surface::new(random.between(0.2, 0.5))
        .rolling_friction(random.between(0.04, 0.1))
        .rolling_friction_while_sliding(random.chance(0.8));
    let tilt = random.direction() * random.pick(&[0.0, 0.02, 0.05, 0.15]);
    if random.chance(0.4) {
        return Terrain::new(turf.slope(tilt));
    }
    let (cell, roughness) = (random.pick(&[0.25, 0.5, 1.0]), random.scale(0.005, 0.08));
    let half = Vec2::new(3.0, 1.0);
    let [columns, rows] = half.to_array().map(|half| 0..=(2.0 * half / cell) as u32);
    let mut node = |x: u32, y: u32| {
        cell * (tilt.dot(Vec2::new(x.into(), y.into())) + random.between(-roughness, roughness))
    };
    let rows = rows.map(|y| columns.clone().map(|x| node(x, y)).collect::<Vec<_>>());
    Terrain::new(turf).heights(Heights::new(-half, half, rows).expect("a gentle green"))
}

/// One ramp, a hump or a dip, across all the course or half of it.
fn ramps(random: &mut Random) -> Vec<Zone> {
    let (middle, length) = (random.between(-1.5, 1.5), random.between(0.2, 0.8));
    let (rise, near) = (random.between(-0.4, 0.4), random.pick(&[-1.0, -1.0, 0.0]));
    let side = |way: f64| {
        let far = middle + way * length;
        Zone::polygon([[middle, near], [far, near], [far, 1.0], [middle, 1.0]])
            .slope([way * rise, 0.0])
    };
    [1.0, -1.0].into_iter().take(random.count(1, 2)).map(side).collect()
}

fn obstacle(random: &mut Random) -> Wall {
    let (at, from) = (random.point(COURSE), random.between(0.0, 180.0));
    match random.count(0, 2) {
        0 => Wall::circle(at, random.between(0.02, 0.15)),
        1 => Wall::arc(at, random.between(0.2, 0.7), from, from + random.between(45.0, 179.0)),
        _ => Wall::segment(at, at + random.direction() * random.between(0.2, 1.0)),
    }
    .restitution(random.between(0.5, 0.9))
}
