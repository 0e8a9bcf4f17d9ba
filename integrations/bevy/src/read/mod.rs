//! Telling the engine what the game has spawned, changed and despawned.
//!
//! Everything is done in the order of spawning or of the engine's handles, never in that of a
//! query or a map, so that the same game gives the same bits.

mod bodies;
mod kinds;
mod scenery;
mod teleport;

use bevy_ecs::prelude::*;

use crate::components::SpawnOrder;
use crate::{Hole, Physics, Wall, Zone};

/// What goes makes room first, and new bodies come last, to be eased clear of all the rest.
pub(crate) fn all(world: &mut World) -> Result {
    #[cfg(feature = "scene")]
    crate::level::follow(world)?;
    world.run_system_cached(note_names)?;
    world.run_system_cached(bodies::remove)?;
    world.run_system_cached(scenery::remove::<Wall>)?;
    world.run_system_cached(scenery::remove::<Zone>)?;
    world.run_system_cached(scenery::remove::<Hole>)?;
    let teleports = world.run_system_cached(bodies::change)?;
    world.run_system_cached(scenery::add_or_change::<Wall>)?;
    world.run_system_cached(scenery::add_or_change::<Zone>)?;
    world.run_system_cached(scenery::add_or_change::<Hole>)?;
    world.run_system_cached_with(bodies::land, teleports)?;
    world.run_system_cached(bodies::add)?;
    Ok(world.run_system_cached(bodies::note_rotations)?)
}

fn note_names(mut physics: ResMut<Physics>, names: Query<(Entity, Ref<Name>, Ref<SpawnOrder>)>) {
    physics.names.retain(|&entity, _| names.contains(entity));
    for (entity, name, order) in &names {
        if name.is_changed() || order.is_added() {
            physics.names.insert(entity, Name::clone(&name));
        }
    }
}
