//! The whole window: lays the parts out, and carries out what they ask for.

mod files;
mod intake;
mod layout;

use std::mem;
use std::rc::Rc;

use egui::{Context, Event, PointerState, TouchPhase, Ui};
use masatsu::Error;
use masatsu_scene::BUILT_INS;

pub use self::intake::{Intake, Opened};
use crate::chrome::gallery::Gallery;
use crate::chrome::overlay::{self, Notice};
use crate::chrome::plots::Plots;
use crate::chrome::transport::RATES;
use crate::chrome::{dialog, theme};
use crate::command::{self, Command, View};
use crate::model::{Plan, Session, Source, Table, Take, link};
use crate::platform::{self, Files};
use crate::race::Race;
use crate::stage::Stage;

/// In a window or frame smaller than this, nothing fits.
const SMALLEST: f32 = 180.0;
/// After a stall, playback carries on from where it was rather than leaping.
const LONGEST_FRAME: f32 = 0.1;
const BRIEF_SECONDS: f64 = 5.0;

pub struct App {
    pub session: Session,
    pub stage: Stage,
    pub race: Race,
    pub files: Files,
    context: Context,
    intake: Intake,
    gallery: Gallery,
    view: View,
    /// An index into `RATES`.
    rate: usize,
    panel_open: bool,
    plots: Plots,
    /// `None` leaves it to the scene.
    wants_plots: Option<bool>,
    /// Whether a number was being typed as the last frame ended, since Esc ends that before this one.
    was_typing: bool,
    /// Of the window, in the last frame.
    size: egui::Vec2,
    notice: Option<Notice>,
}

impl App {
    pub fn new(context: &Context, opening: impl Into<Take>) -> Self {
        theme::install(context);
        Self {
            session: Session::new(opening.into()),
            stage: Stage::new(context),
            race: Race::new(),
            files: Files::new(context),
            context: context.clone(),
            intake: Intake::default(),
            gallery: Gallery::new(),
            view: View::Play,
            rate: 0,
            panel_open: false,
            plots: Plots::default(),
            wants_plots: None,
            was_typing: false,
            size: egui::Vec2::ZERO,
            notice: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if ui.available_size().min_elem() < SMALLEST {
            return;
        }
        // Panels and prompts are placed by their last sizes, so a new size takes a second frame.
        if mem::replace(&mut self.size, ui.available_size()) != ui.available_size() {
            ui.request_repaint();
        }
        let_go_if_cancelled(ui.ctx());
        self.receive();
        let keys_are_taken = self.was_typing || self.has_dialog();
        let mut commands = if keys_are_taken { Vec::new() } else { command::typed(ui.ctx()) };
        if !self.has_dialog() {
            self.advance(f64::from(ui.input(|input| input.stable_dt).min(LONGEST_FRAME)));
        }
        self.lay_out(ui, &mut commands);
        self.show_notice();
        self.was_typing = ui.text_edit_focused();
        if !commands.is_empty() || self.is_animating() && !self.has_dialog() {
            ui.request_repaint();
        }
        commands.into_iter().for_each(|command| self.obey(command));
        if !ui.input(|input| input.pointer.any_down()) {
            self.session.end_gesture();
        }
    }

    /// For a screen reader: the dialog's title, or else what the table is doing.
    #[cfg(target_arch = "wasm32")]
    pub fn status(&self) -> &'static str {
        match self.notice {
            Some(Notice::Dialog { title, .. }) => title,
            _ => overlay::status(&self.session, &self.stage),
        }
    }

    /// Keys and time wait for it to be closed.
    fn has_dialog(&self) -> bool {
        matches!(self.notice, Some(Notice::Dialog { .. }))
    }

    fn is_animating(&self) -> bool {
        match self.view {
            View::Play => {
                self.session.playing && !self.stage.holds_time()
                    || self.session.timeline().is_busy()
                    || self.session.scrubbed().is_busy()
            }
            View::Compare => self.race.is_playing(),
        }
    }

    fn advance(&mut self, seconds: f64) {
        let seconds = seconds * RATES[self.rate].0;
        if self.view == View::Compare {
            self.race.advance(seconds);
        } else if let Err(error) = self.stage.advance(&mut self.session, seconds) {
            let details = self.session.table().scene.explain(&error);
            self.session.playing = false;
            self.announce("The run ends early", details);
        }
    }

    fn show_notice(&mut self) {
        match &mut self.notice {
            Some(Notice::Dialog { title, details }) => {
                let is_closed = dialog::show(&self.context, title, details);
                if is_closed {
                    self.notice = None;
                    self.context.request_repaint();
                }
            }
            Some(Notice::Brief { until, .. }) => {
                let now = self.context.time();
                let left = *until.get_or_insert(now + BRIEF_SECONDS) - now;
                self.context.request_repaint_after_secs(left.max(0.0) as f32);
                self.notice.take_if(|_| left <= 0.0);
            }
            None => {}
        }
        if self.context.input(|input| !input.raw.hovered_files.is_empty()) {
            overlay::show_drop_target(&self.context);
        }
    }

    fn obey(&mut self, command: Command) {
        match (command, self.view) {
            (Command::Show(view), _) => self.view = view,
            (Command::TogglePanel, _) => self.panel_open = !self.panel_open,
            (Command::CycleRate, _) => self.rate = (self.rate + 1) % RATES.len(),
            (Command::OpenBuiltIn(index), _) => self.open(Source::built_in(&BUILT_INS[index]), &[]),
            (Command::OpenFile, _) => self.files.ask(),
            (Command::Dismiss, _) => {
                self.stage.cancel();
                (self.notice, self.stage.chosen) = (None, None);
            }
            (Command::Relaunch, View::Compare) => self.race.relaunch(),
            (Command::TogglePlaying, View::Compare) => self.race.toggle_playing(),
            (Command::Seek(frame), View::Compare) => self.race.seek(frame),
            (Command::Nudge(seconds), View::Compare) => self.race.nudge(seconds),
            (_, View::Compare) => {}
            (Command::TogglePlots, _) => self.wants_plots = self.plots_open().map(|open| !open),
            (Command::CopyLink, _) => self.copy_link(),
            (_, View::Play) => {
                self.notice.take_if(|notice| matches!(notice, Notice::Brief { .. }));
                let table = Rc::clone(self.session.table());
                if let Err(error) = self.obey_at_table(command, &table) {
                    self.tell(table.scene.explain(&error));
                }
                // Undo can bring back another scene.
                if !self.session.table().source.is_same(&table.source) {
                    self.stage.reset();
                    self.files.set_address(&link::naming(&self.session.table().source));
                }
                self.stage.attend(command, &self.session);
            }
        }
    }

    fn obey_at_table(&mut self, command: Command, table: &Table) -> Result<(), Error> {
        // A plan holds only for the moment it was made in, so most commands drop it.
        let plan = self.stage.plan.take();
        self.stage.cancel();
        match command {
            Command::FitView => self.stage.plan = plan,
            Command::SaveSnapshot => {
                self.save_snapshot();
                self.stage.plan = plan;
            }
            Command::NextShot => {
                self.stage.plan = plan;
                if let Some(plan) = &mut self.stage.plan {
                    plan.show_next(table, self.session.world())?;
                }
            }
            Command::Shoot => {
                if let Some(Plan { preview, .. }) = plan {
                    self.obey_at_table(Command::Flick(preview.body, preview.launch), table)?;
                }
            }
            Command::Flick(body, launch) => {
                self.stage.chosen = None;
                self.session.shoot(body, launch)?;
            }
            Command::Choose(body) => {
                self.stage.chosen = Some(body).filter(|_| self.stage.chosen != Some(body))
            }
            Command::AimAt(target) => {
                if let Err(reason) = self.stage.aim_at(&mut self.session, target) {
                    self.tell(reason);
                }
            }
            Command::Relaunch => {
                self.stage.chosen = None;
                if let Err(error) = self.session.relaunch(platform::fresh_seed()) {
                    self.refuse_scene(error.to_string());
                }
            }
            Command::TogglePlaying => self.session.toggle_playing(),
            Command::Seek(time) => self.session.seek(time),
            Command::Nudge(seconds) => {
                self.session.seek(self.session.cursor() + seconds * table.pace());
            }
            Command::Undo => self.session.undo(),
            Command::Redo => self.session.redo(),
            Command::Tune(knob, value) => self.session.tune(knob, value)?,
            Command::Untune => self.session.untune()?,
            Command::PutBack(body) => self.session.put_back(body)?,
            _ => {}
        }
        Ok(())
    }

    fn announce(&mut self, title: &'static str, details: String) {
        self.notice = Some(Notice::Dialog { title, details });
    }

    fn tell(&mut self, text: String) {
        self.notice = Some(Notice::Brief { text, until: None });
    }
}

/// A touch that the system takes away is never lifted, so whatever it held would follow the next.
fn let_go_if_cancelled(context: &Context) {
    let is_cancel = |event: &Event| matches!(event, Event::Touch { phase: TouchPhase::Cancel, .. });
    if context.input(|input| input.events.iter().any(is_cancel)) {
        context.stop_dragging();
        context.input_mut(|input| input.pointer = PointerState::default());
    }
}
