//! Bodies that come, change and go.

use bevy_ecs::prelude::*;
use masatsu::{BodyId, BodyKind, Error, Launch};

use super::teleport::Teleports;
use crate::components::{ImpactTables, SpawnOrder};
use crate::hierarchy::{Hierarchy, same};
use crate::links::{BodyLink, Turn};
use crate::{Body, Physics, ShowRoll, Velocity, show};

/// Takes out those that are despawned or disabled, or have lost their `Body` or changed its kind.
pub(super) fn remove(mut physics: ResMut<Physics>, bodies: Query<&Body>) {
    let is_gone = |&entity: &Entity, link: &mut BodyLink| {
        !bodies.get(entity).is_ok_and(|body| body.kind == link.body.kind)
    };
    let gone = physics.links.bodies.extract_if(is_gone).filter_map(|(_, link)| link.id);
    let mut gone = Vec::from_iter(gone);
    gone.sort();
    for id in gone {
        // It fails only if the game has already removed it from the engine.
        physics.world.remove_body(id).ok();
        physics.links.retire(id);
    }
}

pub(super) fn change(
    mut physics: ResMut<Physics>,
    mut bodies: Query<(Entity, &mut Body, Option<&Velocity>)>,
    hierarchy: Hierarchy,
) -> Teleports {
    let (mut edited, mut moved, mut launched) = (Vec::new(), Vec::new(), Vec::new());
    let Physics { links, space, .. } = &mut *physics;
    for (entity, body, velocity) in &mut bodies {
        let Some(link) = links.bodies.get_mut(&entity) else { continue };
        let is_edited = body.is_changed() && *body != link.body;
        let is_moved = !same(hierarchy.local(entity).translation.truncate(), link.translation);
        let velocity = velocity.map(|it| it.0).filter(|&it| !same(it, link.velocity));
        let Some(id) = link.id else {
            if is_edited || is_moved || velocity.is_some() {
                // It was refused, and gets another try as a new one.
                links.bodies.remove(&entity);
            }
            continue;
        };
        edited.extend(is_edited.then_some((id, entity)));
        moved.extend(is_moved.then(|| (id, space.to_floor(hierarchy.place(entity).position))));
        launched.extend(velocity.map(|velocity| (id, entity, space.to_floor(velocity))));
    }
    edited.sort();
    moved.sort_by_key(|it| it.0);
    launched.sort_by_key(|it| it.0);

    let mut teleports = Teleports::begin(&mut physics.world, &moved);
    for (id, entity) in edited {
        if let Ok((_, mut body, _)) = bodies.get_mut(entity) {
            let accepted = edit(&mut physics, &mut teleports, entity, id, *body);
            body.set_if_neq(accepted);
        }
    }
    for (id, entity, velocity) in launched {
        let spin = physics.world.body(id).map(|body| body.spin()).unwrap_or_default();
        let result = physics.world.launch(id, Launch::new(velocity).with_spin(spin));
        physics.checked(entity, "launch", result);
    }
    teleports
}

pub(super) fn land(In(teleports): In<Teleports>, mut physics: ResMut<Physics>) {
    for (id, error) in teleports.finish(&mut physics.world) {
        let refusal = physics.refusal(physics.entity(id), "move", error);
        physics.refusals.push(refusal);
    }
}

/// Sets each field that has changed, and returns the body with any that were refused as they were.
fn edit(
    physics: &mut Physics,
    teleports: &mut Teleports,
    entity: Entity,
    id: BodyId,
    wanted: Body,
) -> Body {
    let Some(mut body) = physics.links.bodies.get(&entity).map(|link| link.body) else {
        return wanted;
    };
    if wanted.layers != body.layers {
        let result = teleports.set_layers(&mut physics.world, id, wanted.layers);
        body.layers =
            physics.checked(entity, "change", result).map_or(body.layers, |()| wanted.layers);
    }
    macro_rules! set {
        ($($field:ident $setter:ident),*) => {
            let Body { kind: _, layers: _, $($field),* } = wanted;
            $(if $field != body.$field {
                let result = physics.world.$setter(id, $field);
                if physics.checked(entity, "change", result).is_some() {
                    body.$field = $field;
                }
            })*
        };
    }
    set!(
        radius set_radius_separated,
        mass set_mass,
        restitution set_restitution,
        friction_scale set_friction_scale,
        grip set_grip,
        force set_force,
        drive set_drive
    );
    physics.links.bodies.entry(entity).and_modify(|link| link.body = body);
    body
}

pub(super) fn add(
    mut physics: ResMut<Physics>,
    bodies: Query<(Entity, &Body, Option<&Velocity>, &SpawnOrder)>,
    tables: Query<&ImpactTables>,
    hierarchy: Hierarchy,
) {
    let is_new = |entity| !physics.links.bodies.contains_key(&entity);
    let mut new = Vec::from_iter(bodies.iter().filter(|it| is_new(it.0)));
    new.sort_by_key(|(.., order)| order.0);
    for (entity, &body, velocity, _) in new {
        let Velocity(velocity) = velocity.copied().unwrap_or_default();
        let position = physics.space.to_floor(hierarchy.place(entity).position);
        let definition = body.definition().at(position).velocity(physics.space.to_floor(velocity));
        let result = match physics.world.add_body(definition) {
            Err(Error::Overlap { .. }) => physics.world.add_separated([definition]).map(|it| it[0]),
            result => result,
        };
        let id = physics.checked(entity, "add", result);
        if let Some(id) = id {
            physics.links.own(id, entity);
            let given = tables.get(entity).map_or(Ok(()), |it| it.give(&mut physics.world, id));
            physics.checked(entity, "add", given);
        }
        let translation = hierarchy.local(entity).translation.truncate();
        physics
            .links
            .bodies
            .insert(entity, BodyLink { id, body, translation, velocity, turn: None });
    }
}

/// A body goes on turning from whatever rotation the game gives it.
pub(super) fn note_rotations(
    mut physics: ResMut<Physics>,
    rolling: Query<(), With<ShowRoll>>,
    hierarchy: Hierarchy,
) {
    let Physics { world, links, space, .. } = &mut *physics;
    for (&entity, link) in &mut links.bodies {
        let Some(body) = link.id.and_then(|id| world.body(id).ok()) else { continue };
        if body.kind() != BodyKind::Puck && !rolling.contains(entity) {
            link.turn = None;
            continue;
        }
        let rotation = hierarchy.local(entity).rotation;
        if link.turn.is_none_or(|turn| !same(turn.rotation, rotation)) {
            let undo = show::orientation(body, *space).conjugate();
            link.turn = Some(Turn { rotation, unturned: undo * hierarchy.place(entity).rotation });
        }
    }
}
