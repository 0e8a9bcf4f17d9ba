//! Scenes on their way in or out, as files and as links.

use super::{App, Opened};
use crate::command::View;
use crate::model::{Source, Table, Take, link};
use crate::platform::{self, Arrival};

impl App {
    pub(super) fn receive(&mut self) {
        match self.files.receive() {
            Some(Arrival::Files(files)) => match files.and_then(|files| self.intake.open(files)) {
                Ok(Opened { source, warnings }) => self.open(source, &warnings),
                Err(reason) => self.refuse_scene(reason),
            },
            Some(Arrival::Address(address)) => match link::read(&address, platform::fresh_seed()) {
                Ok(take) => self.play(take),
                Err(reason) => self.announce("That link could not be opened", reason),
            },
            None => {}
        }
    }

    /// A scene that does not load leaves the one in play as it was.
    pub(super) fn open(&mut self, source: Source, warnings: &[String]) {
        match Table::load(source, platform::fresh_seed()) {
            Ok(table) => {
                self.files.set_address(&link::naming(&table.source));
                self.play(table.into());
                self.warn(warnings);
            }
            Err(error) => self.refuse_scene(error.to_string()),
        }
    }

    pub fn warn(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.announce("The level opened, with warnings", warnings.join("\n"));
        }
    }

    fn play(&mut self, take: Take) {
        self.session.open(take);
        self.stage.reset();
        (self.view, self.panel_open, self.notice, self.wants_plots) =
            (View::Play, false, None, None);
    }

    pub(super) fn save_snapshot(&mut self) {
        let name = &self.session.table().source.name;
        let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
        let stem = stem.split("-snapshot").next().unwrap_or(stem);
        match self.files.save(&format!("{stem}-snapshot"), &self.session.snapshot()) {
            Ok(place) => self.tell(format!("Saved {place}")),
            Err(details) => self.announce("The snapshot was not saved", details),
        }
    }

    pub(super) fn copy_link(&mut self) {
        let Some(page) = &self.files.page else { return };
        match self.session.link() {
            Ok(address) => {
                self.files.set_address(&address);
                if platform::can_copy() {
                    self.context.copy_text(format!("{page}{address}"));
                    self.tell("Copied a link to this shot".into());
                } else {
                    self.tell("The link to this shot is in the address bar".into());
                }
            }
            Err(reason) => self.announce("No link was made", reason),
        }
    }

    pub(super) fn refuse_scene(&mut self, details: String) {
        self.announce("That scene could not be opened", details);
    }
}
