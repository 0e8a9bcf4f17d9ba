//! Draws walls where they stand: fixed and moving ones, bumpers and one-way walls.

use egui::{Color32, Stroke};
use masatsu::{Event, EventKind, Obstacle, Shape, WallId, World};
use masatsu_render::{arrowheads, wall_guide};

use super::canvas::{Canvas, color};
use crate::model::{Bounds, Table};

/// Seconds of playback for which a bumper glows after a kick.
const GLOW_SECONDS: f64 = 0.35;

/// `events` are those of the run, in order of time.
pub fn draw(canvas: &Canvas, table: &Table, world: &World, events: &[Event]) {
    let (palette, camera) = (table.palette(), &canvas.camera);
    let width = (camera.length(table.home.size().length()) / 400.0).clamp(0.75, 3.0);
    for (id, wall) in world.walls().filter(|(_, wall)| wall.is_enabled()) {
        let Ok(pose) = world.wall_pose(id, world.time()) else { continue };
        let (shape, ink) = (wall.shape().posed(pose), color(palette.wall(id)));
        if let Some(guide) = wall_guide(world, id, palette.wall(id), camera.scale(), width.into()) {
            canvas.wash(&guide);
        }
        let kicks = wall.get_kick() > 0.0;
        let is_machine = kicks || wall.get_motion().is_some();
        if is_machine && !wall.is_one_way() && is_solid(id, &table.scene.world) {
            canvas.fill(&shape, ink.lerp_to_gamma(Color32::BLACK, 0.2));
        }
        if kicks {
            let glow = glow(id, events, world.time(), GLOW_SECONDS * table.pace());
            canvas.stroke(&shape, Stroke::new(8.0 * width, ink.gamma_multiply(0.6 * glow)));
            canvas.stroke(&shape, Stroke::new(3.0 * width, ink));
            canvas.stroke(&shape, Stroke::new(width, Color32::WHITE));
        } else {
            canvas.stroke(&shape, Stroke::new(width, ink));
        }
        if wall.is_one_way() {
            for head in arrowheads(&shape, f64::from(5.0 * width) / camera.scale()) {
                let corners = head.map(|corner| camera.to_screen(corner));
                canvas.painter.add(egui::Shape::convex_polygon(corners.into(), ink, Stroke::NONE));
            }
        }
    }
}

/// Whether a wall is closed, and is no pen: one with a body or a hole inside as the scene opens.
fn is_solid(wall: WallId, opening: &World) -> bool {
    let Ok(pose) = opening.wall_pose(wall, opening.time()) else { return false };
    let Ok(shape) = opening.wall(wall).map(|wall| wall.shape().posed(pose)) else { return false };
    let bounds = Bounds::of_shape(&shape);
    let mut contents = opening.positions().chain(opening.holes().map(|(_, hole)| hole.center()));
    matches!(shape, Shape::Polygon { .. } | Shape::Circle { .. })
        && !contents.any(|point| bounds.holds(point))
}

/// From 1 as a wall is hit, down to 0 once `fading` has passed.
fn glow(wall: WallId, events: &[Event], now: f64, fading: f64) -> f32 {
    let past = &events[..events.partition_point(|event| event.time <= now)];
    let mut recent = past.iter().rev().take_while(|event| now - event.time < fading);
    let kick = recent.find(
        |event| matches!(event.kind, EventKind::Impact { other, .. } if other == Obstacle::Wall(wall)),
    );
    kick.map_or(0.0, |kick| (1.0 - (now - kick.time) / fading) as f32)
}
