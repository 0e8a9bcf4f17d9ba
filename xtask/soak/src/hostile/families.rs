//! The layouts on a level floor. Each aims at one way in which events can pile up without end.

use std::f64::consts::TAU;

use masatsu::Vec2;

use super::stage::{RADIUS, ROOM, Stage};
use crate::ordinary::{if_room, rectangle, triangle};

pub type Family = (&'static str, fn(&mut Stage));

pub const ALL: &[Family] = &[
    ("scatter", scatter),
    ("cluster", cluster),
    ("rack", rack),
    ("chain", chain),
    ("train", train),
    ("jam", jam),
    ("channel", channel),
    ("wedge", wedge),
    ("squeeze", squeeze),
    ("ring", ring),
    ("stadium", stadium),
    ("dense", dense),
    ("zone-edge", zone_edge),
];

pub const X: Vec2 = Vec2::new(1.0, 0.0);
pub const Y: Vec2 = Vec2::new(0.0, 1.0);

/// A box, a ring, a star with sharp corners, or nothing.
fn any_arena(stage: &mut Stage) {
    match stage.random.count(0, 3) {
        0 => stage.add_box(ROOM * 1.2),
        1 => stage.add_circle(Vec2::ZERO, 1.5),
        2 => {
            let corners = stage.star(0.8, 3.0);
            stage.add_polygon(&corners);
        }
        _ => {}
    }
}

/// A radius among those that differ by up to `ratio`.
pub fn any_radius(stage: &mut Stage, ratio: f64) -> f64 {
    let between = stage.random.scale(1.0, ratio);
    RADIUS * stage.random.pick(&[1.0, between, between, between, ratio]) / ratio.sqrt()
}

/// Along +x: exactly, very nearly, or roughly.
fn along_x(stage: &mut Stage) -> Vec2 {
    let error = stage.random.pick(&[0.0, 0.0, 1e-9, 1e-4, 0.05, 0.5]);
    Vec2::from_angle(stage.random.between(-error, error)) * stage.speed()
}

/// What is left between things that fit: nothing, an overlap that counts as touching, or a hair.
pub fn play(stage: &mut Stage) -> f64 {
    RADIUS * stage.random.pick(&[0.0, 0.0, 0.0, -1e-6, 1e-9, 1e-6, 1e-4, 1e-2])
}

fn scatter(stage: &mut Stage) {
    any_arena(stage);
    let ratio = stage.random.pick(&[1.0, 5.0, 100.0]);
    for _ in 0..stage.random.count(2, 40) {
        let (radius, at) = (any_radius(stage, ratio), stage.random.point(ROOM));
        let velocity = stage.any_velocity();
        stage.add(radius, at, velocity);
    }
}

/// Bodies of any size, each touching an earlier one.
fn cluster(stage: &mut Stage) {
    any_arena(stage);
    let ratio = stage.random.pick(&[1.0, 5.0, 100.0]);
    let mut placed = vec![(Vec2::ZERO, 0.0)];
    for _ in 0..stage.random.count(3, 40) {
        let (neighbour, neighbour_radius) = stage.random.pick(&placed);
        let radius = any_radius(stage, ratio);
        let at = neighbour + stage.random.direction() * (radius + neighbour_radius);
        let is_moving = placed.len() == 1 || stage.random.chance(0.3);
        let velocity = if is_moving { stage.any_velocity() } else { Vec2::ZERO };
        let body = stage.body(radius, at, velocity);
        if if_room(stage.world.add_body(body)).is_some() {
            placed.push((at, radius));
        }
    }
}

/// A touching triangle, sometimes with its back to a wall.
fn rack(stage: &mut Stage) {
    let rows = stage.random.count(2, 7);
    if stage.random.chance(0.4) {
        stage.add_box(Vec2::new(RADIUS * (1.0 + (rows - 1) as f64 * 3f64.sqrt()), 1.0));
    } else {
        any_arena(stage);
    }
    let (radius, velocity) = (RADIUS * stage.random.pick(&[1.0, 1.0, 0.1, 2.0]), along_x(stage));
    stage.add(radius, X * -(radius + 1.5 * RADIUS), velocity);
    for at in triangle(rows, RADIUS) {
        stage.add(RADIUS, at, Vec2::ZERO);
    }
}

/// A row along x, centred on the origin. Returns half its length.
pub fn add_row(stage: &mut Stage, count: usize, mut velocity: impl FnMut(usize) -> Vec2) -> f64 {
    let gap = play(stage);
    let half = 0.5 * (count as f64 * (2.0 * RADIUS + gap) - gap);
    for place in 0..count {
        let x = RADIUS - half + place as f64 * (2.0 * RADIUS + gap);
        stage.add(RADIUS, X * x, velocity(place));
    }
    half
}

/// A row struck along its length, which collapses.
fn chain(stage: &mut Stage) {
    let count = stage.random.count(2, 30);
    let half = add_row(stage, count, |_| Vec2::ZERO);
    let velocity = along_x(stage);
    stage.add(RADIUS, X * -(half + 1.5 * RADIUS), velocity);
    if stage.random.chance(0.5) {
        stage.add_box(Vec2::new(half + 0.3, 0.5));
    }
}

/// A row that moves as one, with mixed friction, so that some push others.
fn train(stage: &mut Stage) {
    stage.friction_ratio = stage.random.pick(&[1.001, 2.0, 10.0]);
    let (count, velocity) = (stage.random.count(2, 12), along_x(stage));
    add_row(stage, count, |_| velocity);
    any_arena(stage);
}

/// A row that fills the space between two walls.
fn jam(stage: &mut Stage) {
    let (count, blow) = (stage.random.count(1, 10), along_x(stage));
    let struck = stage.random.count(0, count - 1);
    let half = add_row(stage, count, |place| if place == struck { blow } else { Vec2::ZERO });
    let half = Vec2::new(half + 0.5 * play(stage), stage.random.pick(&[RADIUS, 1.0]));
    stage.add_box(half);
}

/// A straight or circular channel as wide as its bodies.
fn channel(stage: &mut Stage) {
    let half_width = RADIUS + 0.5 * play(stage);
    let bend = stage.random.chance(0.4).then(|| stage.random.scale(0.1, 1.0));
    match bend {
        Some(radius) => {
            stage.add_circle(Vec2::ZERO, radius - half_width);
            stage.add_circle(Vec2::ZERO, radius + half_width);
        }
        None => stage.add_box(Vec2::new(2.0, half_width)),
    }
    for _ in 0..stage.random.count(1, 5) {
        let at = match bend {
            Some(radius) => stage.random.direction() * radius,
            None => X * stage.random.between(-1.0, 1.0),
        };
        let velocity = stage.any_velocity();
        stage.add(RADIUS, at, velocity);
    }
}

/// Bodies driven into a sharp corner at the origin, between straight walls or two that curve away.
fn wedge(stage: &mut Stage) {
    let half_angle = stage.random.scale(0.5, 45.0).to_radians();
    let fit = if stage.random.chance(0.25) {
        let radius = stage.random.scale(0.1, 10.0);
        stage.add_circle(Y * radius, radius);
        stage.add_circle(Y * -radius, radius);
        (RADIUS * (2.0 * radius + RADIUS)).sqrt()
    } else {
        let fit = RADIUS / half_angle.sin();
        let side = |angle: f64| Vec2::from_angle(angle) * (-2.0 * fit - 2.0);
        stage.add_polygon(&[side(half_angle), Vec2::ZERO, side(-half_angle)]);
        fit
    };
    let ratio = stage.random.pick(&[1.0, 1.0, 3.0]);
    for place in 0..stage.random.count(1, 5) {
        let back = fit + 0.2 * place as f64 + stage.random.pick(&[0.0, 0.01, 0.09]);
        let (radius, velocity) = (any_radius(stage, ratio), along_x(stage));
        stage.add(radius.min(RADIUS), X * -back, velocity);
    }
}

/// A heavy body pins light ones to a wall.
fn squeeze(stage: &mut Stage) {
    stage.add_box(ROOM * 1.5);
    stage.mass_ratio = 1.0;
    let size = RADIUS * stage.random.pick(&[1.0, 1.0, 4.0]);
    let (velocity, mass) = (along_x(stage), stage.random.pick(&[100.0, 1e3, 1e4]));
    let heavy = stage.body(size, X * 0.5, velocity).mass(mass);
    if_room(stage.world.add_body(heavy));
    let radius = size * stage.random.pick(&[1.0, 1.0, 0.3, 0.01]);
    let gap = stage.random.pick(&[0.0, 0.02]);
    for place in 0..stage.random.count(1, 4) {
        stage.add(
            radius,
            X * (1.5 - radius - gap - place as f64 * (2.0 * radius + gap)),
            Vec2::ZERO,
        );
    }
}

/// Bodies that follow the inside of a circle, an arc or a fine polygon.
fn ring(stage: &mut Stage) {
    let track = stage.random.scale(0.02, 1.5);
    match stage.random.count(0, 3) {
        0 => stage.add_arc(Vec2::ZERO, track + RADIUS, 330.0, 270.0),
        1 => {
            let sides = stage.random.count(8, 100);
            let reach = (track + RADIUS) / (0.5 * TAU / sides as f64).cos();
            let corner = |i| Vec2::from_angle((i as f64 + 0.5) * TAU / sides as f64) * reach;
            stage.add_polygon(&(0..sides).map(corner).collect::<Vec<_>>());
        }
        _ => stage.add_circle(Vec2::ZERO, track + RADIUS),
    }
    let spacing = 2.0 * (RADIUS / track).min(1.0).asin() * stage.random.pick(&[1.0, 1.0, 2.5]);
    let shared = stage.random.chance(0.5).then(|| along_x(stage));
    for place in 0..stage.random.count(1, 6) {
        let outward = Vec2::from_angle(place as f64 * spacing);
        let launch = shared.unwrap_or_else(|| along_x(stage));
        stage.add(RADIUS, outward * track, outward.perp() * launch.x + outward * launch.y);
    }
}

/// Bodies that run along a straight wall into the curve that joins it.
fn stadium(stage: &mut Stage) {
    let (half, bend) = (0.6, stage.random.pick(&[RADIUS, 1.01 * RADIUS, 0.1, 0.5]));
    stage.add_arc(X * half, bend, 270.0, 90.0);
    stage.add_arc(X * -half, bend, 90.0, 270.0);
    for y in [-bend, bend] {
        stage.add_polyline(&[Vec2::new(-half, y), Vec2::new(0.0, y), Vec2::new(half, y)]);
    }
    for _ in 0..stage.random.count(1, 4) {
        let at = Vec2::new(stage.random.between(-half, half), RADIUS - bend);
        let velocity = along_x(stage);
        stage.add(RADIUS, at, velocity);
    }
}

/// A box filled with a square or hexagonal lattice, up to an exact fit.
fn dense(stage: &mut Stage) {
    let (columns, rows) = (stage.random.count(2, 8), stage.random.count(2, 8));
    let pitch = 2.0 * RADIUS * stage.random.pick(&[1.0, 1.001, 1.06, 1.06, 1.2]);
    let (stagger, rise) = stage.random.pick(&[(0.0, 1.0), (0.5, 0.5 * 3f64.sqrt())]);
    let span = Vec2::new((columns - 1) as f64 + stagger, (rows - 1) as f64 * rise) * pitch;
    stage.add_box((span + Vec2::new(pitch, pitch)) * 0.5);
    let share_moving = stage.random.pick(&[0.1, 1.0]);
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let at = Vec2::new(column as f64 + stagger * (row % 2) as f64, row as f64 * rise) * pitch;
        let is_moving = row + column == 0 || stage.random.chance(share_moving);
        let velocity = if is_moving { stage.any_velocity() } else { Vec2::ZERO };
        stage.add(RADIUS, at - span * 0.5, velocity);
    }
}

/// Bodies on an edge that zones share, running along it or spun across it.
fn zone_edge(stage: &mut Stage) {
    any_arena(stage);
    stage.balls = stage.random.pick(&[0.0, 1.0, 1.0]);
    let half = Vec2::new(1.0, 0.5);
    let zones = [
        stage.polygon_zone(&rectangle(half).map(|corner| corner + Y * 0.5)),
        stage.polygon_zone(&rectangle(half).map(|corner| corner - Y * 0.5)),
        stage.circle_zone(Y * 0.3, 0.3),
    ];
    for zone in zones {
        if stage.random.chance(0.7) {
            if_room(stage.world.add_zone(zone));
        }
    }
    for _ in 0..stage.random.count(1, 4) {
        let at = X * stage.random.pick(&[-1.0, -0.7, -0.3, 0.0, 0.5]);
        let velocity = along_x(stage) * stage.random.pick(&[1.0, 1.0, 1e-6]);
        stage.add(RADIUS, at, velocity);
    }
}
