//! That rest lasts, costs nothing, and has a cause.

use masatsu::{BodyKind, BodyView, State, Vec2, World};

use super::ledger::{pull, surroundings};
use crate::fault::{Fault, FaultKind, require, stopped};

/// How long a world at rest is left alone.
const WAIT: f64 = 1e4;
/// By how much a pull may beat friction and be put down to the error of a stop, as a share of gravity.
const EXCESS: f64 = 1e-4;

/// Each wall that is still passing over a body takes one event to be done with it.
pub fn check_that_it_lasts(world: &World, passages: u64) -> Result<(), Fault> {
    let (mut later, time) = (world.clone(), world.time());
    let first = later.step(WAIT).map_err(stopped)?.first().copied();
    require!(first.is_none(), FaultKind::Restless, "at rest at {time}, and then {first:?}");
    let work = later.event_count() - world.event_count();
    require!(
        work <= passages,
        FaultKind::Restless,
        "at rest at {time}, and then {work} more events"
    );
    for (body, after) in world.bodies().zip(later.bodies()) {
        let stays = body.position() == after.position()
            && after.velocity() == Vec2::ZERO
            && matches!(after.state(), State::Resting | State::Sunk);
        require!(stays, FaultKind::Restless, "at rest at {time} with {body:?}, and then {after:?}");
    }
    Ok(())
}

/// For a body at rest that touches nothing. One on a crease passes.
pub fn check_that_friction_holds(world: &World, body: BodyView) -> Result<(), Fault> {
    let (place, gravity) = (body.position(), world.gravity());
    let surface = world.surface_at(place);
    let own = pull(world, body, place);
    let differs = |near: Vec2| {
        pull(world, body, near).distance(own) > EXCESS * gravity
            || world.surface_at(near).slope(surface.get_slope()) != surface
    };
    if surroundings(place, body.radius()).into_iter().any(differs) {
        return Ok(());
    }
    let holding = surface.get_static_friction().unwrap_or(surface.get_friction());
    let friction = match body.kind() {
        BodyKind::Disc => holding,
        _ => (1.4 * surface.get_rolling_friction()).min(3.5 * holding),
    };
    let most =
        friction * body.friction_scale() * (1.0 - surface.get_slope().length_squared()).sqrt();
    let most = body.drive().map_or(most, |drive| drive.max_force / (body.mass() * gravity));
    let (id, share) = (body.id(), own.length() / gravity);
    // On a belt, its friction may be just what matches the pull.
    let is_held = share <= most + EXCESS || surface.get_velocity() != Vec2::ZERO;
    require!(
        is_held,
        FaultKind::Stuck,
        "{id} rests at {place:?} under {share:.4e} g, with friction for {most:.4e}"
    );
    Ok(())
}
