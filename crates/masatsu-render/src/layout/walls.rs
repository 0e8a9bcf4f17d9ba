//! Walls, and the guides that show where the moving ones go.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use masatsu::{Shape, Vec2, WallId, World};
use masatsu_scene::{Color, Scene};

use super::{
    arrowheads,
    scenery::outline,
    view::{Bounds, View},
};
use crate::{
    Palette,
    course::Course,
    drawing::{Mark, Mover, Outline, Wash},
    track::Track,
};

/// Steps along a wall's course, for its guide and its extent.
const STEPS: u32 = 96;

fn steps(range: RangeInclusive<f64>) -> impl Iterator<Item = f64> {
    let (from, to) = range.into_inner();
    (0..=STEPS).map(move |k| from + (to - from) * f64::from(k) / f64::from(STEPS))
}

fn stance(world: &World, wall: WallId, time: f64) -> Option<Shape> {
    Some(world.wall(wall).ok()?.shape().posed(world.wall_pose(wall, time).ok()?))
}

/// The corners of the box round a wall at `time`, and round all its places if its motion repeats.
///
/// It is public for the playground. Any release may change it.
#[doc(hidden)]
pub fn wall_extent(world: &World, wall: WallId, time: f64) -> Option<[Vec2; 2]> {
    let (outline, mut bounds) = (outline(&stance(world, wall, time)?), Bounds::EMPTY);
    bounds.hold_outline(&outline, 0.0);
    if let Some(course) = Course::of(world, wall, time) {
        for progress in course.cycle().into_iter().flat_map(steps) {
            bounds.hold_outline(&outline.clone().mapped(|at| course.carry(at, progress), 1.0), 0.0);
        }
    }
    Some([bounds.min, bounds.max])
}

/// The arrow along a moving wall's way, as it looks at `scale` pixels to a unit beside
/// a wall `line` pixels wide. Its lines are in the scene's units, and their width in pixels.
///
/// It is public for the playground. Any release may change it.
#[doc(hidden)]
pub fn wall_guide(
    world: &World,
    wall: WallId,
    color: Color,
    scale: f64,
    line: f64,
) -> Option<Wash> {
    let course = Course::of(world, wall, world.time())?;
    let square = |side| Bounds::new(Vec2::ZERO, [side, side]);
    let view = View::fit(square(1.0), square(scale), true);
    let outline = view.outline(outline(&stance(world, wall, world.time())?));
    view.wash_in_scene(guide(&outline, view.course(course), 0.0, color, line)?)
}

/// The walls of a run that starts at `began`: marks that stay put, and those that do not.
/// `line` is the width of a wall, in pixels.
pub(super) fn draw(scene: &Scene, began: f64, view: &View, line: f64) -> (Vec<Mark>, Vec<Mover>) {
    let (world, palette) = (&scene.world, Palette::new(scene));
    let (mut still, mut movers) = (Vec::new(), Vec::new());
    for (id, wall) in world.walls().filter(|(_, wall)| wall.is_enabled()) {
        let Some(shape) = stance(world, id, began) else { continue };
        let (outline, color) = (view.outline(outline(&shape)), palette.wall(id));
        let mut marks = Vec::new();
        if wall.get_kick() > 0.0 {
            marks.push(outline.clone().stroked(color, 3.0 * line));
            marks.push(outline.clone().stroked(palette.floor(), line));
        } else {
            marks.push(outline.clone().stroked(color, line));
        }
        if wall.is_one_way() {
            let heads = arrowheads(&shape, 5.0 * line / view.scale).into_iter();
            marks
                .extend(heads.map(|head| view.outline(Outline::Closed(head.into())).filled(color)));
        }
        let course = Course::of(world, id, began).map(|course| view.course(course));
        let guide = course.and_then(|it| guide(&outline, it, world.time() - began, color, line));
        match course.zip(guide) {
            Some((course, guide)) => {
                still.push(guide);
                movers.push(Mover { marks, course });
            }
            None => still.extend(marks),
        }
    }
    (still, movers)
}

/// A faint arrow along the way of one point of a wall, unless it goes too little way to be seen.
fn guide(wall: &Outline, course: Course, duration: f64, color: Color, line: f64) -> Option<Mark> {
    let point = if course.spin == 0.0 { middle(wall) } else { farthest(wall, course.pivot)? };
    let speed = course.velocity.length() + course.spin.abs() * point.distance(course.pivot);
    let range = course.cycle().unwrap_or_else(|| {
        let least = 20.0 * line / speed;
        0.0..=duration.max(least).min(TAU / course.spin.abs())
    });
    let way = Vec::from_iter(steps(range).map(|progress| course.carry(point, progress)));
    let length: f64 = way.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let head = |behind: Vec2, tip: Vec2| {
        let back = (behind - tip).normalize_or_zero() * (4.0 * line);
        vec![tip + back + back.perp() * 0.6, tip, tip + back - back.perp() * 0.6]
    };
    // The ends of a whole circle lie under the wall, so it has its heads in between.
    let last = STEPS as usize;
    let is_loop = way[0].distance(way[last]) < 1e-6 * length;
    let tips = if is_loop { vec![last / 8, 5 * last / 8] } else { vec![last] };
    let mut lines = Vec::from_iter(tips.iter().map(|&tip| head(way[tip - 1], way[tip])));
    if course.swing.is_some() {
        lines.extend(tips.iter().map(|&tip| head(way[last - tip + 1], way[last - tip])));
    }
    lines.push(way);
    let wash = Wash { lines, color, opacity: 0.55, width: Some(line / 2.0) };
    (length > Track::UNSEEN).then_some(Mark::Wash(wash))
}

fn middle(outline: &Outline) -> Vec2 {
    let mut bounds = Bounds::EMPTY;
    bounds.hold_outline(outline, 0.0);
    bounds.center()
}

fn farthest(outline: &Outline, from: Vec2) -> Option<Vec2> {
    match *outline {
        Outline::Circle(center, radius) => {
            Some(center + Vec2::from_angle((center - from).to_angle()) * radius)
        }
        Outline::Open(ref points) | Outline::Closed(ref points) => {
            points.iter().copied().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
        }
    }
}
