//! Moving the bodies whose `Transform`s were written in one frame.
//!
//! What is in a body's way may itself be changed in that frame. So a body that is blocked waits at
//! the nearest free spot, and lands once the other changes have been made.

use masatsu::{BodyId, Error, Launch, Layers, Vec2, World};

use crate::Body;

#[derive(Debug, Default)]
pub(super) struct Teleports {
    /// Each body that waits, and where it is bound.
    waiting: Vec<(BodyId, Vec2)>,
    refusals: Vec<(BodyId, Error)>,
}

impl Teleports {
    /// Moves each body, with the motion that it has.
    pub fn begin(world: &mut World, moves: &[(BodyId, Vec2)]) -> Self {
        let (mut waiting, mut refusals) = (Vec::new(), Vec::new());
        for &(id, position) in moves {
            match keeping_motion(world, id, |world| world.place(id, position)) {
                Ok(()) => {}
                Err(Error::Overlap { .. }) => waiting.push((id, position)),
                Err(error) => refusals.push((id, error)),
            }
        }
        if let Err(error) = set_aside(world, &waiting, None) {
            refusals.extend(waiting.drain(..).map(|(id, _)| (id, error)));
        }
        Self { waiting, refusals }
    }

    /// A body that its new layers would leave overlapping something waits too.
    pub fn set_layers(
        &mut self,
        world: &mut World,
        id: BodyId,
        layers: Layers,
    ) -> Result<(), Error> {
        match world.set_layers(id, layers) {
            Err(Error::Overlap { .. }) => {}
            result => return result,
        }
        let here = (id, world.body(id)?.position());
        set_aside(world, &[here], Some(layers))?;
        if self.waiting.iter().all(|&(other, _)| other != id) {
            self.waiting.push(here);
        }
        Ok(())
    }

    /// Lands those that wait, and returns all the refusals.
    pub fn finish(mut self, world: &mut World) -> Vec<(BodyId, Error)> {
        for (id, position) in self.waiting {
            let landed = keeping_motion(world, id, |world| world.place_separated(id, position));
            self.refusals.extend(landed.err().map(|error| (id, error)));
        }
        self.refusals
    }
}

/// Puts each at the free spot nearest to its goal, with these `layers` or its own. An error moves
/// none. All are lifted first, since one may be bound for the place that another is leaving.
fn set_aside(
    world: &mut World,
    goals: &[(BodyId, Vec2)],
    layers: Option<Layers>,
) -> Result<(), Error> {
    if goals.is_empty() {
        return Ok(());
    }
    let (mut trial, mut lifted) = (world.clone(), Vec::new());
    for &(id, goal) in goals {
        let body = Body::of(trial.body(id)?);
        lifted.push((id, goal, body.layers(layers.unwrap_or(body.layers))));
        trial.set_layers(id, Layers::NONE)?;
    }
    for (id, goal, body) in lifted {
        let spot = trial.free_spot(body.definition().at(goal), Some(id))?;
        keeping_motion(&mut trial, id, |trial| trial.place(id, spot))?;
        trial.set_layers(id, body.layers)?;
    }
    *world = trial;
    Ok(())
}

fn keeping_motion(
    world: &mut World,
    id: BodyId,
    place: impl FnOnce(&mut World) -> Result<(), Error>,
) -> Result<(), Error> {
    let body = world.body(id)?;
    let motion = Launch::new(body.velocity()).with_spin(body.spin());
    place(world)?;
    world.launch(id, motion)
}
