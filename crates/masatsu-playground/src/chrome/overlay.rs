//! What floats over the table: its caption, the prompt, and messages.

use egui::{Align2, Area, Color32, Context, Id, Label, Order, Rect, RichText};
use egui::{Stroke, StrokeKind, Ui, vec2};
use masatsu::State;

use super::icons::Icon;
use super::theme;
use super::widgets::{self, Button, counted, figure};
use crate::command::Command;
use crate::model::{Plan, Session};
use crate::stage::{Stage, color, ink_on, is_short};

/// The width in points of an aimed shot's buttons, on a narrow screen.
const PLAN_BUTTONS: f32 = 160.0;

/// Something to tell the player.
pub enum Notice {
    /// Takes the prompt's place until the interface's clock reads `until`. That is set when it is
    /// first shown, since the frame that raised it may have taken seconds.
    Brief { text: String, until: Option<f64> },
    /// Stays until it is dismissed.
    Dialog { title: &'static str, details: String },
}

/// A word or two for what the table is doing.
pub fn status(session: &Session, stage: &Stage) -> &'static str {
    if stage.preview().is_some() {
        "Aiming"
    } else if session.world().is_at_rest() {
        "At rest"
    } else if session.playing && !stage.holds_time() {
        "Moving"
    } else {
        "Paused"
    }
}

pub fn show_caption(ui: &mut Ui, table_rect: Rect, session: &Session, stage: &Stage) {
    let (table, world) = (session.table(), session.world());
    let mut facts = vec![status(session, stage).to_owned()];
    if let Some(preview) = stage.preview() {
        facts.push(format!("speed {}", figure(preview.launch.velocity.length())));
    } else {
        let sunk = world.bodies().filter(|body| body.state() == State::Sunk).count();
        facts.extend((world.impacts() > 0).then(|| counted(world.impacts(), "impact")));
        facts.extend((sunk > 0).then(|| format!("{sunk} sunk")));
        facts.extend(table.scene.seed.map(|seed| format!("seed {seed}")));
    }
    facts.extend(stage.spin(table));
    let floor = color(table.palette().floor());
    let ink = ink_on(floor);
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(table_rect.shrink2(vec2(8.0, 6.0))));
    // Its own patch of floor keeps it legible when the table is zoomed under it.
    theme::panel(8, 5).fill(floor.gamma_multiply(0.85)).corner_radius(8).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let title = RichText::new(table.title()).font(theme::bold(16.0)).color(ink);
        let facts = RichText::new(facts.join("  ·  ")).size(12.0).color(ink.gamma_multiply(0.7));
        if !is_short(table_rect) {
            ui.add(Label::new(title).truncate());
        }
        ui.add(Label::new(facts).truncate());
    });
}

/// Says what can be done next, with buttons where there is a choice.
pub fn show_prompt(
    ui: &Ui,
    table_rect: Rect,
    session: &Session,
    stage: &Stage,
    brief: Option<&str>,
    commands: &mut Vec<Command>,
) {
    let table = session.table();
    let plan = stage.plan.as_ref().filter(|_| brief.is_none());
    let sunk = session.sunk_striker();
    let room = table_rect.width() - 16.0;
    let is_roomy = room > 540.0;
    let kind = (plan.is_some(), sunk.is_some());
    // On a short screen, a mere hint would cover the table.
    if kind == (false, false) && brief.is_none() && is_short(table_rect) {
        return;
    }
    let area = Area::new(Id::unique("prompt").with(kind))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(table_rect.center_bottom() - vec2(0.0, 8.0))
        .interactable(kind != (false, false));
    area.show(ui.ctx(), |ui| {
        ui.set_max_width(room);
        theme::card().show(ui, |ui| match (plan, sunk) {
            (Some(plan), _) => show_plan(ui, plan, is_roomy, commands),
            (None, Some(body)) => {
                if let Some(text) = brief {
                    ui.add(Label::new(RichText::new(text).size(12.5).color(theme::ACCENT)).wrap());
                }
                ui.horizontal(|ui| {
                    ui.set_min_height(36.0);
                    let name = format!("Put {} back", table.scene.body_name(body));
                    let button = Button::text(&name).primary();
                    commands.extend(ui.add(button).clicked().then_some(Command::PutBack(body)));
                });
            }
            (None, None) => {
                let text = brief.map_or_else(|| stage.hint(session, is_roomy), str::to_owned);
                let ink = if brief.is_some() { theme::ACCENT } else { theme::TEXT };
                ui.add(Label::new(RichText::new(text).size(12.5).color(ink)).wrap());
            }
        });
    });
}

fn show_plan(ui: &mut Ui, plan: &Plan, is_roomy: bool, commands: &mut Vec<Command>) {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    // One row, since a taller card would hide the end of a table that stands upright.
    ui.horizontal(|ui| {
        ui.vertical(|ui| {
            if !is_roomy {
                ui.set_max_width(ui.available_width() - PLAN_BUTTONS);
            }
            describe_plan(ui, plan, is_roomy);
        });
        ui.add_space(if is_roomy { 12.0 } else { 2.0 });
        let shoot = Button::text("Shoot").key("Enter").primary();
        commands.extend(ui.add(shoot).clicked().then_some(Command::Shoot));
        let (rank, count) = plan.rank();
        let caption =
            if is_roomy { format!("Next ({rank} of {count})") } else { format!("{rank}/{count}") };
        let next = Button::text("Next shot").caption(Some(&caption)).key("N").raised();
        commands.extend((count > 1 && ui.add(next).clicked()).then_some(Command::NextShot));
        let cancel = Button::icon(Icon::Close, "Cancel").key("Esc");
        commands.extend(ui.add(cancel).clicked().then_some(Command::Dismiss));
    });
}

fn describe_plan(ui: &mut Ui, plan: &Plan, is_roomy: bool) {
    let shot = plan.shot();
    let route =
        if shot.banks == 0 { "no banks".into() } else { counted(shot.banks.into(), "bank") };
    let title = RichText::new(format!("{}, {route}", plan.goal)).font(theme::bold(13.0));
    ui.add(Label::new(title).truncate());
    let (angle, speed) = (figure(shot.angle_tolerance), figure(100.0 * shot.speed_tolerance));
    let slack = if is_roomy {
        format!("Forgives ±{angle}° and ±{speed}% of speed")
    } else {
        format!("±{angle}°, ±{speed}% speed")
    };
    widgets::note(ui, slack);
    if plan.is_risky {
        widgets::note(ui, "May cross a hazard");
    }
}

/// Covers the window while a file is held over it.
pub fn show_drop_target(context: &Context) {
    let painter = context.layer_painter(egui::LayerId::new(Order::Foreground, Id::unique("drop")));
    let screen = context.content_rect();
    painter.rect_filled(screen, 0, Color32::from_black_alpha(190));
    painter.rect_stroke(
        screen.shrink(20.0),
        16,
        Stroke::new(2.0, theme::ACCENT),
        StrokeKind::Inside,
    );
    let text = "Drop a scene, a snapshot or a level";
    painter.text(screen.center(), Align2::CENTER_CENTER, text, theme::bold(20.0), theme::TEXT);
}
