//! Writing the engine's present into `Transform`s and `Velocity`s.

use bevy_ecs::prelude::*;
use bevy_math::Quat;
use masatsu::BodyView;

use crate::hierarchy::Hierarchy;
use crate::links::SceneryLink;
use crate::{Physics, Space, Velocity};

pub(crate) fn all(
    mut physics: ResMut<Physics>,
    mut hierarchy: Hierarchy,
    mut velocities: Query<&mut Velocity>,
) {
    let Physics { world, links, space, .. } = &mut *physics;
    let mut movers = Vec::from_iter(links.bodies.keys().copied());
    for (&entity, link) in &mut links.walls {
        let pose = link.id.and_then(|id| world.wall_pose(id, world.time()).ok());
        if let Some(pose) = pose.filter(|&pose| pose != link.travelled) {
            link.travelled = pose;
            movers.push(entity);
        }
    }
    // A child is placed against where its parent has got to.
    movers.sort_by_cached_key(|&entity| hierarchy.depth(entity));

    for entity in movers {
        let Some(link) = links.bodies.get_mut(&entity) else {
            if let Some(link) = links.walls.get_mut(&entity) {
                scenery(entity, link, *space, &mut hierarchy);
            }
            continue;
        };
        let Some(body) = link.id.and_then(|id| world.body(id).ok()) else { continue };
        let rotation = link.turn.map(|turn| orientation(body, *space) * turn.unturned);
        hierarchy.put(entity, space.to_bevy(body.position()), rotation);

        let local = hierarchy.local(entity);
        link.translation = local.translation.truncate();
        if let Some(turn) = &mut link.turn {
            turn.rotation = local.rotation;
        }
        link.velocity = space.to_bevy(body.velocity());
        if let Ok(mut velocity) = velocities.get_mut(entity) {
            velocity.set_if_neq(Velocity(link.velocity));
        }
    }
}

/// Puts a wall's, zone's or hole's entity where the engine has it.
pub(crate) fn scenery<C, Id>(
    entity: Entity,
    link: &mut SceneryLink<C, Id>,
    space: Space,
    hierarchy: &mut Hierarchy,
) {
    let pose = link.pose();
    hierarchy.put(entity, space.to_bevy(pose.shift), Some(space.rotation(pose.angle)));
    link.shown = hierarchy.place(entity);
}

pub(crate) fn orientation(body: BodyView, space: Space) -> Quat {
    body.orientation().map_or(Quat::IDENTITY, |it| space.orientation(it))
}
