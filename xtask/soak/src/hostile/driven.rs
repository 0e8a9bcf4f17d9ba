//! The layouts in which something pulls or carries the bodies. All are walled in, so unless a
//! family says that it may never stop, it must come to rest.

use std::f64::consts::TAU;

use masatsu::{BodyId, SpeedTable, Surface, Terrain, Vec2, Zone};

use super::families::{Family, X, Y, add_row, any_radius};
use super::laws::REACH;
use super::stage::{RADIUS, Stage};
use crate::ordinary::{if_room, rectangle};

pub const ALL: &[Family] = &[
    ("heap", heap),
    ("steep", steep),
    ("frictionless", frictionless),
    ("valley", valley),
    ("funnel", funnel),
    ("bowl", bowl),
    ("bumps", bumps),
    ("syrup", syrup),
    ("tables", tables),
    ("belt-wall", belt_wall),
    ("belts", belts),
    ("pin", pin),
    ("force-wedge", force_wedge),
    ("stiff-row", stiff_row),
    ("patchwork", patchwork),
];

/// A box, a ring or a hopper, which all hold a circle of radius 0.5.
fn add_arena(stage: &mut Stage) {
    match stage.random.count(0, 3) {
        0 => stage.add_circle(Vec2::ZERO, 0.8),
        1 => stage.add_polygon(&[Y * -1.2, X + Y * 0.6, Y * 0.6 - X]),
        _ => stage.add_box(Vec2::new(0.5, 0.6)),
    }
}

/// An arena, and up to `most` bodies in it: scattered, or in columns on a lattice.
pub fn add_crowd(stage: &mut Stage, most: usize) {
    add_arena(stage);
    if stage.dress.is_crowded {
        return fill_arena(stage);
    }
    let (is_lattice, moving) = (stage.random.chance(0.3), stage.random.pick(&[0.0, 0.3, 1.0]));
    let ratio = if is_lattice { 1.0 } else { stage.random.pick(&[1.0, 1.0, 5.0]) };
    let most = stage.random.pick(&[1, 3, most, most]);
    for place in 0..stage.random.count(1, most) {
        let node = Vec2::new((place / 6) as f64 - 2.0, (place % 6) as f64 - 2.0) * (2.0 * RADIUS);
        let at = if is_lattice { node } else { stage.random.point(Vec2::new(0.33, 0.33)) };
        let velocity = if stage.random.chance(moving) { stage.any_velocity() } else { Vec2::ZERO };
        let radius = any_radius(stage, ratio);
        stage.add(radius, at, velocity);
    }
}

/// As many bodies as fit, on a lattice that they may stray from.
fn fill_arena(stage: &mut Stage) {
    let (play, moving) =
        (stage.random.pick(&[0.0, 1e-3, 0.1]), stage.random.pick(&[0.0, 0.3, 1.0]));
    let (pitch, least) = (2.0 * RADIUS * (1.0 + play), stage.random.pick(&[1.0, 1.0, 0.3]));
    let nodes =
        (0..81).map(|place| Vec2::new(f64::from(place / 9 - 4), f64::from(place % 9 - 4)) * pitch);
    for node in nodes.filter(|node| node.length() < 0.45) {
        let at = node + stage.random.point(Vec2::new(play, play) * RADIUS);
        let velocity = if stage.random.chance(moving) { stage.any_velocity() } else { Vec2::ZERO };
        let radius = RADIUS * stage.random.between(least, 1.0);
        stage.add(radius, at, velocity);
    }
}

pub fn tilt_anyhow(stage: &mut Stage) {
    let downhill = stage.heading() * stage.steepness();
    stage.tilt(downhill);
}

fn heap(stage: &mut Stage) {
    tilt_anyhow(stage);
    add_crowd(stage, 30);
}

/// All but a cliff, where next to no friction is left to end the bouncing.
fn steep(stage: &mut Stage) {
    let downhill = stage.heading() * stage.random.pick(&[0.9, 0.99, 0.999_999]);
    stage.may_never_stop |= downhill.length() > 0.995;
    stage.tilt(downhill);
    add_crowd(stage, 12);
}

fn frictionless(stage: &mut Stage) {
    stage.may_never_stop = true;
    stage.change_terrain(|_| Terrain::new(Surface::new(0.0).rolling_friction(0.0)));
    stage.random.pick(&[heap as fn(&mut Stage), valley, funnel, bowl, pin])(stage);
}

fn add_facet(stage: &mut Stage, corners: &[Vec2], slope: Vec2) {
    let zone = Zone::polygon(stage.points(corners)).slope(stage.slope(slope));
    if_room(stage.world.add_zone(zone));
}

/// Two slopes meet along x = 0, and may both fall along it.
fn valley(stage: &mut Stage) {
    let fall = stage.random.pick(&[0.0, 0.0, 1e-3, 0.1, 0.4]);
    let shared = stage.random.chance(0.5).then(|| stage.steepness());
    for side in [X, -X] {
        let corners = rectangle(Vec2::new(0.5 * REACH, REACH)).map(|at| at + side * (0.5 * REACH));
        let rise = shared.unwrap_or_else(|| stage.steepness());
        add_facet(stage, &corners, side * rise + Y * fall);
    }
    add_crowd(stage, 12);
}

/// Triangles that slope down to one point.
fn funnel(stage: &mut Stage) {
    let (sides, rise) = (stage.random.pick(&[3, 4, 4, 5, 8, 24]), stage.steepness());
    let toward = |turn: f64| Vec2::from_angle(turn * TAU / f64::from(sides));
    let corner = |index: i32| toward(f64::from(index % sides)) * (2.0 * REACH);
    for side in 0..sides {
        let corners = [Vec2::ZERO, corner(side), corner(side + 1)];
        add_facet(stage, &corners, toward(f64::from(side) + 0.5) * rise);
    }
    add_crowd(stage, 12);
}

/// A height map of a bowl, a trough, a saddle or a dome.
fn bowl(stage: &mut Stage) {
    let bend = stage.random.scale(0.02, 0.2);
    let (x, y) =
        stage.random.pick(&[(1.0, 1.0), (1.0, 1.0), (1.0, 0.0), (1.0, -1.0), (-1.0, -1.0)]);
    let heights = stage.heights(1.5, |_, at| bend * (x * at.x * at.x + y * at.y * at.y));
    stage.change_terrain(|floor| floor.heights(heights));
    add_crowd(stage, 20);
}

/// A rough height map. The rim of a small one is a step that costs nothing to climb.
fn bumps(stage: &mut Stage) {
    let reach = stage.random.pick(&[0.3, 1.5]);
    stage.may_never_stop |= reach < 1.0;
    let heights = stage.bumps(reach);
    stage.change_terrain(|floor| floor.heights(heights));
    add_crowd(stage, 8);
}

/// Heavy drag, with friction or without.
fn syrup(stage: &mut Stage) {
    let drag = stage.random.scale(1.0, 1e3);
    if stage.random.chance(0.4) {
        let ice = Surface::new(0.0).rolling_friction(0.0).spin_friction(0.1);
        stage.change_terrain(|_| Terrain::new(ice));
    }
    stage.change_floor(|floor| floor.drag(drag));
    if stage.random.chance(0.7) {
        tilt_anyhow(stage);
    }
    add_crowd(stage, 10);
}

/// Steep tables, some of which give no friction at no speed.
fn tables(stage: &mut Stage) {
    let (mut sliding, rolling) = (stage.table(0.03), stage.table(0.01));
    if stage.random.chance(0.2) {
        stage.may_never_stop = true;
        let top = [stage.random.scale(1e-4, 1.0) * stage.scale(), 0.5];
        sliding = SpeedTable::new([[0.0, 0.0], top]).expect("a sorted table");
    }
    stage.change_floor(|floor| floor.static_friction(None));
    stage.change_terrain(|floor| floor.friction_table(sliding).rolling_friction_table(rolling));
    if stage.random.chance(0.7) {
        tilt_anyhow(stage);
    }
    add_crowd(stage, 10);
}

/// The whole floor is a belt. Only a lone body that loses speed at each bounce must come to rest.
fn belt_wall(stage: &mut Stage) {
    let local = stage.heading() * stage.random.scale(0.01, 3.0);
    let velocity = stage.vector(local);
    stage.change_floor(|floor| floor.velocity(velocity));
    add_crowd(stage, 12);
    stage.may_never_stop |=
        stage.world.body_count() > 1 || stage.world.bodies().any(|body| body.restitution() > 0.8);
}

/// Two belts that meet along y = 0 and run into each other, or four that run into one point.
fn belts(stage: &mut Stage) {
    stage.may_never_stop = true;
    let speed = stage.random.scale(0.01, 3.0);
    let sides: &[Vec2] = if stage.random.chance(0.6) { &[Y, -Y] } else { &[Y, -Y, X, -X] };
    for &side in sides {
        let (out, across) = (side * REACH, side.perp() * REACH);
        let corners = match sides.len() {
            2 => vec![across, across + out, out - across, -across],
            _ => vec![Vec2::ZERO, out + across, out - across],
        };
        let aside = side.perp() * stage.random.pick(&[0.0, 0.0, 0.5, -2.0]);
        let velocity = stage.vector((aside - side) * speed);
        if_room(stage.world.add_zone(Zone::polygon(stage.points(&corners)).velocity(velocity)));
    }
    add_crowd(stage, 8);
}

fn push_bodies(stage: &mut Stage, mut heading: impl FnMut(&mut Stage) -> Vec2) {
    let bodies: Vec<(BodyId, f64)> = stage.world.bodies().map(|it| (it.id(), it.mass())).collect();
    for (place, (body, mass)) in bodies.into_iter().enumerate() {
        if place == 0 || stage.random.chance(0.6) {
            let heading = heading(stage);
            let force = stage.force(heading, mass);
            stage.world.set_force(body, force).expect("a valid force");
        }
    }
}

/// Forces pin bodies to the walls and to each other.
fn pin(stage: &mut Stage) {
    add_crowd(stage, 10);
    push_bodies(stage, |stage| stage.heading());
}

/// Forces drive bodies into a sharp corner.
fn force_wedge(stage: &mut Stage) {
    let half_angle = stage.random.scale(1.0, 45.0).to_radians();
    let fit = RADIUS / half_angle.sin();
    let side = |angle: f64| Vec2::from_angle(angle).perp() * (2.0 * fit + 2.0);
    stage.add_polygon(&[side(half_angle), Vec2::ZERO, side(-half_angle)]);
    for place in 0..stage.random.count(1, 5) {
        let back = fit + 0.2 * place as f64 + stage.random.pick(&[0.0, 0.01, 0.09]);
        let radius = any_radius(stage, 3.0).min(RADIUS);
        stage.add(radius, Y * back, Vec2::ZERO);
    }
    push_bodies(stage, |stage| stage.heading());
}

/// A force on the end of a row of discs, at or near what their static friction holds.
fn stiff_row(stage: &mut Stage) {
    stage.balls = stage.random.pick(&[0.0, 0.0, 0.3]);
    let holding = stage.world.floor().get_friction() * stage.random.pick(&[1.0, 1.2, 3.0]);
    stage.change_floor(|floor| floor.static_friction(holding));
    let count = stage.random.count(2, 15);
    let half = add_row(stage, count, |_| Vec2::ZERO);
    let room = stage.random.pick(&[0.0, 0.01, 0.5]);
    stage.add_box(Vec2::new(half + room, 0.5));
    // The box does not fit round a row with a play below none, so a ring takes its place.
    stage.add_circle(Vec2::ZERO, 1.5);
    let weight: f64 = stage.world.bodies().map(|it| it.mass() * it.friction_scale()).sum();
    let share = stage.random.pick(&[0.5, 1.0 - 1e-6, 1.0, 1.0 + 1e-6, 1.01, 2.0]);
    let force = stage.slope(X) * (share * holding * weight * stage.world.gravity());
    let first = stage.world.bodies().next().expect("a row has bodies").id();
    stage.world.set_force(first, force).expect("a valid force");
}

/// Square tiles, each with laws of its own.
fn patchwork(stage: &mut Stage) {
    stage.may_never_stop = true;
    let tile = rectangle(Vec2::new(0.15, 0.15));
    for place in 0..16 {
        let middle = Vec2::new(f64::from(place % 4) - 1.5, f64::from(place / 4) - 1.5) * 0.3;
        let zone = Zone::polygon(stage.points(&tile.map(|corner| middle + corner)));
        let zone = stage.with_any_laws(zone);
        if_room(stage.world.add_zone(zone));
    }
    add_crowd(stage, 8);
}
