//! From the scene's units to the screen's points, and back.

use egui::{Pos2, Rect};
use masatsu::Vec2;

use crate::model::Bounds;

/// Points this far off the screen are drawn nearer, where `f32` still holds them.
const FARTHEST: f64 = 1e7;
/// The least ratios of the sides of a table that is turned, and of a screen that it is turned for.
const LONG: f64 = 1.6;
const UPRIGHT: f32 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub rect: Rect,
    center: Vec2,
    /// Points to a unit of the scene.
    scale: f64,
    y_down: bool,
    /// A quarter turn, which stands a long table up on a phone.
    turned: bool,
}

impl Camera {
    /// Shows all of `bounds` in `rect`.
    pub fn fitting(bounds: Bounds, rect: Rect, y_down: bool, turned: bool) -> Self {
        let size = if turned { bounds.size().perp() } else { bounds.size() };
        let room = rect.size().max(egui::Vec2::splat(1.0));
        let scale = (f64::from(room.x) / size.x.abs()).min(f64::from(room.y) / size.y.abs());
        Self { rect, center: bounds.center(), scale, y_down, turned }
    }

    /// Whether `bounds` is a long table that lies across an upright screen.
    pub fn should_turn(bounds: Bounds, screen: Rect) -> bool {
        bounds.size().x >= LONG * bounds.size().y && screen.height() > UPRIGHT * screen.width()
    }

    pub fn is_turned(&self) -> bool {
        self.turned
    }

    /// The part of the scene under `rect`.
    pub fn sees(&self, rect: Rect) -> Bounds {
        Bounds::EMPTY.with_points([rect.min, rect.max].map(|corner| self.to_scene(corner)), 0.0)
    }

    pub fn rect_of(&self, bounds: Bounds) -> Rect {
        Rect::from_two_pos(self.to_screen(bounds.min), self.to_screen(bounds.max))
    }

    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn length(&self, length: f64) -> f32 {
        (length * self.scale).min(FARTHEST) as f32
    }

    /// A direction of the scene as it points on the screen, at the same length.
    pub fn direction(&self, vector: Vec2) -> Vec2 {
        let upright = Vec2::new(vector.x, if self.y_down { vector.y } else { -vector.y });
        if self.turned { -upright.perp() } else { upright }
    }

    /// The same, for a painter.
    pub fn heading(&self, vector: Vec2) -> egui::Vec2 {
        let direction = self.direction(vector);
        egui::vec2(direction.x as f32, direction.y as f32)
    }

    pub fn to_screen(self, point: Vec2) -> Pos2 {
        let offset = self.direction(point - self.center) * self.scale;
        let narrow = |value: f64| value.clamp(-FARTHEST, FARTHEST) as f32;
        self.rect.center() + egui::vec2(narrow(offset.x), narrow(offset.y))
    }

    pub fn to_scene(self, point: Pos2) -> Vec2 {
        let offset = point - self.rect.center();
        let offset = Vec2::new(offset.x.into(), offset.y.into()) / self.scale;
        let upright = if self.turned { offset.perp() } else { offset };
        self.center + Vec2::new(upright.x, if self.y_down { upright.y } else { -upright.y })
    }

    pub fn pan(&mut self, by: egui::Vec2) {
        self.center = self.to_scene(self.rect.center() - by);
    }

    /// Zooms, keeping what is under `anchor` there.
    pub fn zoom_to(&mut self, scale: f64, anchor: Pos2) {
        let held = self.to_scene(anchor);
        self.scale = scale;
        self.center += held - self.to_scene(anchor);
    }

    /// Goes `share` of the way to `goal`, and says whether there is further to go.
    pub fn approach(&mut self, goal: Self, share: f64) -> bool {
        let zoom = goal.scale / self.scale;
        let is_far = self.center.distance(goal.center) * self.scale > 0.5 || zoom.ln().abs() > 1e-3;
        let eased = Self {
            center: self.center + (goal.center - self.center) * share,
            scale: self.scale * zoom.powf(share),
            ..goal
        };
        *self = if is_far { eased } else { goal };
        is_far
    }
}
