//! The layouts with walls that slide and turn.

use std::f64::consts::{PI, TAU};

use masatsu::{BodyId, BodyKind, Vec2, Wall, WallId, WallMotion};

use super::driven::{add_crowd, tilt_anyhow};
use super::families::{Family, X, Y, add_row, any_radius, play};
use super::machines::{self, any_corners, any_gate};
use super::stage::{RADIUS, Stage};
use super::{driven, families};
use crate::Edit;
use crate::ordinary::{rectangle, triangle};

pub const ALL: &[Family] = &[
    ("piston", piston),
    ("bulldozer", bulldozer),
    ("windmill", windmill),
    ("drum", drum),
    ("cam", cam),
    ("shaker", shaker),
    ("scissors", scissors),
    ("closing-wedge", closing_wedge),
    ("press-one", |stage| press(stage, add_one)),
    ("press-row", |stage| press(stage, add_short_row)),
    ("press-pile", |stage| press(stage, add_heap)),
    ("sweeper", sweeper),
    ("flipper", flipper),
    ("stir", stir),
];

impl Stage<'_> {
    /// A wall's speed, at which it gets somewhere within a scene.
    fn pace(&mut self) -> f64 {
        let any = self.random.scale(0.1, 5.0);
        self.random.pick(&[any, any, any, 1.0, 0.02, 20.0])
    }

    fn sliding(&self, velocity: Vec2) -> WallMotion {
        WallMotion::new().velocity(self.vector(velocity))
    }

    /// About a pivot, either way.
    fn turning(&mut self, pivot: Vec2) -> WallMotion {
        let spin = 2.0 * self.pace() * self.random.pick(&[1.0, -1.0]);
        WallMotion::new().pivot(self.point(pivot)).spin(spin)
    }

    /// One that stays near where it starts.
    fn any_motion(&mut self) -> WallMotion {
        let (pivot, pace) = (self.random.point(Vec2::new(0.4, 0.4)), self.pace());
        let (turning, velocity) = (self.turning(pivot), self.random.direction() * pace);
        let leg = self.random.scale(0.03, 1.5) / pace;
        match self.random.count(0, 4) {
            0 | 1 => self.sliding(velocity).reverse_every(leg),
            2 => turning,
            3 => turning.reverse_every(leg),
            _ => turning.velocity(self.vector(velocity)).reverse_every(leg),
        }
    }

    /// A face through `middle` that looks along +x: flat, jointed, hollow, pointed, thick or round.
    fn any_face(&mut self, middle: Vec2, half: f64) -> Wall {
        let bent = |depth: f64| [Y * half + X * depth, Vec2::ZERO, X * depth - Y * half];
        let placed = |stage: &Self, points: &[Vec2]| {
            stage.points(&points.iter().map(|&at| middle + at).collect::<Vec<_>>())
        };
        match self.random.count(0, 7) {
            0 => Wall::polyline(placed(self, &bent(0.0))),
            1 => Wall::polyline(placed(self, &bent(0.2 * half).map(|at| at - X * (0.2 * half)))),
            2 => Wall::polyline(placed(self, &bent(-0.5 * half))),
            3 => {
                let depth = self.random.scale(0.005, 0.2);
                let corners = rectangle(Vec2::new(depth, half)).map(|at| at - X * depth);
                Wall::polygon(placed(self, &corners))
            }
            4 => Wall::circle(self.point(middle - X * half), half * self.scale()),
            _ => Wall::polyline(placed(self, &[Y * half, Y * -half])),
        }
    }

    /// Up to `most` bodies within `half` each way of `middle`.
    fn scatter(&mut self, most: usize, middle: Vec2, half: Vec2) {
        let (ratio, moving) = (self.random.pick(&[1.0, 1.0, 5.0]), self.random.pick(&[0.0, 0.5]));
        let most = self.random.pick(&[1, 3, most, most]);
        for _ in 0..self.random.count(1, most) {
            let (radius, at) = (any_radius(self, ratio), middle + self.random.point(half));
            let velocity =
                if self.random.chance(moving) { self.any_velocity() } else { Vec2::ZERO };
            self.add(radius, at, velocity);
        }
    }
}

/// Each of these adds bodies round the origin, and gives how far they reach either way along x.
fn add_one(stage: &mut Stage) -> f64 {
    let velocity = stage.any_velocity() * stage.random.pick(&[0.0, 0.0, 0.1]);
    stage.add(RADIUS, Vec2::ZERO, velocity);
    RADIUS
}

fn add_short_row(stage: &mut Stage) -> f64 {
    let count = stage.random.pick(&[2, 2, 3, 5, 14]);
    add_row(stage, count, |_| Vec2::ZERO)
}

fn add_heap(stage: &mut Stage) -> f64 {
    if stage.random.chance(0.5) {
        stage.scatter(25, Vec2::ZERO, Vec2::new(0.25, 0.25));
        return 0.37;
    }
    let (rows, way) = (stage.random.count(2, 6), stage.random.pick(&[1.0, -1.0]));
    let half = 0.5 * RADIUS * (rows - 1) as f64 * 3f64.sqrt();
    for at in triangle(rows, RADIUS) {
        stage.add(RADIUS, (at - X * half) * way, Vec2::ZERO);
    }
    half + RADIUS
}

/// What lies between a wall and a body at the start: a fit, or a run-up.
fn run_up(stage: &mut Stage) -> f64 {
    if stage.random.chance(0.4) { play(stage) } else { stage.random.scale(0.005, 0.2) }
}

/// In a cylinder, with a stroke that may leave room, none, or go through the far end.
fn piston(stage: &mut Stage) {
    let bore = stage.random.pick(&[RADIUS, 1.5 * RADIUS, 2.0 * RADIUS, 0.3]);
    stage.add_box(Vec2::new(0.5, bore));
    let (pace, stroke) = (stage.pace(), stage.random.pick(&[0.2, 0.5, 0.7, 0.8, 0.9, 1.2]));
    let head = Wall::polyline(stage.points(&[Y * bore - X * 0.4, Y * -bore - X * 0.4]));
    stage.add_wall(head.motion(stage.sliding(X * pace).reverse_every(stroke / pace)));
    stage.scatter(20, X * 0.05, Vec2::new(0.4, bore - RADIUS));
}

fn bulldozer(stage: &mut Stage) {
    let load = stage.random.pick(&[add_one as fn(&mut Stage) -> f64, add_short_row, add_heap]);
    let behind = load(stage) + run_up(stage);
    let (half, heading) = (stage.random.pick(&[0.03, 0.3, 1.0]), stage.heading().perp());
    let (blade, pace) = (stage.any_face(X * -behind, half), stage.pace());
    let leg = stage.random.chance(0.3).then(|| stage.random.scale(0.1, 1.0));
    stage.add_wall(blade.motion(stage.sliding(heading * pace).reverse_every(leg)));
}

/// Blades in the open, or in a ring or a box that their tips clear by little or much.
fn windmill(stage: &mut Stage) {
    let (blades, motion) = (stage.random.count(1, 4), stage.turning(Vec2::ZERO));
    let (hub, is_thick) = (stage.random.pick(&[0.0, 0.0, 0.1]), stage.random.chance(0.3));
    for blade in 0..blades {
        let out = Vec2::from_angle(TAU * blade as f64 / blades as f64);
        let (root, tip, side) = (out * hub, out * 0.4, out.perp() * 0.02);
        let wall = match is_thick {
            true => {
                Wall::polygon(stage.points(&[root - side, tip - side, tip + side, root + side]))
            }
            false => Wall::polyline(stage.points(&[root, tip])),
        };
        stage.add_wall(wall.motion(motion));
    }
    let room = 0.4 + RADIUS * stage.random.pick(&[0.0, 0.5, 1.0, 1.99, 2.0, 4.0]);
    match stage.random.count(0, 2) {
        0 => stage.add_circle(Vec2::ZERO, room),
        1 => stage.add_box(Vec2::new(room, room)),
        _ => {}
    }
    stage.scatter(15, Vec2::ZERO, Vec2::new(0.3, 0.3));
}

/// Bodies inside a ring, a cup or a polygon that turns, about its middle or not.
fn drum(stage: &mut Stage) {
    let pivot = X * stage.random.pick(&[0.0, 0.0, 1e-6, 0.1]);
    let (motion, sides) = (stage.turning(pivot), stage.random.pick(&[3, 4, 6, 24]));
    let corner = |index: i32| Vec2::from_angle(TAU * f64::from(index) / f64::from(sides)) * 0.5;
    let (center, radius) = (stage.point(Vec2::ZERO), 0.4 * stage.scale());
    let wall = match stage.random.count(0, 4) {
        0 => Wall::circle(center, radius),
        1 => Wall::arc(center, radius, 0.0, 300.0),
        2 => {
            let corners = stage.star(0.3, 0.6);
            Wall::polygon(stage.points(&corners))
        }
        _ => Wall::polygon(stage.points(&(0..sides).map(corner).collect::<Vec<_>>())),
    };
    stage.add_wall(wall.motion(motion));
    if stage.random.chance(0.5) {
        tilt_anyhow(stage);
    }
    stage.scatter(15, Vec2::ZERO, Vec2::new(0.22, 0.22));
}

/// Followers that a slope holds on it, in a guide or loose in a box.
fn cam(stage: &mut Stage) {
    let corners = stage.star(0.1, 0.2);
    let wall = match stage.random.chance(0.6) {
        true => Wall::circle(stage.point(Y * -0.05), 0.15 * stage.scale()),
        false => Wall::polygon(stage.points(&corners)),
    };
    let motion = stage.turning(Vec2::ZERO);
    stage.add_wall(wall.motion(motion));
    let half = stage.random.pick(&[RADIUS, 1.01 * RADIUS, 0.25]);
    stage.add_box(Vec2::new(half, 0.8));
    let steepness = stage.steepness();
    stage.tilt(Y * -steepness);
    for place in 0..stage.random.count(1, 5) {
        stage.add(RADIUS, Y * (0.25 + 2.0 * RADIUS * place as f64), Vec2::ZERO);
    }
}

/// A whole box moves, with a row that fits it or a loose crowd.
fn shaker(stage: &mut Stage) {
    let half = if stage.random.chance(0.5) {
        let length = add_short_row(stage) + run_up(stage);
        Vec2::new(length, RADIUS + run_up(stage))
    } else {
        Vec2::new(add_heap(stage), 0.37)
    };
    let (pace, leg) = (stage.pace(), stage.random.scale(0.02, 1.0));
    let (along, any) = (stage.sliding(X * pace).reverse_every(leg), stage.any_motion());
    let motion = stage.random.pick(&[along, any]);
    stage.add_wall(Wall::polygon(stage.points(&rectangle(half))).motion(motion));
}

/// Two blades on one pivot, of which one or both close.
fn scissors(stage: &mut Stage) {
    let (length, pace) = (stage.random.pick(&[0.5, 2.0, 20.0]), stage.pace());
    let (pivot, angle) = (X * (-0.7 * length), (0.2 / length).min(0.5 * PI));
    let leg = stage.random.chance(0.5).then_some(2.5 * angle * length / pace);
    for (side, is_moving) in [(1.0, true), (-1.0, stage.random.chance(0.5))] {
        let tip = pivot + Vec2::from_angle(side * angle) * length;
        let motion = WallMotion::new().pivot(stage.point(pivot)).spin(-side * pace / length);
        let blade = Wall::polyline(stage.points(&[pivot, tip]));
        stage.add_wall(blade.motion(is_moving.then_some(motion.reverse_every(leg))));
    }
    stage.scatter(5, Vec2::ZERO, Vec2::new(0.1, 0.02));
}

/// At any angle, and often near that at which squirting gives way to a crush.
fn closing_wedge(stage: &mut Stage) {
    let (any, near) = (stage.random.scale(1e-5, 1.2), stage.random.scale(0.005, 0.03));
    let toward = Vec2::from_angle(stage.random.pick(&[any, any, near, 0.01]));
    let half = stage.random.pick(&[0.2, 3.0]);
    let [ahead, behind] = [(); 2].map(|()| RADIUS + run_up(stage));
    add_one(stage);
    stage.add_polyline(&[half, -half].map(|along| toward * ahead + toward.perp() * along));
    let (jaw, pace) = (stage.points(&[half, -half].map(|y| Y * y - X * behind)), stage.pace());
    stage.add_wall(Wall::polyline(jaw).motion(stage.sliding(X * pace)));
    if stage.random.chance(0.4) {
        stage.add_box(Vec2::new(0.6, 0.6));
        stage.scatter(4, Vec2::ZERO, Y * 0.4);
    }
}

/// Against a wall, a corner, a peg, the end of a box, or another moving wall.
fn press(stage: &mut Stage, load: fn(&mut Stage) -> f64) {
    let half = load(stage);
    let [ahead, behind] = [(); 2].map(|()| half + run_up(stage));
    let (ram, pace) = (stage.any_face(X * -behind, 0.6), stage.pace());
    let leg = stage.random.chance(0.4).then(|| stage.random.between(0.5, 2.5) * (ahead + behind));
    stage.add_wall(ram.motion(stage.sliding(X * pace).reverse_every(leg.map(|it| it / pace))));
    let flat = [X * ahead + Y, X * ahead - Y];
    match stage.random.count(0, 5) {
        0 => stage.add_polyline(&flat),
        1 => stage.add_polyline(&[flat[0] - X * 0.5, X * (ahead + 0.2), flat[1] - X * 0.5]),
        2 => stage.add_circle(X * (ahead + 0.1), 0.1),
        3 => stage.add_box(Vec2::new(ahead, if half > RADIUS { 0.37 } else { RADIUS })),
        _ => {
            let velocity = stage.random.pick(&[-X, X * -0.3, X * 0.5, Y]) * pace;
            stage.add_wall(Wall::polyline(stage.points(&flat)).motion(stage.sliding(velocity)));
        }
    }
}

/// One-way walls that move, and so pump a crowd to one side.
fn sweeper(stage: &mut Stage) {
    add_crowd(stage, 12);
    for _ in 0..stage.random.count(1, 2) {
        let (gate, motion) = (any_gate(stage), stage.any_motion());
        stage.add_wall(gate.motion(motion));
    }
}

/// Bumpers that move.
fn flipper(stage: &mut Stage) {
    for _ in 0..stage.random.count(1, 2) {
        let (middle, half) =
            (stage.random.point(Vec2::new(0.4, 0.4)), stage.random.scale(0.05, 0.3));
        let (face, motion) = (stage.any_face(middle, half), stage.any_motion());
        let kick = machines::any_kick(stage);
        stage.add_wall(face.motion(motion).kick(kick));
    }
    add_crowd(stage, 6);
}

fn any_mover(stage: &mut Stage) -> Wall {
    let wall = match stage.random.count(0, 4) {
        0 => Wall::polygon(any_corners(stage)),
        1 => Wall::polyline(any_corners(stage)),
        2 => any_gate(stage),
        _ => stage.any_wall(),
    };
    wall.motion(stage.any_motion())
}

/// Another hostile layout, with some of its walls set going and others added.
fn stir(stage: &mut Stage) {
    let mut layouts = [families::ALL, driven::ALL].concat();
    // It takes millions of impacts before any wall arrives. `press-pile` and `shaker` have the crowds.
    layouts.retain(|layout| layout.0 != "dense");
    let (_, lay_out) = stage.random.pick(&layouts);
    lay_out(stage);
    for wall in stage.world.walls().map(|(id, _)| id).collect::<Vec<_>>() {
        let motion = stage.random.chance(0.3).then(|| stage.any_motion());
        stage.world.set_wall_motion(wall, motion).expect("a valid motion");
    }
    for _ in 0..stage.random.count(1, 3) {
        let wall = any_mover(stage);
        stage.add_wall(wall);
    }
}

/// Puts some scenes on a slope, a belt or another finish.
pub fn add_floor(stage: &mut Stage) {
    match stage.random.count(0, 9) {
        0 | 1 => tilt_anyhow(stage),
        2 => {
            let belt = stage.any_velocity() * 0.3;
            let belt = stage.vector(belt);
            stage.change_floor(|floor| floor.velocity(belt));
        }
        3 => {
            let floor = stage.refinished(stage.world.terrain().clone());
            stage.change_terrain(|_| floor);
        }
        _ => {}
    }
}

/// The time that the fastest wall takes to cross an arena four times. It keeps feeding whatever
/// rattles, so more would only repeat the same at great cost.
pub fn time_to_cross(stage: &Stage) -> f64 {
    let motions = stage.world.walls().filter_map(|(_, wall)| wall.get_motion());
    let pace =
        |it: WallMotion| it.get_velocity().length() / stage.scale() + 0.5 * it.get_spin().abs();
    4.0 / motions.map(pace).fold(0.0, f64::max)
}

pub fn any_edit(stage: &mut Stage, bodies: &[(BodyId, BodyKind)]) -> Edit {
    let walls: Vec<(WallId, Option<WallMotion>)> =
        stage.world.walls().map(|(id, wall)| (id, wall.get_motion())).collect();
    if walls.is_empty() {
        return Edit::AddWall(any_mover(stage));
    }
    let (wall, first) = stage.random.pick(&walls);
    match stage.random.count(0, 11) {
        0 | 1 => Edit::SetWallMotion(wall, Some(stage.any_motion())),
        2 => Edit::SetWallMotion(wall, None),
        3 => Edit::SetWallMotion(wall, first),
        4 => {
            let factor = stage.random.pick(&[-1.0, 0.0, 0.5, 2.0]);
            let changed = |it: WallMotion| {
                it.velocity(it.get_velocity() * factor).spin(it.get_spin() * factor)
            };
            Edit::SetWallMotion(wall, first.map(changed))
        }
        5 => Edit::AddWall(any_mover(stage)),
        6 => Edit::RemoveWall(wall),
        7 | 8 => Edit::SetWallEnabled(wall),
        _ => machines::any_edit(stage, bodies),
    }
}
