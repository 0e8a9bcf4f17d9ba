//! That each spell of contact has one beginning and one end.

use std::collections::HashSet;

use masatsu::{BodyId, Event, EventKind, Obstacle, State, World};

use crate::fault::{Fault, FaultKind, require};

#[derive(Default)]
pub struct Contacts {
    open: HashSet<(BodyId, Obstacle)>,
}

impl Contacts {
    pub fn note(&mut self, events: &[Event]) -> Result<(), Fault> {
        for &Event { body, time, kind, .. } in events {
            let is_in_turn = match kind {
                EventKind::ContactBegin { other, .. } => self.open.insert((body, other)),
                EventKind::ContactEnd { other, .. } => self.open.remove(&(body, other)),
                _ => true,
            };
            require!(is_in_turn, FaultKind::Contact, "{body} has {kind:?} out of turn at {time}");
        }
        Ok(())
    }

    /// At rest, only what something drives can still press, and then only on what it touches.
    pub fn check_at_rest(
        &self,
        world: &World,
        is_driven: bool,
        touches: impl Fn(BodyId, Obstacle) -> bool,
    ) -> Result<(), Fault> {
        let in_play = |id| world.body(id).is_ok_and(|body| body.state() != State::Sunk);
        for &(body, other) in &self.open {
            let is_other_in_play = if let Obstacle::Body(id) = other { in_play(id) } else { true };
            let may_last = is_driven && in_play(body) && is_other_in_play && touches(body, other);
            require!(may_last, FaultKind::Contact, "that of {body} and {other:?} never ended");
        }
        Ok(())
    }
}
