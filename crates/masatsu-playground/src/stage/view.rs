//! Where the camera looks: after the action, or where the player has panned and zoomed it.

use egui::{Rect, Response, Ui};
use masatsu::Vec2;

use super::Camera;
use crate::model::{Bounds, Session, Table};

#[derive(Default)]
pub struct Viewpoint {
    /// `None` until the first frame of a scene.
    pub camera: Option<Camera>,
    /// Whether the player has moved the camera. Until then it keeps everything in view.
    is_manual: bool,
}

impl Viewpoint {
    pub fn follow(&mut self) {
        self.is_manual = false;
    }

    /// Follows the action again, if the player has left `point` out of view.
    pub fn reveal(&mut self, point: Vec2) {
        self.is_manual &= self.camera.is_some_and(|it| it.rect.contains(it.to_screen(point)));
    }

    /// This frame's camera, for a table shown in `rect`. It does not glide while it `is_held`.
    pub fn frame(
        &mut self,
        ui: &Ui,
        rect: Rect,
        turned: bool,
        session: &Session,
        is_held: bool,
    ) -> Camera {
        let y_down = session.table().scene.looks.y_down();
        let goal = Camera::fitting(action(session), rect, y_down, turned);
        self.is_manual &= self.camera.is_some_and(|camera| camera.is_turned() == turned);
        let kept = self.camera.filter(|camera| self.is_manual || camera.rect == rect);
        let camera = self.camera.insert(kept.unwrap_or(goal));
        camera.rect = rect;
        if !self.is_manual && !is_held {
            let share = 1.0 - (-7.0 * f64::from(ui.input(|input| input.stable_dt))).exp();
            if camera.approach(goal, share) {
                ui.request_repaint();
            }
        }
        *camera
    }

    /// A plain drag pans only if it `holds_floor`.
    pub fn take_pan_and_zoom(
        &mut self,
        ui: &Ui,
        response: &Response,
        table: &Table,
        holds_floor: bool,
    ) {
        let (mut pan, mut zoom, mut anchor) = (egui::Vec2::ZERO, 1.0, response.hover_pos());
        if let Some(touch) =
            ui.multi_touch().filter(|touch| response.rect.contains(touch.start_pos))
        {
            (pan, zoom, anchor) =
                (touch.translation_delta, touch.zoom_delta, Some(touch.center_pos));
        } else if response.dragged() {
            if holds_floor || !response.dragged_by(egui::PointerButton::Primary) {
                pan = response.drag_delta();
            }
        } else if response.hovered() {
            zoom = ui
                .input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
        }
        let is_moved = pan != egui::Vec2::ZERO || zoom != 1.0;
        let Some(camera) = self.camera.as_mut().filter(|_| is_moved) else { return };
        self.is_manual = true;
        camera.pan(pan);
        let whole = Camera::fitting(table.home, camera.rect, false, false).scale();
        let scale = (camera.scale() * f64::from(zoom))
            .clamp(camera.scale().min(whole / 100.0), whole * 2e3);
        camera.zoom_to(scale, anchor.unwrap_or(camera.rect.center()));
    }
}

/// The table, and wherever the timeline takes its bodies.
fn action(session: &Session) -> Bounds {
    let recording = session.timeline().recording();
    let world = session.world();
    // What never stops would shrink the table to a speck.
    let is_endless = !session.timeline().reaches_rest();
    world.bodies().fold(session.table().home, |bounds, body| {
        let path = if is_endless { &[] } else { recording.path(body.id()) };
        bounds.with_path(path, body.radius()).with_points([body.position()], body.radius())
    })
}
