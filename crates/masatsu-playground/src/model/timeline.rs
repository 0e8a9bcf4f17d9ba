//! A run from one edit to rest, which can be shown at any moment.
//!
//! A scout world runs ahead, a little each frame, leaving checkpoints. The engine gives the same
//! bits however time is sliced, so any moment is a checkpoint run forward.

use std::time::Duration;

use masatsu::{Ending, Error, Limit, Recording, World};
use web_time::Instant;

/// Beyond this many bodies, paths are a tangle and are not kept.
pub const MOST_TRACED_BODIES: usize = 64;
const MOST_TRACED_EVENTS: u64 = 50_000;
const MOST_CHECKPOINTS: usize = 48;
/// Bodies held over all checkpoints, which bounds their memory.
const MOST_STORED_BODIES: usize = 250_000;
/// Events between looks at the clock.
const SLICE: u64 = 256;
/// A frame's time for each of the two worlds. A heavy scene slows down and the window stays alive.
const ALLOWANCE: Duration = Duration::from_millis(4);

pub struct Timeline {
    /// In order of time. The first is the start.
    checkpoints: Vec<World>,
    events_between_checkpoints: u64,
    scout: World,
    scouting: bool,
    horizon: f64,
    recording: Recording,
    shown: World,
    /// The moment asked for. `shown` may take a few frames to reach it.
    cursor: f64,
    caught_up: bool,
}

impl Timeline {
    /// From `start` to rest, or to the time `horizon` if that is sooner.
    pub fn new(start: World, horizon: f64) -> Self {
        Self {
            events_between_checkpoints: 2_000,
            scout: start.clone(),
            scouting: !start.is_at_rest(),
            horizon,
            recording: Recording::new(),
            shown: start.clone(),
            cursor: start.time(),
            caught_up: true,
            checkpoints: vec![start],
        }
    }

    pub fn world(&self) -> &World {
        &self.shown
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The world as it starts.
    pub fn first(&self) -> &World {
        &self.checkpoints[0]
    }

    /// Whether it is known that nothing happens in it.
    pub fn is_empty(&self) -> bool {
        !self.scouting && self.end() == self.start()
    }

    /// Whether it keeps the bodies' paths.
    pub fn is_traced(&self) -> bool {
        self.scout.body_count() <= MOST_TRACED_BODIES
    }

    pub fn start(&self) -> f64 {
        self.checkpoints[0].time()
    }

    /// As far as is known yet.
    pub fn end(&self) -> f64 {
        self.scout.time()
    }

    pub fn cursor(&self) -> f64 {
        self.cursor
    }

    pub fn reaches_rest(&self) -> bool {
        self.scout.is_at_rest()
    }

    pub fn is_finished(&self) -> bool {
        !self.is_busy() && self.cursor >= self.end()
    }

    /// Whether it has ended with the bodies at rest, but with a wall that goes on moving.
    pub fn idles(&self) -> bool {
        let mut walls = self.shown.walls().map(|(_, wall)| wall);
        self.is_finished()
            && self.reaches_rest()
            && walls.any(|wall| wall.is_enabled() && wall.get_motion().is_some())
    }

    /// Whether `work` has more to do.
    pub fn is_busy(&self) -> bool {
        self.scouting || !self.caught_up
    }

    pub fn seek(&mut self, time: f64) {
        self.cursor = time.clamp(self.start(), self.end());
        self.caught_up = false;
        if self.cursor == self.end() {
            self.shown.clone_from(&self.scout);
            self.caught_up = true;
            return;
        }
        let later = self.checkpoints.partition_point(|world| world.time() <= self.cursor);
        let checkpoint = &self.checkpoints[later - 1];
        if !(checkpoint.time()..=self.cursor).contains(&self.shown.time()) {
            self.shown.clone_from(checkpoint);
        }
    }

    /// Does a frame's work, and moves on by `elapsed` unless the last move is still being made.
    pub fn work(&mut self, elapsed: f64) -> Result<(), Error> {
        // The walls go on past the end, so that the next shot can be timed.
        if self.idles() {
            return self.shown.step(elapsed).map(drop);
        }
        let scouted = self.scout_ahead();
        self.scouting &= scouted.is_ok();
        if self.caught_up && elapsed > 0.0 {
            self.seek(self.cursor + elapsed);
        }
        let deadline = Instant::now() + ALLOWANCE;
        while !self.caught_up {
            let ending = self.shown.run_until(Limit::REST.time(self.cursor).events(SLICE));
            self.caught_up = !matches!(ending, Ok(Ending::Events));
            ending?;
            if Instant::now() > deadline {
                break;
            }
        }
        scouted
    }

    /// Frees what can be worked out again, for a timeline kept only to undo to.
    pub fn shrink(&mut self) {
        self.checkpoints.truncate(1);
    }

    fn scout_ahead(&mut self) -> Result<(), Error> {
        let deadline = Instant::now() + ALLOWANCE;
        while self.scouting {
            let limit = Limit::REST.time(self.horizon).events(SLICE);
            let events = self.scout.event_count() - self.checkpoints[0].event_count();
            let ending = if self.is_traced() && events < MOST_TRACED_EVENTS {
                self.scout.record(limit, &mut self.recording)?
            } else {
                self.scout.run_until(limit)?
            };
            self.scouting = ending == Ending::Events;
            self.keep_checkpoint();
            if Instant::now() > deadline {
                break;
            }
        }
        Ok(())
    }

    fn keep_checkpoint(&mut self) {
        let last = self.checkpoints.last().map_or(0, World::event_count);
        if self.scout.event_count() - last < self.events_between_checkpoints {
            return;
        }
        self.checkpoints.push(self.scout.clone());
        let most = MOST_STORED_BODIES / self.scout.body_count().max(1);
        if self.checkpoints.len() > most.clamp(2, MOST_CHECKPOINTS) {
            self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
            self.events_between_checkpoints *= 2;
        }
    }
}
