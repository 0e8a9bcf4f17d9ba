//! Bevy's time as the engine's.

use std::time::Duration;

use bevy_time::{Time, Virtual};

/// Counts whole nanoseconds, so that the engine's time is the same however frames divide it.
#[derive(Debug)]
pub(crate) struct Clock {
    /// Units of the engine's time in a second.
    speed: f64,
    /// The engine's time when the count began.
    start: f64,
    played: Duration,
    /// Bevy's time at the last step.
    seen: Duration,
}

impl Clock {
    pub fn new() -> Self {
        Self { speed: 1.0, start: 0.0, played: Duration::ZERO, seen: Duration::ZERO }
    }

    pub fn restart(&mut self, start: f64, speed: f64) {
        *self = Self { speed, start, played: Duration::ZERO, seen: self.seen };
    }

    /// The time to step the engine to from `engine_time`, to be `short_by` before this frame's end.
    pub fn advance(&mut self, frame: &Time<Virtual>, short_by: Duration, engine_time: f64) -> f64 {
        // The game has rolled the world back or on, or the last step spent its budget.
        if engine_time != self.time() {
            self.restart(engine_time, self.speed);
        }
        // Earlier frames count for nothing: the game stopped the systems, or replaced its clock.
        let (start, end) = (frame.elapsed().saturating_sub(frame.delta()), frame.elapsed());
        let from = if (start..=end).contains(&self.seen) { self.seen } else { start };
        // A fixed step that was shortened leaves steps due in the past.
        self.seen = end.saturating_sub(short_by).max(from);
        self.played += self.seen - from;
        self.time()
    }

    fn time(&self) -> f64 {
        self.start + self.played.as_secs_f64() * self.speed
    }
}
