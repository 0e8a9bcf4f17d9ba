//! A painter that takes the scene's shapes.

use std::sync::Arc;

use egui::{Color32, Painter, Pos2, Rect, Stroke, TextureId};
use masatsu::{Shape, Vec2};
use masatsu_render::Wash;

use super::{Camera, area};
use crate::model::outline;

pub fn color(color: masatsu_scene::Color) -> Color32 {
    Color32::from_rgb(color.r, color.g, color.b)
}

pub fn tint(wash: &Wash) -> Color32 {
    color(wash.color).gamma_multiply(wash.opacity as f32)
}

/// Near-white or near-black, whichever shows on `ground`.
pub fn ink_on(ground: Color32) -> Color32 {
    if ground.intensity() > 0.58 { Color32::from_rgb(28, 30, 38) } else { Color32::from_gray(250) }
}

pub struct Canvas<'a> {
    pub painter: &'a Painter,
    pub camera: Camera,
}

impl Canvas<'_> {
    pub fn fill(&self, shape: &Shape, color: Color32) {
        let Some((points, _)) = self.visible_outline(shape, 0.0) else { return };
        self.painter.extend(area::filled(points, color));
    }

    /// Fills a shape with a texture that repeats every `tile` points, and moves with the scene.
    pub fn tile(&self, shape: &Shape, texture: TextureId, tile: f32, tint: Color32) {
        let Some((points, _)) = self.visible_outline(shape, 0.0) else { return };
        let anchor = points[0];
        for part in area::filled(points, tint) {
            let egui::Shape::Mesh(mesh) = part else { continue };
            let mut mesh = Arc::unwrap_or_clone(mesh);
            mesh.texture_id = texture;
            mesh.vertices.iter_mut().for_each(|it| it.uv = ((it.pos - anchor) / tile).to_pos2());
            self.painter.add(mesh);
        }
    }

    /// Strokes a wash's lines, if it has a width.
    pub fn wash(&self, wash: &Wash) {
        let Some(width) = wash.width else { return };
        let stroke = Stroke::new(width as f32, tint(wash));
        for line in &wash.lines {
            self.painter.line(self.project(line.iter().copied()), stroke);
        }
    }

    pub fn stroke(&self, shape: &Shape, stroke: Stroke) {
        let Some((points, closed)) = self.visible_outline(shape, stroke.width) else { return };
        if closed {
            self.painter.add(egui::Shape::closed_line(points, stroke));
            return;
        }
        if stroke.width > 2.0 {
            for &end in points.first().into_iter().chain(points.last()) {
                self.painter.circle_filled(end, stroke.width / 2.0, stroke.color);
            }
        }
        self.painter.line(points, stroke);
    }

    /// Where the scene's points fall on the screen, less those too close to tell apart.
    pub fn project(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<Pos2> {
        let mut points: Vec<_> = points.into_iter().map(|at| self.camera.to_screen(at)).collect();
        points.dedup_by(|a, b| a.distance_sq(*b) < 0.25);
        points
    }

    fn visible_outline(&self, shape: &Shape, margin: f32) -> Option<(Vec<Pos2>, bool)> {
        let sides = |radius| (8.0 * self.camera.length(radius).sqrt()).clamp(12.0, 2048.0) as u32;
        let (points, closed) = outline(shape, sides);
        let points = self.project(points);
        let extent = Rect::from_points(&points).expand(margin);
        extent.intersects(self.painter.clip_rect()).then_some((points, closed))
    }
}
