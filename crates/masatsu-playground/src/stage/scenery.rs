//! Draws all but the bodies: floor, paint, zones, holes and walls.

use egui::{Color32, Mesh, Rect, Stroke};
use masatsu::{Vec2, World};
use masatsu_render::arrowheads;

use super::canvas::{Canvas, color, ink_on};
use crate::model::{Bounds, Table};

/// The colour that most of the play happens on.
pub fn ground(table: &Table) -> Color32 {
    let paint = table.scene.looks.paint().iter().rev().find(|paint| {
        paint.width().is_none() && Bounds::of_shape(paint.shape()).area() > 0.4 * table.home.area()
    });
    color(paint.map_or(table.palette().floor(), |paint| paint.color()))
}

/// The walls are drawn where they stand in `world`.
pub fn draw(canvas: &Canvas, table: &Table, world: &World) {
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
        canvas.fill(zone.shape(), color(palette.zone(id)));
    }
    for (id, _) in world.holes() {
        if let Ok(hole) = world.shaped_hole(id) {
            canvas.fill(hole.shape(), color(palette.hole(id)));
        }
    }
    let width = (canvas.camera.length(table.home.size().length()) / 400.0).clamp(0.75, 3.0);
    for (id, wall) in world.walls().filter(|(_, wall)| wall.is_enabled()) {
        let Ok(pose) = world.wall_pose(id, world.time()) else { continue };
        let (shape, ink) = (wall.shape().posed(pose), color(palette.wall(id)));
        if wall.get_kick() > 0.0 {
            canvas.stroke(&shape, Stroke::new(3.0 * width, ink));
            canvas.stroke(&shape, Stroke::new(width, color(palette.floor())));
        } else {
            canvas.stroke(&shape, Stroke::new(width, ink));
        }
        if wall.is_one_way() {
            let size = f64::from(5.0 * width) / canvas.camera.scale();
            for head in arrowheads(&shape, size) {
                let corners = head.map(|corner| canvas.camera.to_screen(corner));
                canvas.painter.add(egui::Shape::convex_polygon(corners.into(), ink, Stroke::NONE));
            }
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
