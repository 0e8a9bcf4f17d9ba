//! Bevy's time as the engine's.

use std::time::Duration;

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

    /// The time to step the engine to from `engine_time`, now that Bevy's is `elapsed`.
    pub fn advance(&mut self, elapsed: Duration, engine_time: f64) -> f64 {
        // The game has rolled the world back or on, or the last step spent its budget.
        if engine_time != self.time() {
            self.restart(engine_time, self.speed);
        }
        self.played += elapsed.saturating_sub(self.seen);
        self.seen = elapsed;
        self.time()
    }

    fn time(&self) -> f64 {
        self.start + self.played.as_secs_f64() * self.speed
    }
}
