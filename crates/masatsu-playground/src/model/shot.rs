//! The preview of a shot not yet played.

use masatsu::{BodyId, BodyKind, BodyView, Ending, Error, Launch, Limit, Prediction, World};

use super::Table;
use super::timeline::MOST_TRACED_BODIES;

/// A preview is made afresh whenever the pointer moves, so it is cut short at this many events.
const PREVIEW_EVENTS: u64 = 20_000;
const PREVIEW_EVENTS_IN_A_CROWD: u64 = 4_000;
const PREVIEW_SECONDS: f64 = 120.0;

/// What a launch would do.
pub struct Preview {
    pub body: BodyId,
    pub kind: BodyKind,
    pub launch: Launch,
    pub prediction: Prediction,
}

impl Preview {
    pub fn new(table: &Table, world: &World, body: BodyId, launch: Launch) -> Result<Self, Error> {
        let mut world = world.clone();
        world.launch(body, launch)?;
        let crowded = world.body_count() > MOST_TRACED_BODIES;
        let limit = Limit::REST
            .time(world.time() + PREVIEW_SECONDS * table.pace())
            .events(if crowded { PREVIEW_EVENTS_IN_A_CROWD } else { PREVIEW_EVENTS });
        Ok(Self { body, kind: world.body(body)?.kind(), launch, prediction: world.predict(limit)? })
    }

    pub fn reaches_rest(&self) -> bool {
        self.prediction.ending == Ending::Rest
    }

    /// The bodies whose paths are worth drawing, as they end up.
    pub fn bodies(&self) -> impl Iterator<Item = BodyView<'_>> {
        let world = &self.prediction.world;
        let crowded = world.body_count() > MOST_TRACED_BODIES;
        world.bodies().filter(move |body| !crowded || body.id() == self.body)
    }
}
