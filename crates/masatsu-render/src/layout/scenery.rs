//! The parts of a scene that stay put: paint, zones, slopes and holes.

use masatsu::{HoleId, Shape, Vec2, World};
use masatsu_scene::Scene;

use super::{
    multiples,
    relief::Relief,
    view::{Bounds, View},
    wall_extent,
};
use crate::{
    Palette,
    drawing::{Mark, Outline},
    palette::mix,
};

/// The box round all the scenery, walls included, for a picture that starts at `time`.
pub(super) fn bounds(scene: &Scene, time: f64) -> Bounds {
    let world = &scene.world;
    let paint = scene.looks.paint().iter().map(|coat| (coat.shape(), coat.width().unwrap_or(0.0)));
    let zones = world.zones().map(|(_, zone)| (zone.shape(), 0.0));
    let holes = holes(world).map(|(_, shape)| (shape, 0.0));
    let mut bounds = Bounds::EMPTY;
    for (shape, width) in paint.chain(zones).chain(holes) {
        bounds.hold_outline(&outline(shape), width / 2.0);
    }
    for corner in world.walls().flat_map(|(id, _)| wall_extent(world, id, time)).flatten() {
        bounds.hold(corner, 0.0);
    }
    if let Some(heights) = world.terrain().get_heights() {
        bounds.hold(heights.min(), 0.0);
        bounds.hold(heights.max(), 0.0);
    }
    bounds
}

/// All that lies under the walls, from the bottom up. `line` is the width of a wall, in pixels.
pub(super) fn marks(scene: &Scene, view: &View, relief: &Relief, line: f64) -> Vec<Mark> {
    let (world, palette) = (&scene.world, Palette::new(scene));
    let place = |shape| view.outline(outline(shape));
    let mut marks = Vec::new();
    for coat in scene.looks.paint() {
        marks.push(match coat.width() {
            Some(width) => place(coat.shape()).stroked(coat.color(), width * view.scale),
            None => place(coat.shape()).filled(coat.color()),
        });
    }
    for (id, zone) in world.zones() {
        let (outline, color) = (place(zone.shape()), palette.zone(id));
        marks.push(outline.clone().filled(color));
        // Zones of the same default colour would run together without an edge.
        if scene.looks.zone(id).is_none() {
            marks.push(outline.stroked(mix(color, palette.ink(), 0.2), line / 2.0));
        }
    }
    marks.extend(relief.marks());
    for (id, shape) in holes(world) {
        let (outline, color) = (place(shape), palette.hole(id));
        // The rim lies underneath, so that it does not show where an outline doubles back.
        marks.push(outline.clone().stroked(mix(color, palette.ink(), 0.2), line));
        marks.push(outline.filled(color));
    }
    marks
}

fn holes(world: &World) -> impl Iterator<Item = (HoleId, &Shape)> {
    world.holes().filter_map(|(id, _)| Some((id, world.shaped_hole(id).ok()?.shape())))
}

/// Faint lines `step` apart in the scene, without which an open floor shows no motion or scale.
pub(super) fn grid(palette: &Palette, view: &View, size: Vec2, step: f64) -> Vec<Mark> {
    let (origin, step) = (view.point(Vec2::ZERO), step * view.scale);
    let across = |origin: f64, length| {
        let offset = origin.rem_euclid(step);
        multiples(step, 0.0, length - offset).map(move |at| (at + offset).floor() + 0.5)
    };
    let columns = across(origin.x, size.x).map(|x| (Vec2::new(x, 0.0), Vec2::new(x, size.y)));
    let rows = across(origin.y, size.y).map(|y| (Vec2::new(0.0, y), Vec2::new(size.x, y)));
    let color = mix(palette.floor(), palette.ink(), 0.07);
    columns.chain(rows).map(|(from, to)| Outline::line(from, to).stroked(color, 1.0)).collect()
}

pub(super) fn outline(shape: &Shape) -> Outline {
    match shape {
        Shape::Polyline { points, .. } => Outline::Open(points.clone()),
        Shape::Polygon { points, .. } => Outline::Closed(points.clone()),
        &Shape::Circle { center, radius, .. } => Outline::Circle(center, radius),
        &Shape::Arc { center, radius, degrees: [from, _], .. } => {
            let turn = shape.sweep_degrees().unwrap_or_default();
            // A chord of a degree strays by under 0.1 px in the largest picture.
            let chords = turn.ceil().max(48.0);
            let point = |k| {
                center
                    + Vec2::from_angle((from + turn * f64::from(k) / chords).to_radians()) * radius
            };
            Outline::Open((0..=chords as u32).map(point).collect())
        }
        _ => Outline::Open(Vec::new()),
    }
}
