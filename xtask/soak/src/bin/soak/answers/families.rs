//! The layouts on a level floor, each of which leads to lasting contact.

use masatsu_reference::{Body, Kind, Outline, WallShape, Zone, vector};

use super::stage::Stage;

/// A family's name, and what lays it out.
pub type Family = (&'static str, fn(&mut Stage));

pub const ALL: &[Family] = &[
    ("straight-push", straight_push),
    ("angled-push", angled_push),
    ("spin-on-wall", spin_on_wall),
    ("wall-end", wall_end),
    ("corner", corner),
    ("wedge", wedge),
    ("ring", ring),
    ("stadium", stadium),
    ("arc-end", arc_end),
    ("peg", peg),
    ("zone", zone),
    ("seam", seam),
    ("hole", hole),
    ("lean", lean),
    ("tie", tie),
];

fn straight_push(stage: &mut Stage) {
    let count = stage.random.count(2, 4);
    let front = stage.add_row(count, true);
    if stage.random.chance(0.3) {
        let x = front + stage.value(0.0, 0.3, 0.1);
        stage.add_polyline(&[vector(x, -2.0), vector(x, 2.0)]);
    }
}

fn angled_push(stage: &mut Stage) {
    let count = stage.random.count(2, 4);
    stage.add_row(count, false);
}

/// Along a wall with joints in it, and perhaps into another body.
fn spin_on_wall(stage: &mut Stage) {
    let ball = stage.add_grinding_ball();
    let joint = stage.value(0.1, 0.5, 0.1);
    stage.add_polyline(&[-1.0, joint, 2.0 * joint, 8.0].map(|x| vector(x, 0.0)));
    if stage.random.chance(0.6) {
        let mut body = stage.body();
        let x = ball.radius + body.radius + stage.value(0.0, 0.2, 0.05);
        body.position = vector(x, body.radius);
        stage.scene.bodies.push(body);
    }
}

/// The wall stops or bends away, perhaps at a pocket.
fn wall_end(stage: &mut Stage) {
    stage.add_grinding_ball();
    let end = vector(stage.value(0.05, 0.5, 0.05), 0.0);
    let mut points = vec![vector(-1.0, 0.0), end];
    if stage.random.chance(0.5) {
        points.push(end + vector(stage.value(0.0, 1.0, 0.25), -0.5));
    }
    if stage.random.chance(0.5) {
        points.reverse();
    }
    stage.add_polyline(&points);
    if stage.random.chance(0.3) {
        stage.add_hole(end + vector(0.3, -0.1));
    }
}

/// Spin carries a ball along one wall and into the next, or a row is pushed in.
fn corner(stage: &mut Stage) {
    if stage.random.chance(0.5) {
        let ball = stage.add_grinding_ball();
        let corner = vector(ball.radius + stage.value(0.05, 0.4, 0.05), 0.0);
        let lean = stage.value(-1.0, 2.0, 1.0);
        stage.add_polyline(&[vector(-2.0, 0.0), corner, corner + vector(lean, 2.0)]);
    } else {
        let front = stage.add_any_row();
        let tip = vector(front + stage.value(0.1, 0.4, 0.1), stage.value(-0.2, 0.2, 0.1));
        stage.add_polyline(&[tip + vector(-2.0, 2.0), tip, tip + vector(-2.0, -2.0)]);
    }
}

fn wedge(stage: &mut Stage) {
    let front = stage.add_any_row();
    let (slope, half_width) = (stage.value(0.2, 0.6, 0.1), stage.value(0.1, 0.3, 0.05));
    let tip = vector(front + half_width / slope, stage.value(-0.05, 0.05, 0.05));
    let [left, right] = [slope, -slope].map(|rise| tip + vector(-1.0, rise) * 3.0);
    stage.add_polyline(&[left, tip, right]);
}

fn ring(stage: &mut Stage) {
    let radius = stage.value(0.5, 1.25, 0.25);
    stage.add_riders(radius, 0.0);
    stage.add_wall(WallShape::Circle { center: vector(0.0, radius), radius });
}

fn stadium(stage: &mut Stage) {
    let (radius, length) = (stage.value(0.25, 1.0, 0.25), stage.value(0.2, 0.6, 0.2));
    let run_up = stage.value(0.0, length, 0.1);
    stage.add_riders(radius, run_up);
    for y in [0.0, 2.0 * radius] {
        stage.add_polyline(&[vector(-length, y), vector(0.0, y)]);
    }
    for (x, degrees) in [(0.0, [270.0, 90.0]), (-length, [90.0, 270.0])] {
        stage.add_wall(WallShape::Arc { center: vector(x, radius), radius, degrees });
    }
}

/// Off the end of an arc: round its inside, or held by spin on its outside.
fn arc_end(stage: &mut Stage) {
    let radius = stage.value(0.5, 1.0, 0.25);
    if stage.random.chance(0.6) {
        stage.add_riders(radius, 0.0);
        let degrees = [stage.value(210.0, 270.0, 30.0), stage.value(300.0, 420.0, 30.0) % 360.0];
        stage.add_wall(WallShape::Arc { center: vector(0.0, radius), radius, degrees });
    } else {
        stage.add_grinding_ball();
        let degrees = [stage.value(60.0, 85.0, 5.0), 180.0];
        stage.add_wall(WallShape::Arc { center: vector(0.0, -radius), radius, degrees });
    }
}

/// Spin holds a ball on a peg, or a row is pushed past one.
fn peg(stage: &mut Stage) {
    let radius = stage.value(0.05, 0.4, 0.05);
    let center = if stage.random.chance(0.5) {
        stage.add_grinding_ball();
        stage.scene.bodies[0].velocity = vector(stage.value(0.0, 0.2, 0.05), 0.0);
        vector(0.0, -radius)
    } else {
        let x = stage.add_any_row() + radius + stage.value(0.0, 0.2, 0.05);
        vector(x, stage.value(-0.25, 0.25, 0.05))
    };
    stage.add_wall(WallShape::Circle { center, radius });
}

/// A row is pushed over one or two zones, which may overlap.
fn zone(stage: &mut Stage) {
    let front = stage.add_any_row();
    for _ in 0..stage.random.count(1, 2) {
        let (x, size) = (front + stage.value(-0.2, 0.2, 0.05), stage.value(0.2, 0.6, 0.1));
        let outline = if stage.random.chance(0.5) {
            Outline::Circle { center: vector(x + size, stage.value(-0.1, 0.1, 0.1)), radius: size }
        } else {
            let skew = stage.value(-1.0, 1.0, 1.0);
            let corners = [(-skew, -1.0), (size - skew, -1.0), (size + skew, 1.0), (skew, 1.0)];
            Outline::Polygon { points: corners.map(|(along, y)| vector(x + along, y)).to_vec() }
        };
        stage.add_zone(outline);
    }
}

/// A straight row is pushed along the seam of four tiles of one surface.
fn seam(stage: &mut Stage) {
    let count = stage.random.count(2, 3);
    let start = stage.add_row(count, true) + stage.value(-0.3, 0.1, 0.1);
    let joint = start + stage.value(0.2, 0.5, 0.1);
    let tile = |from: f64, to: f64, y: f64| Outline::Polygon {
        points: vec![vector(from, 0.0), vector(to, 0.0), vector(to, y), vector(from, y)],
    };
    stage.add_zone(tile(start, joint, 1.0));
    for outline in [tile(start, joint, -1.0), tile(joint, 4.0, 1.0), tile(joint, 4.0, -1.0)] {
        let like_the_first = Zone { outline, ..stage.scene.zones[0].clone() };
        stage.scene.zones.push(like_the_first);
    }
}

/// The front of a row is pushed into a hole, or over it.
fn hole(stage: &mut Stage) {
    let x = stage.add_any_row() + stage.value(0.15, 0.35, 0.05);
    let ahead = stage.scene.bodies.last().expect("a row has bodies").position.y;
    let y = ahead + stage.value(-0.05, 0.05, 0.05);
    stage.add_hole(vector(x, y));
}

/// Like discs, which press only because those behind head more to the side.
fn lean(stage: &mut Stage) {
    let disc = Body { kind: Kind::Disc, friction_scale: 1.0, ..stage.body() };
    let (forward, sideways) = (stage.value(0.4, 1.0, 0.2), stage.value(0.3, 0.8, 0.1));
    let shear = stage.value(0.01, 0.04, 0.01);
    let closing = if stage.random.chance(0.7) { 0.0 } else { stage.value(0.005, 0.02, 0.005) };
    for place in (0..stage.random.count(2, 4)).map(|place| place as f64) {
        let position = vector(2.0 * disc.radius * place, 0.0);
        let velocity = vector(forward - closing * place, sideways - shear * place);
        stage.scene.bodies.push(Body { position, velocity, ..disc });
    }
}

/// A striker meets two things at one instant, or meets one that touches two.
fn tie(stage: &mut Stage) {
    // The order of grip's impulses within a tie is not defined.
    stage.has_grip = false;
    let count = stage.random.count(1, 2);
    stage.add_row(count, true);
    let front = *stage.scene.bodies.last().expect("a row has bodies");
    let run_up =
        if count == 2 && stage.random.chance(0.5) { 0.0 } else { stage.value(0.05, 0.2, 0.05) };
    let meeting = front.position + vector(run_up, 0.0);
    let (x, y) = stage.random.pick(&[(0.8, 0.6), (0.6, 0.8)]);
    let normals = [vector(x, y), vector(x, -y)];
    if stage.random.chance(0.25) {
        let tip = meeting + vector(front.radius / x, 0.0);
        stage.add_polyline(&[tip + normals[0].left() * 2.0, tip, tip - normals[1].left() * 2.0]);
        return;
    }
    let mut twin = Body { friction_scale: stage.value(1.0, 2.0, 0.25), ..stage.body() };
    for normal in normals {
        let position = meeting + normal * (front.radius + twin.radius);
        stage.scene.bodies.push(Body { position, ..twin });
        if stage.random.chance(0.3) {
            twin.mass = stage.value(0.25, 4.0, 0.25);
        }
    }
}
