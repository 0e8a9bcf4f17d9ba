//! Everything that one step of undo brings back.

use std::rc::Rc;

use masatsu::{Error, World};

use super::timeline::MOST_TRACED_BODIES;
use super::{Table, Timeline, Tuning};

/// Seconds of playback after which a timeline ends, if things still move.
const LONGEST_TIMELINE: f64 = 120.0;

/// A table, its sliders, and a run on it.
pub struct Take {
    pub(super) table: Rc<Table>,
    pub(super) timeline: Timeline,
    /// The world as the last shot began, with the sliders as they are now.
    pub(super) last_shot: World,
    /// The run from there, if a slider was moved once it was over and left `timeline` empty.
    pub(super) replay: Option<Timeline>,
    pub(super) tuning: Tuning,
}

impl From<Table> for Take {
    fn from(table: Table) -> Self {
        Self::opening(Rc::new(table), Tuning::default())
    }
}

impl Take {
    pub(super) fn opening(table: Rc<Table>, tuning: Tuning) -> Self {
        match opening_world(&table, &tuning) {
            Ok(world) => Self::starting(table, world, tuning),
            // Fresh random values may not take the old settings.
            Err(_) => Self::opening(table, Tuning::default()),
        }
    }

    pub(super) fn starting(table: Rc<Table>, world: World, tuning: Tuning) -> Self {
        Self { timeline: run(&table, &world), table, last_shot: world, replay: None, tuning }
    }

    /// The timeline that the player scrubs through.
    pub(super) fn scrubbed(&self) -> &Timeline {
        self.replay.as_ref().unwrap_or(&self.timeline)
    }

    /// Does a frame's work, and lets `elapsed` of the scene's time pass.
    pub(super) fn work(&mut self, elapsed: f64) -> Result<(), Error> {
        self.timeline.work(elapsed)?;
        if self.timeline.is_empty() && !self.last_shot.is_at_rest() {
            self.replay.get_or_insert_with(|| run(&self.table, &self.last_shot)).work(0.0)?;
        }
        Ok(())
    }
}

pub(super) fn opening_world(table: &Table, tuning: &Tuning) -> Result<World, Error> {
    let mut world = table.scene.world.clone();
    if world.body_count() <= MOST_TRACED_BODIES {
        world.track_orientation(true);
    }
    tuning.apply(&mut world, &table.scene.world)?;
    Ok(world)
}

fn run(table: &Table, start: &World) -> Timeline {
    let until = table.scene.until().filter(|&until| until > start.time());
    Timeline::new(start.clone(), until.unwrap_or(start.time() + LONGEST_TIMELINE * table.pace()))
}
