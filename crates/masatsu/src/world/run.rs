//! Moving the clock.

use super::World;
use super::limit::{Ending, Limit};
use crate::error::{Error, require};
use crate::journal::{Event, Recording};
use crate::math::Instant;
use crate::math::tolerance::LATEST;
use crate::schedule::{Due, Pending};

/// What is going to happen. See [`World::predict`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prediction {
    /// The world as it will be at the end.
    pub world: World,
    /// The paths and events on the way.
    pub recording: Recording,
    /// Why it ends there.
    pub ending: Ending,
}

/// What else ends a call, besides its [`Limit`].
#[derive(Clone, Copy, PartialEq)]
enum Halt {
    AtRest,
    AtAnEvent,
    Never,
}

impl World {
    /// The clock. It starts at 0.
    #[inline]
    pub fn time(&self) -> f64 {
        self.clock.now.0
    }

    /// Whether no body moves or spins, lies in a hole waiting for the next step to sink it, or is
    /// in the way of a moving wall.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.is_still() && !self.is_about_to_sink() && !self.awaits_wall()
    }

    #[inline]
    pub(super) fn is_still(&self) -> bool {
        self.bodies.moving() == 0
    }

    /// Whether, with everything still, a body has been left in a hole.
    fn is_about_to_sink(&self) -> bool {
        let in_hole = |body: u32| {
            self.bodies.is_in_play(body)
                && self.hole_at(self.bodies.piece(body).path.position).is_some()
        };
        !self.scenery.holes().is_empty() && self.schedule.any_imminent(in_hole)
    }

    /// What the last step returned. After one that failed, what happened up to the failure, which
    /// is nothing if it was refused.
    pub fn last_events(&self) -> &[Event] {
        self.journal.events()
    }

    /// The impacts so far, of body on body and body on wall. Lasting contact adds none.
    pub fn impacts(&self) -> u64 {
        self.clock.impacts
    }

    /// The work done so far, in the budget's unit: one for each event, and one for each body in
    /// each step of lasting contact. A crush, or a long search of a moving wall, counts as many.
    pub fn event_count(&self) -> u64 {
        self.clock.event_count
    }

    /// The most work that one call may do before it fails with [`Error::BudgetSpent`]. By default
    /// twenty million, and 200 more for each body.
    pub fn event_budget(&self) -> u64 {
        self.clock.budget.unwrap_or(20_000_000 + 200 * self.body_count() as u64)
    }

    /// Sets [`event_budget`](Self::event_budget), or with `None` goes back to the default. Returns
    /// the setting that it replaces.
    pub fn set_event_budget(&mut self, budget: impl Into<Option<u64>>) -> Option<u64> {
        core::mem::replace(&mut self.clock.budget, budget.into())
    }

    /// Moves the clock to `time`, and returns what happened, in order.
    ///
    /// Equal edits at equal times give equal bits, whatever other times were stepped to. If it fails
    /// on the way, [`last_events`](Self::last_events) has what happened until then.
    #[inline]
    pub fn step_to(&mut self, time: f64) -> Result<&[Event], Error> {
        self.step_with(time, Halt::Never)
    }

    /// [`step_to`](Self::step_to) the present time plus `dt`. Sums of steps round differently, so
    /// replay edits by their times and not by their frames.
    #[inline]
    pub fn step(&mut self, dt: f64) -> Result<&[Event], Error> {
        self.journal.forget_events();
        require(dt >= 0.0 && dt.is_finite(), "dt", dt, "finite and not negative")?;
        self.step_to(self.clock.now.0 + dt)
    }

    /// Moves the clock to the exact moment of the next event, so that a rule can act on it there.
    ///
    /// If nothing happens by `latest` it returns no events, with the clock at `latest`. That may
    /// be infinite: the clock then stays where everything came to rest.
    ///
    /// ```
    /// # use masatsu::*;
    /// # let mut world = World::new(Surface::new(0.2))?;
    /// # let brick = world.add_wall(Wall::segment([0.5, -1.0], [0.5, 1.0]))?;
    /// # world.add_body(Body::disc(0.05).velocity([2.0, 0.0]))?;
    /// while let Some(&event) = world.step_to_next_event(10.0)?.first() {
    ///     if let EventKind::Impact { other: Obstacle::Wall(wall), .. } = event.kind {
    ///         world.remove_wall(wall)?;
    ///     }
    /// }
    /// assert!(world.wall(brick).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn step_to_next_event(&mut self, latest: f64) -> Result<&[Event], Error> {
        self.step_with(latest, Halt::AtAnEvent)
    }

    /// Runs until everything has stopped, and records nothing.
    pub fn run(&mut self) -> Result<(), Error> {
        self.run_until(Limit::REST).map(drop)
    }

    /// Runs to rest or to `limit`, and records nothing.
    pub fn run_until(&mut self, limit: Limit) -> Result<Ending, Error> {
        self.record(limit, &mut Recording::keeping(false, false))
    }

    /// Runs to rest or to `limit`, and appends to `recording`, even if the run then fails.
    pub fn record(&mut self, limit: Limit, recording: &mut Recording) -> Result<Ending, Error> {
        self.check_limit(limit)?;
        if limit.time.is_infinite()
            && limit.impacts == u64::MAX
            && let Some(body) = self.unstoppable_body()
        {
            return Err(Error::NeverStops { body });
        }
        recording.open(&self.bodies, self.clock.now);
        self.journal.swap(recording);
        let ending = self.advance(limit, Halt::AtRest);
        self.journal.swap(recording);
        recording.close(self.clock.now.0);
        ending
    }

    /// The paths and events to come, with the very bits that a run will give. The world is not touched.
    ///
    /// ```
    /// # use masatsu::*;
    /// let mut world = World::with_gravity(Surface::new(1.0), 1.0)?;
    /// let puck = world.add_body(Body::disc(0.05).velocity([2.0, 0.0]))?;
    /// let preview = world.predict(Limit::REST)?;
    /// assert_eq!(preview.world.body(puck)?.position(), Vec2::new(2.0, 0.0));
    /// assert_eq!(world.time(), 0.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn predict(&self, limit: Limit) -> Result<Prediction, Error> {
        let (mut world, mut recording) = (self.clone(), Recording::new());
        let ending = world.record(limit, &mut recording)?;
        Ok(Prediction { world, recording, ending })
    }

    pub(crate) fn check_limit(&self, limit: Limit) -> Result<(), Error> {
        self.check_time(limit.time, true)
    }

    #[inline]
    fn check_time(&self, time: f64, may_be_infinite: bool) -> Result<(), Error> {
        require(time >= self.clock.now.0, "time", time, "no earlier than the world's clock")?;
        require(
            time < LATEST || (may_be_infinite && time.is_infinite()),
            "time",
            time,
            "below 1e100",
        )?;
        Ok(())
    }

    #[inline]
    fn step_with(&mut self, time: f64, halt: Halt) -> Result<&[Event], Error> {
        self.journal.forget_events();
        self.check_time(time, halt == Halt::AtAnEvent)?;
        self.journal.keep_events(true);
        let ending = self.advance(Limit::REST.time(time), halt);
        self.journal.keep_events(false);
        ending.map(|_| self.journal.events())
    }

    #[inline]
    fn advance(&mut self, limit: Limit, halt: Halt) -> Result<Ending, Error> {
        self.journal.start_running();
        let ending = self.take_events(limit, halt);
        self.journal.stop_running();
        ending
    }

    fn take_events(&mut self, limit: Limit, halt: Halt) -> Result<Ending, Error> {
        let mut earlier_work = core::mem::take(&mut self.clock.paused_work);
        if self.schedule.has_deferred() {
            earlier_work = 0;
            self.catch_up(self.clock.now);
        }
        let (impacts, events, budget) =
            (self.clock.impacts, self.clock.event_count, self.event_budget());
        let halts_at_rest = halt == Halt::AtRest || limit.time.is_infinite();
        loop {
            self.schedule.fetch_ahead(&self.bodies, &self.broad_phase);
            let first = self.schedule.first();
            let work = self.clock.event_count - events;
            if halt == Halt::AtAnEvent && !self.journal.events().is_empty() {
                return Ok(Ending::Events);
            } else if halts_at_rest
                && self.is_still()
                && first.is_none_or(|(_, time)| time > self.clock.now.0)
                && !self.awaits_wall()
            {
                // The clock that `step_to` this time would leave, so that a replay matches.
                self.clock.now = self.clock.now.or_later(Instant::at(self.clock.now.0));
                return Ok(Ending::Rest);
            } else if self.clock.impacts - impacts >= limit.impacts {
                return Ok(Ending::Impacts);
            } else if work >= limit.events {
                self.clock.paused_work = earlier_work + work;
                return Ok(Ending::Events);
            }
            let Some((body, _)) = first.filter(|(_, time)| *time <= limit.time) else {
                return self.idle_until(limit.time);
            };
            let agenda = *self.schedule.agenda(body);
            let Pending { time, due, .. } = agenda.pending;
            if agenda.crosses_first() {
                self.cross_cell(body, agenda.crossing);
            } else if due.is_stale(&self.bodies) {
                self.forecast(body, time);
            } else {
                self.clock.now = self.clock.now.or_later(time);
                if earlier_work + work >= budget {
                    return Err(self.budget_spent(budget, body, due));
                }
                self.clock.event_count += 1;
                self.resolve(body, due);
                if limit.time.is_infinite()
                    && due == Due::PieceEnd
                    && (self.bodies.record(body).may_run_away() || self.scenery.has_moving_walls())
                    && self.runs_away(body, halt != Halt::AtRest || limit.impacts < u64::MAX)
                {
                    return Err(Error::NeverStops { body: self.bodies.id(body) });
                }
                if self.broad_phase.count_event() {
                    self.renew_grid(self.clock.now);
                }
            }
        }
    }

    #[inline]
    fn cross_cell(&mut self, body: u32, time: Instant) {
        if self.broad_phase.cross(body, self.bodies.piece(body).position(time)) {
            self.renew_grid(time);
        } else {
            self.forecast(body, time);
        }
    }

    fn idle_until(&mut self, time: f64) -> Result<Ending, Error> {
        if time.is_finite() {
            self.clock.now = self.clock.now.or_later(Instant::at(time));
            return Ok(Ending::Time);
        }
        // The grid followed the bodies out to infinity, and the clock did not.
        self.broad_phase.stop_coasting();
        self.rebuild_grid(self.clock.now);
        self.moving_body().map_or(Ok(Ending::Rest), |body| Err(Error::NeverStops { body }))
    }

    #[cold]
    fn budget_spent(&self, budget: u64, body: u32, due: Due) -> Error {
        let island = self.islands.get(self.bodies.piece(body).island);
        let pair = due.pair(body).or_else(|| Some(island?.links.first()?.pair));
        let body = self.bodies.id(pair.map_or(body, |pair| pair.body));
        let other = pair.map(|pair| pair.obstacle(&self.bodies, &self.scenery));
        Error::BudgetSpent { budget, body, other }
    }
}
