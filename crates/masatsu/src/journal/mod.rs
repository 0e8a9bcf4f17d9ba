//! Events and recordings: what happened, kept only when it is asked for.

mod event;
mod recording;

use alloc::vec::Vec;

pub use event::{Event, EventKind};
pub use recording::{Piece, Recording, Sample};

use crate::bodies::Bodies;
use crate::math::Instant;
use crate::model::State;

#[derive(Debug)]
pub(crate) struct Journal {
    /// The last step's events, or during a recorded run the caller's recording.
    recording: Recording,
    /// Whether the clock is moving, and not being edited between steps.
    is_running: bool,
    /// Contacts that an edit has ended, for the next step to report.
    unreported: Vec<Event>,
}

impl Default for Journal {
    fn default() -> Self {
        let recording = Recording::keeping(false, false);
        Self { recording, is_running: false, unreported: Vec::new() }
    }
}

/// A clone has taken no step of its own, so it has no last events.
impl Clone for Journal {
    fn clone(&self) -> Self {
        Self { unreported: self.unreported.clone(), ..Self::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.forget_events();
        self.unreported.clone_from(&source.unreported);
    }
}

impl Journal {
    #[inline]
    pub fn events(&self) -> &[Event] {
        self.recording.events()
    }

    #[inline]
    pub fn forget_events(&mut self) {
        self.recording.events.clear();
    }

    #[inline]
    pub fn keeps_events(&self) -> bool {
        self.recording.keeps_events
    }

    #[inline]
    pub fn keep_events(&mut self, on: bool) {
        self.recording.keeps_events = on;
    }

    /// Writes to the caller's recording until it is swapped back.
    pub fn swap(&mut self, recording: &mut Recording) {
        core::mem::swap(&mut self.recording, recording);
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    #[inline]
    pub fn start_running(&mut self) {
        self.is_running = true;
        if !self.unreported.is_empty() {
            let keeps_events = self.keeps_events();
            self.recording.events.extend(self.unreported.drain(..).filter(|_| keeps_events));
        }
    }

    #[inline]
    pub fn stop_running(&mut self) {
        self.is_running = false;
    }

    #[inline]
    pub fn report(&mut self, bodies: &Bodies, now: Instant, body: u32, kind: EventKind) {
        if self.keeps_events() {
            self.recording.events.push(Event::new(bodies, now, body, kind));
        }
    }

    /// Reports an event that must not be lost, even if an edit causes it between steps.
    pub fn report_surely(&mut self, event: Event) {
        if !self.is_running {
            self.unreported.push(event);
        } else if self.keeps_events() {
            self.recording.events.push(event);
        }
    }

    #[cfg(feature = "serde")]
    pub fn unreported(&self) -> &[Event] {
        &self.unreported
    }

    /// Notes a body's new piece, and the `new_state` that came with it, if any.
    #[inline(always)]
    pub fn note_piece(&mut self, bodies: &Bodies, body: u32, new_state: Option<State>) {
        self.recording.begin_piece(bodies, body);
        let kind = match new_state {
            Some(State::Resting) => EventKind::Stop,
            Some(State::Rolling) => EventKind::Roll,
            _ => return,
        };
        self.report(bodies, bodies.piece(body).start, body, kind);
    }
}
