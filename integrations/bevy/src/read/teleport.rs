//! Moving the bodies whose `Transform`s were written in one frame.

use masatsu::{BodyId, Error, Launch, Layers, Vec2, World};

use crate::Body;

/// Moves each body, with the motion that it has, and returns the refusals.
pub(super) fn teleport(world: &mut World, moves: &[(BodyId, Vec2)]) -> Vec<(BodyId, Error)> {
    let (mut blocked, mut refusals) = (Vec::new(), Vec::new());
    for &(id, position) in moves {
        match keeping_motion(world, id, |world| world.place(id, position)) {
            Ok(()) => {}
            Err(Error::Overlap { .. }) => blocked.push((id, position)),
            Err(error) => refusals.push((id, error)),
        }
    }
    if !blocked.is_empty() {
        match rearranged(world.clone(), &blocked) {
            Ok(rearranged) => *world = rearranged,
            Err(error) => refusals.extend(blocked.iter().map(|&(id, _)| (id, error))),
        }
    }
    refusals
}

/// All are lifted before any lands, since one may be bound for the place that another is leaving.
fn rearranged(mut world: World, moves: &[(BodyId, Vec2)]) -> Result<World, Error> {
    let mut lifted = Vec::new();
    for &(id, position) in moves {
        lifted.push((id, position, Body::of(world.body(id)?)));
        world.set_layers(id, Layers::NONE)?;
    }
    for (id, position, body) in lifted {
        keeping_motion(&mut world, id, |world| {
            // It can be made solid again only where it overlaps nothing.
            world.place(id, world.free_spot(body.definition().at(position), Some(id))?)?;
            world.set_layers(id, body.layers)?;
            world.place_separated(id, position)
        })?;
    }
    Ok(world)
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
