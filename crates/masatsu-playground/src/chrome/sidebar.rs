//! The sliders, the cue and the list of gestures.

use egui::{RichText, Ui};

use super::slider::slider_up_to;
use super::{cue_pad, theme, widgets};
use crate::command::Command;
use crate::model::{Session, Table};
use crate::stage::{Stage, gestures};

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
        let (range, most) = (knob.range(&table.scene.world), knob.most(&table.scene.world));
        if slider_up_to(ui, &knob.label(&table.scene), &mut value, range, most) {
            commands.push(Command::Tune(knob, value));
        }
        if knob.has_table(session.world()) {
            ui.add_space(-6.0);
            widgets::note(ui, "At no speed; other speeds scale with it");
        }
    }
    cue_pad::show(ui, table, &mut stage.cue);
}

/// The gestures that nothing else on the screen gives away.
pub fn show_gestures(ui: &mut Ui, table: &Table) {
    widgets::section(ui, "Controls", |_| {});
    for (action, gesture) in gestures(table) {
        let gesture = RichText::new(gesture).size(12.0).color(theme::MUTED);
        let action = RichText::new(action).size(12.0);
        egui::Sides::new().height(14.0).show(ui, |ui| ui.label(action), |ui| ui.label(gesture));
    }
}
