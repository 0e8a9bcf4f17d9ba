//! The controls for a flick's spin: the face of a ball to strike, and a puck's handle.

use egui::{Color32, CursorIcon, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use masatsu::{BodyKind, Strike, Vec2};

use super::theme;
use super::widgets::{self, Button};
use crate::model::{Cue, Handle, Table};

const RADIUS: f32 = 46.0;

/// Those that the table's bodies can use.
pub fn show(ui: &mut Ui, table: &Table, cue: &mut Cue) {
    if table.has(BodyKind::Ball) {
        widgets::section(ui, "Cue", |_| {});
        show_cue(ui, cue);
    }
    if table.has(BodyKind::Puck) {
        widgets::section(ui, "Handle", |_| {});
        show_handle(ui, &mut cue.handle);
    }
}

fn show_cue(ui: &mut Ui, cue: &mut Cue) {
    ui.horizontal(|ui| {
        pad(ui, cue);
        ui.add_space(6.0);
        ui.vertical(|ui| {
            ui.add_space(4.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            let spin = Cue { elevation: 0.0, ..*cue }.describe(BodyKind::Ball);
            ui.label(format!("Spin: {}", spin.as_deref().unwrap_or("none")));
            widgets::slider(ui, "Elevation", &mut cue.elevation, 0.0..=80.0);
        });
    });
}

fn show_handle(ui: &mut Ui, handle: &mut Option<Handle>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (name, choice) in [
            ("Anticlockwise", Some(Handle::Anticlockwise)),
            ("None", None),
            ("Clockwise", Some(Handle::Clockwise)),
        ] {
            if ui.add(Button::text(name).selected(*handle == choice)).clicked() {
                *handle = choice;
            }
        }
    });
}

fn pad(ui: &mut Ui, cue: &mut Cue) {
    let size = egui::Vec2::splat(2.0 * RADIUS);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Cue tip"));
    let center = rect.center();
    if let Some(pointer) = response.interact_pointer_pos() {
        let offset = (pointer - center) / RADIUS;
        cue.set_tip(Vec2::new(offset.x.into(), (-offset.y).into()));
    }
    response.on_hover_cursor(CursorIcon::Crosshair);

    let painter = ui.painter();
    let guide = Stroke::new(1.0, Color32::from_black_alpha(45));
    painter.circle_filled(center, RADIUS, Color32::from_rgb(214, 211, 202));
    painter.circle(
        center,
        RADIUS * Strike::MAX_OFFSET as f32,
        Color32::from_rgb(250, 248, 242),
        guide,
    );
    painter.hline(rect.x_range(), center.y, guide);
    painter.vline(center.x, rect.y_range(), guide);
    let spot = center + RADIUS * vec2(cue.tip.x as f32, -cue.tip.y as f32);
    painter.circle(spot, 6.0, theme::ACCENT, Stroke::new(1.5, Color32::WHITE));
}
