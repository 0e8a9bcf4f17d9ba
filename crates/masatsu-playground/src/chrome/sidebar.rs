//! The scenes to pick from, the sliders and the cue.

use egui::{
    Align2, CursorIcon, Rect, RichText, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};
use masatsu_scene::BUILT_INS;

use super::{cue_pad, theme, widgets};
use crate::command::Command;
use crate::model::{Friction, Knob, Session, Source, Table};
use crate::stage::{Stage, color};

/// The built-in scenes, loaded to be drawn small.
pub struct Gallery(Vec<(usize, Table)>);

impl Gallery {
    pub fn new() -> Self {
        let load = |(index, scene)| Some((index, Table::load(Source::built_in(scene), 0).ok()?));
        Self(BUILT_INS.iter().enumerate().filter_map(load).collect())
    }

    pub fn show(&self, ui: &mut Ui, stage: &Stage, open: &Source, commands: &mut Vec<Command>) {
        const GAP: f32 = 8.0;
        widgets::section(ui, "Scenes", |_| {});
        let columns = (ui.available_width() / 84.0).round().max(1.0);
        let width = ((ui.available_width() + GAP) / columns - GAP).floor();
        for row in self.0.chunks(columns as usize) {
            ui.horizontal(|ui| {
                for (index, table) in row {
                    let is_open = open.built_in && open.name == table.source.name;
                    if card(ui, width, stage, table, is_open)
                        .on_hover_text(BUILT_INS[*index].summary())
                        .clicked()
                    {
                        commands.push(Command::OpenBuiltIn(*index));
                    }
                }
            });
        }
    }
}

fn card(ui: &mut Ui, width: f32, stage: &Stage, table: &Table, is_open: bool) -> egui::Response {
    let name = &table.source.name;
    let (rect, response) = ui.allocate_exact_size(vec2(width, 56.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, name));
    let picture = Rect::from_min_size(rect.min, vec2(width, 39.0)).shrink(1.0);
    let painter = ui.painter();
    painter.rect_filled(picture, 8, color(table.palette().floor()));
    stage.draw_thumbnail(painter, picture.shrink(3.0), table);
    let (border, ink) = match (is_open, response.hovered() || response.has_focus()) {
        (true, _) => (Stroke::new(2.0, theme::ACCENT), theme::TEXT),
        (_, true) => (Stroke::new(1.5, theme::MUTED), theme::TEXT),
        _ => (Stroke::new(1.0, theme::HOVERED), theme::MUTED),
    };
    painter.rect_stroke(picture, 8, border, StrokeKind::Middle);
    painter.text(rect.center_bottom(), Align2::CENTER_BOTTOM, name, theme::regular(11.5), ink);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

pub fn show_physics(
    ui: &mut Ui,
    session: &Session,
    stage: &mut Stage,
    commands: &mut Vec<Command>,
) {
    let table = session.table();
    widgets::section(ui, "Physics", |ui| {
        let reset = egui::Button::new(RichText::new("Reset").size(12.0).color(theme::ACCENT));
        if session.is_tuned() && ui.add(reset.frame(false)).clicked() {
            commands.push(Command::Untune);
        }
    });
    for &knob in &table.knobs {
        let mut value = knob.value(session.world());
        let range = knob.range(&table.scene.world);
        if widgets::slider(ui, &knob.label(&table.scene), &mut value, range) {
            commands.push(Command::Tune(knob, value));
        }
        if knob.has_table(session.world()) {
            ui.add_space(-6.0);
            widgets::note(ui, "At no speed. Its whole table scales with it.");
        }
    }
    if table.knobs.contains(&Knob::Floor(Friction::Rolling)) {
        widgets::section(ui, "Cue", |_| {});
        cue_pad::show(ui, &mut stage.cue);
    }
}

/// The gestures that nothing else on the screen gives away.
pub fn show_gestures(ui: &mut Ui) {
    widgets::section(ui, "Controls", |_| {});
    for (action, gesture) in [
        ("Flick", "Drag back from a body"),
        ("Aim", "Click a spot or a hole"),
        ("Choose what to aim", "Click a body"),
        ("Pan and zoom", "Drag the floor, scroll"),
    ] {
        let gesture = RichText::new(gesture).size(12.0).color(theme::MUTED);
        let action = RichText::new(action).size(12.0);
        egui::Sides::new().height(14.0).show(ui, |ui| ui.label(action), |ui| ui.label(gesture));
    }
}
