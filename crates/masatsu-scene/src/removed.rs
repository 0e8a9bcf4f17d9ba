//! Things that have been removed from a world, but that it has yet to mention.

use masatsu::{Event, EventKind, Limit, Obstacle, Recording, World};

use crate::slots::Thing;

/// The removed holes that bodies lie in, and the removed sides of contacts whose end the next step
/// will report. One may come more than once. It costs a copy of the world.
pub(crate) fn still_mentioned(world: &World) -> Vec<Thing> {
    // A run of no events gives just what edits have left to report. Had it failed, the recording
    // would hold that all the same.
    let mut waiting = Recording::events_only();
    let _ = world.clone().record(Limit::REST.time(world.time()).events(0), &mut waiting);
    let holes = world.bodies().filter_map(|body| body.hole()).map(Thing::from);
    let things = holes.chain(waiting.events().iter().flat_map(mentioned_by));
    things.filter(|thing| !thing.is_in(world)).collect()
}

/// An event's body, and whatever else it involves.
pub(crate) fn mentioned_by(event: &Event) -> [Thing; 2] {
    let other = match event.kind {
        EventKind::Impact { other, .. }
        | EventKind::ContactBegin { other, .. }
        | EventKind::ContactEnd { other, .. } => match other {
            Obstacle::Body(body) => body.into(),
            Obstacle::Wall(wall) => wall.into(),
            _ => event.body.into(),
        },
        EventKind::Enter { zone, .. } | EventKind::Leave { zone, .. } => zone.into(),
        EventKind::Sink { hole, .. } => hole.into(),
        EventKind::Crush { wall, .. } => wall.into(),
        _ => event.body.into(),
    };
    [event.body.into(), other]
}
