//! Where each part goes, in a window of any size.

use egui::{CentralPanel, Frame, Panel, ScrollArea, Ui};
use masatsu::EventKind;

use super::App;
use crate::chrome::overlay::{self, Notice};
use crate::chrome::transport::Transport;
use crate::chrome::{header, sidebar, theme};
use crate::command::{Command, View};
use crate::model::{Knob, Table};

/// Below this width in points, the sidebar folds away.
const WIDE: f32 = 820.0;
/// The table keeps at least this much of the height, and plots that would not leave it are left out.
const LOWEST_TABLE: f32 = 150.0;

impl App {
    pub(super) fn lay_out(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let is_wide = ui.available_width() >= WIDE;
        let margin = if is_wide { 16 } else { 10 };
        Panel::top("header").exact_size(54.0).frame(theme::panel(margin, 0)).show(ui, |ui| {
            header::show(
                ui,
                self.view,
                (!is_wide).then_some(self.panel_open),
                self.files.has_links(),
                commands,
            );
        });
        if is_wide {
            let panel = Panel::left("sidebar").exact_size(288.0).resizable(false);
            panel.frame(theme::panel(0, 0)).show(ui, |ui| self.show_sidebar(ui, true, commands));
        }
        Panel::bottom("transport").resizable(false).frame(theme::panel(margin, 9)).show(ui, |ui| {
            self.transport().show(ui, self.rate, commands);
        });
        if !is_wide && self.panel_open {
            let panel = if ui.available_width() > 1.5 * ui.available_height() {
                Panel::right("drawer").exact_size(304.0)
            } else {
                Panel::bottom("sheet").exact_size(0.42 * ui.available_height())
            };
            panel
                .resizable(false)
                .frame(theme::panel(0, 0))
                .show(ui, |ui| self.show_sidebar(ui, false, commands));
        }
        if self.view == View::Play && self.plots_open() == Some(true) {
            self.show_plots(ui);
        }
        CentralPanel::default().frame(Frame::new().fill(theme::BACKDROP)).show(ui, |ui| match self
            .view
        {
            View::Play => self.show_table(ui, commands),
            View::Compare => self.race.show(ui),
        });
    }

    fn show_sidebar(&mut self, ui: &mut Ui, is_wide: bool, commands: &mut Vec<Command>) {
        ScrollArea::vertical().id_salt(self.view == View::Compare).auto_shrink(false).show(
            ui,
            |ui| {
                theme::panel(16, 6).show(ui, |ui| {
                    if self.view == View::Compare {
                        return self.race.show_controls(ui);
                    }
                    self.gallery.show(ui, &self.stage, &self.session.table().source, commands);
                    if !is_wide {
                        ui.horizontal(|ui| {
                            header::file_buttons(ui, self.files.has_links(), commands)
                        });
                    }
                    sidebar::show_physics(ui, &self.session, &mut self.stage, commands);
                    // Only where they fit without scrolling.
                    if ui.clip_rect().bottom() - ui.cursor().top() > 140.0 {
                        sidebar::show_gestures(ui, self.session.table());
                    }
                });
            },
        );
    }

    fn show_table(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let rect = ui.max_rect();
        self.stage.show(ui, &self.session, commands);
        overlay::show_caption(ui, rect, &self.session, &self.stage);
        let brief = match &self.notice {
            Some(Notice::Brief { text, .. }) => Some(text.as_str()),
            _ => None,
        };
        overlay::show_prompt(ui, rect, &self.session, &self.stage, brief, commands);
    }

    /// Whether the plots are open, unless there is nothing to plot. A slope opens them unasked.
    pub(super) fn plots_open(&self) -> Option<bool> {
        let is_lesson = self.session.table().knobs.contains(&Knob::Slope);
        self.session.timeline().is_traced().then_some(self.wants_plots.unwrap_or(is_lesson))
    }

    fn show_plots(&mut self, ui: &mut Ui) {
        let room = ui.available_size();
        let height = (0.36 * room.y).clamp(112.0, 220.0);
        let panel = if room.x > 1.2 * room.y && room.x > 560.0 {
            Panel::right("plots beside").exact_size((0.36 * room.x).min(440.0))
        } else if room.y - height >= LOWEST_TABLE {
            Panel::bottom("plots below").exact_size(height)
        } else {
            return;
        };
        panel.resizable(false).frame(theme::panel(12, 8)).show(ui, |ui| {
            self.plots.show(ui, &self.session, self.stage.chosen);
        });
    }

    fn transport(&self) -> Transport {
        if self.view == View::Compare {
            return self.race.transport();
        }
        let timeline = self.session.scrubbed();
        let events = timeline.recording().events().iter();
        let knocks =
            events.filter(|e| matches!(e.kind, EventKind::Impact { .. } | EventKind::Sink { .. }));
        Transport {
            start: timeline.start(),
            end: timeline.end(),
            now: self.session.cursor(),
            unit: time_unit(self.session.table()),
            playing: self.session.playing,
            ticks: knocks.map(|event| event.time).collect(),
            history: Some((self.session.can_undo(), self.session.can_redo())),
            plots: self.plots_open(),
        }
    }
}

/// Scenes state no units. One that needs no gravity and plays many ticks a second counts frames.
fn time_unit(table: &Table) -> &'static str {
    if table.scene.world.gravity() == 1.0 && table.pace() >= 10.0 { "frames" } else { "s" }
}
