//! The bar along the bottom: play, pause, the timeline, slow motion and undo.

use egui::{Align, FontId, Layout, Rect, RichText, Sense, Stroke, Ui, UiBuilder, WidgetInfo};
use egui::{pos2, vec2};

use super::icons::Icon;
use super::theme;
use super::widgets::Button;
use crate::command::Command;

/// Playback speeds, in the order that the button goes through them.
pub const RATES: [(f64, &str); 4] = [(1.0, "1×"), (0.5, "½×"), (0.25, "¼×"), (0.1, "0.1×")];

/// What the bar shows.
pub struct Transport {
    pub start: f64,
    pub end: f64,
    pub now: f64,
    pub unit: &'static str,
    pub playing: bool,
    /// Times to mark on the timeline.
    pub ticks: Vec<f64>,
    /// Whether there is anything to undo and to redo, in a view that has a history.
    pub history: Option<(bool, bool)>,
    /// Whether the plots are open, in a view that can have them.
    pub plots: Option<bool>,
}

impl Transport {
    pub fn show(&self, ui: &mut Ui, rate: usize, commands: &mut Vec<Command>) {
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        let is_wide = ui.available_width() > 660.0;
        if !is_wide {
            ui.horizontal(|ui| self.timeline(ui, commands));
        }
        ui.horizontal(|ui| {
            let (icon, name) =
                if self.playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
            let play = Button::icon(icon, name).key("Space").primary();
            commands.extend(ui.add(play).clicked().then_some(Command::TogglePlaying));
            let caption =
                (ui.available_width() > 325.0 || self.history.is_none()).then_some("Relaunch");
            let relaunch =
                Button::icon(Icon::Relaunch, "Relaunch").caption(caption).key("R").raised();
            commands.extend(ui.add(relaunch).clicked().then_some(Command::Relaunch));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some((can_undo, can_redo)) = self.history {
                    for (enabled, icon, name, key, command) in [
                        (true, Icon::Fit, "Fit the view", "F", Command::FitView),
                        (can_redo, Icon::Redo, "Redo", "Ctrl+Shift+Z", Command::Redo),
                        (can_undo, Icon::Undo, "Undo", "Ctrl+Z", Command::Undo),
                    ] {
                        let button = Button::icon(icon, name).key(key);
                        commands
                            .extend(ui.add_enabled(enabled, button).clicked().then_some(command));
                    }
                }
                if let Some(open) = self.plots {
                    let plots = Button::icon(Icon::Plots, "Plots").key("G");
                    let plots = if open { plots.raised() } else { plots };
                    commands.extend(ui.add(plots).clicked().then_some(Command::TogglePlots));
                }
                let slow = Button::text("Slow motion").caption(Some(RATES[rate].1)).key("S");
                let slow = if rate == 0 { slow } else { slow.raised() };
                commands.extend(ui.add(slow).clicked().then_some(Command::CycleRate));
                if is_wide {
                    self.timeline(ui, commands);
                }
            });
        });
    }

    fn timeline(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let length = self.end - self.start;
        // As wide as it usually gets, so that the rail stays put under a finger.
        let clock_width = 112.0 + 7.5 * (self.unit.len() + 1) as f32;
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
        let grip = rect.with_max_x(rect.right() - clock_width);
        let is_live = length > 0.0;
        let sense = if is_live { Sense::CLICK | Sense::DRAG } else { Sense::hover() };
        let response = ui.interact(grip, ui.scope_id().with("timeline"), sense);
        response.widget_info(|| WidgetInfo::slider(is_live, self.now, "Timeline"));
        let (rail, y) = (grip.x_range().shrink(12.0), rect.center().y);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| rail.span() > 0.0) {
            let share = egui::remap_clamp(pointer.x, rail, 0.0..=1.0);
            commands.push(Command::Seek(egui::lerp(self.start..=self.end, f64::from(share))));
        }

        let decimals = [100.0, 1000.0].iter().filter(|&&limit| length < limit).count();
        let elapsed = self.now - self.start;
        let clock = format!("{elapsed:.decimals$} / {length:.decimals$} {}", self.unit);
        let clock = RichText::new(clock).font(FontId::monospace(12.0)).color(theme::MUTED);
        let corner = UiBuilder::new().max_rect(rect.shrink2(vec2(8.0, 0.0)));
        ui.new_child(corner.layout(Layout::right_to_left(Align::Center))).label(clock);

        let painter = ui.painter();
        let bar = Rect::from_x_y_ranges(rail, y - 2.0..=y + 2.0);
        painter.rect_filled(bar, 2, theme::HOVERED);
        if !is_live {
            return;
        }
        let x = |time: f64| egui::lerp(rail, ((time - self.start) / length) as f32);
        painter.rect_filled(bar.with_max_x(x(self.now)), 2, theme::ACCENT);
        let mut ticks: Vec<_> = self.ticks.iter().map(|&time| x(time).round()).collect();
        ticks.dedup();
        for tick in ticks {
            painter.vline(tick, y + 6.0..=y + 10.0, Stroke::new(1.0, theme::MUTED));
        }
        painter.circle_filled(
            pos2(x(self.now), y),
            if response.hovered() { 8.0 } else { 7.0 },
            theme::TEXT,
        );
    }
}
