//! Walls, zones and holes that come, change and go.

use bevy_ecs::prelude::*;
use masatsu::{Error, Pose};

use super::kinds::Scenery;
use crate::components::SpawnOrder;
use crate::hierarchy::{Hierarchy, Place};
use crate::links::SceneryLink;
use crate::{Physics, show};

pub(super) fn remove<C: Scenery>(mut physics: ResMut<Physics>, present: Query<(), With<C>>) {
    let gone = C::links(&mut physics.links).extract_if(|&entity, _| !present.contains(entity));
    let mut gone = Vec::from_iter(gone.filter_map(|(_, link)| link.id));
    gone.sort();
    for id in gone {
        // It fails only if the game has already removed it from the engine.
        C::remove(&mut physics.world, id).ok();
        physics.links.retire(id);
    }
}

pub(super) fn add_or_change<C: Scenery>(
    mut physics: ResMut<Physics>,
    mut things: Query<(Entity, &mut C, &SpawnOrder)>,
    mut hierarchy: Hierarchy,
) {
    let mut due = Vec::new();
    for (entity, component, order) in &mut things {
        let is_as_it_was = C::links(&mut physics.links).get(&entity).is_some_and(|link| {
            link.shown.is(hierarchy.place(entity))
                && (!component.is_changed() || *component == link.component)
        });
        if !is_as_it_was {
            due.push((order.0, entity));
        }
    }
    due.sort();

    for (_, entity) in due {
        let Ok((_, mut component, _)) = things.get_mut(entity) else { continue };
        let (place, old) = (hierarchy.place(entity), C::links(&mut physics.links).remove(&entity));
        let link = match old.and_then(|link| Some((link.id?, link))) {
            None => add(&mut physics, entity, component.clone(), place),
            Some((id, mut link)) => {
                let result = change(&mut physics, entity, id, &mut link, &component, place);
                if physics.checked(entity, "change", result).is_none() {
                    // The entity goes on showing what the engine has.
                    component.set_if_neq(link.component.clone());
                    show::scenery(entity, &mut link, physics.space, &mut hierarchy);
                }
                link
            }
        };
        C::links(&mut physics.links).insert(entity, link);
    }
}

fn add<C: Scenery>(
    physics: &mut Physics,
    entity: Entity,
    component: C,
    shown: Place,
) -> SceneryLink<C, C::Id> {
    let placed = physics.space.pose(shown.position, shown.rotation);
    let added = component.add(&mut physics.world, placed);
    let id = physics.checked(entity, "add", added);
    if let Some(id) = id {
        physics.links.own(id, entity);
    }
    SceneryLink { id, component, placed, travelled: Pose::default(), shown }
}

fn change<C: Scenery>(
    physics: &mut Physics,
    entity: Entity,
    id: C::Id,
    link: &mut SceneryLink<C, C::Id>,
    wanted: &C,
    place: Place,
) -> Result<(), Error> {
    let stays = link.shown.is(place);
    // A `Transform` has fewer digits than the engine, so it is read only if it was written.
    let pose = if stays { link.pose() } else { physics.space.pose(place.position, place.rotation) };
    if !(stays && wanted.adjust(&link.component, &mut physics.world, id, pose)?) {
        let new_id = wanted.replace(&mut physics.world, id, pose)?;
        if new_id != id {
            physics.links.retire(id);
            physics.links.own(new_id, entity);
        }
        (link.id, link.placed, link.travelled) = (Some(new_id), pose, Pose::default());
    }
    (link.component, link.shown) = (wanted.clone(), place);
    Ok(())
}
