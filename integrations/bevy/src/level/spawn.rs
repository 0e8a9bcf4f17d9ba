//! Entities for a scene's things.
//!
//! The scene's own world is played, and the entities are made to agree with it. Building it from
//! them would round it to a `Transform`'s digits, and lose a snapshot's contacts.

use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_transform::components::Transform;
use masatsu::{Pose, Shape, Vec2};
use masatsu_scene::Scene;

use crate::components::ImpactTables;
use crate::hierarchy::Place;
use crate::links::{BodyLink, Handle, Links, SceneryLink, then};
use crate::{Body, Hole, Physics, Velocity, Wall, Zone};

pub(super) fn spawn(scene: &Scene, physics: &mut Physics, commands: &mut Commands) -> Vec<Entity> {
    let world = &scene.world;
    physics.world.clone_from(world);
    physics.world.track_orientation(true);
    physics.space.y_down = scene.looks.y_down();
    physics.clock.restart(world.time(), scene.looks.speed());
    physics.links = Links::default();
    let mut spawner = Spawner { physics, commands, parts: Vec::new() };

    for (id, wall) in world.walls() {
        let travelled = world.wall_pose(id, world.time()).unwrap_or_default();
        let turning = wall.get_motion().filter(|motion| motion.get_spin() != 0.0);
        let origin = turning.map_or_else(|| middle(wall.shape()), |motion| motion.get_pivot());
        let wall = Wall(wall.posed(shift(-origin)));
        let (entity, link) = spawner.scenery(id, &scene.wall_name(id), wall, origin, travelled);
        spawner.physics.links.walls.insert(entity, link);
    }
    for (id, zone) in world.zones() {
        let origin = middle(zone.shape());
        let (zone, origin) = match zone.posed(shift(-origin)) {
            Ok(centered) => (centered, origin),
            Err(_) => (zone.clone(), Vec2::ZERO),
        };
        let name = scene.zone_name(id);
        let (entity, link) = spawner.scenery(id, &name, Zone(zone), origin, Pose::default());
        spawner.physics.links.zones.insert(entity, link);
    }
    for (id, _) in world.holes() {
        let Ok(hole) = world.shaped_hole(id) else { continue };
        let (origin, name) = (middle(hole.shape()), scene.hole_name(id));
        let hole = Hole(hole.posed(shift(-origin)));
        let (entity, link) = spawner.scenery(id, &name, hole, origin, Pose::default());
        spawner.physics.links.holes.insert(entity, link);
    }
    for view in world.bodies() {
        let (id, body, space) = (view.id(), Body::of(view), spawner.physics.space);
        let [translation, velocity] =
            [view.position(), view.velocity()].map(|it| space.to_bevy(it));
        let place = Place { position: translation, rotation: Quat::IDENTITY };
        let (restitution, grip) = (view.restitution_table().cloned(), view.grip_table().cloned());
        let components = (body, Velocity(velocity), ImpactTables { restitution, grip });
        let entity = spawner.part(id, &scene.body_name(id), place, components);
        let link = BodyLink { id: Some(id), body, translation, velocity, turn: None };
        spawner.physics.links.bodies.insert(entity, link);
    }
    spawner.parts
}

struct Spawner<'a, 'w, 's> {
    physics: &'a mut Physics,
    commands: &'a mut Commands<'w, 's>,
    parts: Vec<Entity>,
}

impl Spawner<'_, '_, '_> {
    fn part(&mut self, id: impl Into<Handle>, name: &str, at: Place, what: impl Bundle) -> Entity {
        let transform = Transform::from_translation(at.position.extend(0.0));
        let bundle = (Name::new(name.to_owned()), transform.with_rotation(at.rotation), what);
        let entity = self.commands.spawn(bundle).id();
        self.physics.links.own(id, entity);
        self.parts.push(entity);
        entity
    }

    fn scenery<C: Component + Clone, Id: Copy + Into<Handle>>(
        &mut self,
        id: Id,
        name: &str,
        component: C,
        origin: Vec2,
        travelled: Pose,
    ) -> (Entity, SceneryLink<C, Id>) {
        let (placed, space) = (shift(origin), self.physics.space);
        let pose = then(placed, travelled);
        let shown =
            Place { position: space.to_bevy(pose.shift), rotation: space.rotation(pose.angle) };
        let entity = self.part(id, name, shown, component.clone());
        (entity, SceneryLink { id: Some(id), component, placed, travelled, shown })
    }
}

fn shift(by: Vec2) -> Pose {
    let mut pose = Pose::default();
    pose.shift = by;
    pose
}

/// Where a game would put its sprite: the centre of a circle, or of the box round some points.
fn middle(shape: &Shape) -> Vec2 {
    match shape {
        Shape::Circle { center, .. } | Shape::Arc { center, .. } => *center,
        Shape::Polyline { points, .. } | Shape::Polygon { points, .. } => {
            let corner = |pick: fn(f64, f64) -> f64| {
                let further = |a: Vec2, b: Vec2| Vec2::new(pick(a.x, b.x), pick(a.y, b.y));
                points.iter().copied().reduce(further).unwrap_or_default()
            };
            (corner(f64::min) + corner(f64::max)) / 2.0
        }
        _ => Vec2::ZERO,
    }
}
