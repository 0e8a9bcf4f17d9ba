//! Draws what lies flat: floor, paint, zones and holes.

use egui::{Color32, Mesh, Rect, Stroke};
use masatsu::{Shape, Vec2, World};
use masatsu_scene::Color;

use super::bodies::Sprites;
use super::canvas::{Canvas, color, ink_on};
use crate::model::{Bounds, Table};

/// The colour that most of the play happens on.
pub fn ground(table: &Table) -> Color {
    let (looks, palette) = (&table.scene.looks, table.palette());
    let coats = looks.paint().iter().filter(|paint| paint.width().is_none());
    let zones = table.scene.world.zones().map(|(id, zone)| (zone.shape(), palette.zone(id)));
    let areas = coats.map(|paint| (paint.shape(), paint.color())).chain(zones);
    let wide = areas.filter(|(shape, _)| Bounds::of_shape(shape).area() > 0.4 * table.home.area());
    wide.last().map_or(palette.floor(), |(_, color)| color)
}

pub fn draw_floor(canvas: &Canvas, table: &Table, world: &World) {
    let palette = table.palette();
    for paint in table.scene.looks.paint() {
        match paint.width() {
            None => canvas.fill(paint.shape(), color(paint.color())),
            Some(width) => {
                let stroke = Stroke::new(canvas.camera.length(width), color(paint.color()));
                canvas.stroke(paint.shape(), stroke);
            }
        }
    }
    for (id, zone) in world.zones() {
        let fill = color(palette.zone(id));
        canvas.fill(zone.shape(), fill);
        // Zones of the same default colour would run together without an edge.
        if table.scene.looks.zone(id).is_none() {
            canvas.stroke(zone.shape(), Stroke::new(1.0, fill.lerp_to_gamma(ink_on(fill), 0.2)));
        }
    }
}

/// A hole with an outline could be taken for a zone, so it is hatched.
pub fn is_hatched(hole: &Shape) -> bool {
    !matches!(hole, Shape::Circle { .. })
}

pub fn draw_holes(canvas: &Canvas, sprites: &Sprites, table: &Table, world: &World) {
    for (id, _) in world.holes() {
        let Ok(hole) = world.shaped_hole(id) else { continue };
        let fill = color(table.palette().hole(id));
        // The rim lies underneath, so that it does not show where an outline doubles back.
        canvas.stroke(hole.shape(), Stroke::new(3.0, fill.lerp_to_gamma(ink_on(fill), 0.25)));
        canvas.fill(hole.shape(), fill);
        if is_hatched(hole.shape()) {
            canvas.tile(
                hole.shape(),
                sprites.hatching.id(),
                9.0,
                ink_on(fill).gamma_multiply(0.25),
            );
        }
    }
}

/// Dots at round coordinates, which show that the view has moved where nothing else would.
pub fn draw_grid(canvas: &Canvas, floor: Color32) {
    let (camera, rect) = (&canvas.camera, canvas.painter.clip_rect());
    let least = 28.0 / camera.scale();
    let decade = 10_f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * decade);
    let step = steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * decade);
    let corner = camera.to_scene(rect.min) / step;
    let first = camera.to_screen(Vec2::new(corner.x.round(), corner.y.round()) * step);
    let (gap, ink) = (camera.length(step), ink_on(floor).gamma_multiply(0.16));
    let counts = rect.size() / gap;
    let mut mesh = Mesh::default();
    for row in 0..counts.y as u16 + 2 {
        for column in 0..counts.x as u16 + 2 {
            let center = first + gap * egui::vec2(column.into(), row.into());
            mesh.add_colored_rect(Rect::from_center_size(center, egui::Vec2::splat(2.0)), ink);
        }
    }
    canvas.painter.add(mesh);
}
