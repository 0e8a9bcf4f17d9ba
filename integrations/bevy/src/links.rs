//! Which entity is which of the engine's things, and what the two last agreed on.

use std::collections::HashMap;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2};
use masatsu::{BodyId, HoleId, Obstacle, Pose, WallId, ZoneId};

use crate::hierarchy::Place;
use crate::{Body, Hole, Wall, Zone};

/// Any of the engine's handles, for [`Physics::entity`](crate::Physics::entity).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Handle {
    /// A body's.
    Body(BodyId),
    /// A wall's.
    Wall(WallId),
    /// A zone's.
    Zone(ZoneId),
    /// A hole's.
    Hole(HoleId),
}

macro_rules! handles {
    ($($variant:ident $id:ident),*) => {$(
        impl From<$id> for Handle {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        }
    )*};
}

handles!(Body BodyId, Wall WallId, Zone ZoneId, Hole HoleId);

impl From<Obstacle> for Handle {
    fn from(obstacle: Obstacle) -> Self {
        match obstacle {
            Obstacle::Body(id) => id.into(),
            Obstacle::Wall(id) => id.into(),
            // A kind that this release does not know has no entity, and nor has this handle.
            _ => WallId::from_bits(u64::MAX).into(),
        }
    }
}

/// Whatever differs from these values was written by the game.
#[derive(Debug)]
pub(crate) struct BodyLink {
    /// `None` if the engine refused it.
    pub id: Option<BodyId>,
    pub body: Body,
    /// Its own `Transform`'s translation.
    pub translation: Vec2,
    pub velocity: Vec2,
    /// `None` unless the plugin turns it.
    pub turn: Option<Turn>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    /// Its own `Transform`'s rotation.
    pub rotation: Quat,
    /// How it would face in Bevy's world if the engine had not turned it.
    pub unturned: Quat,
}

#[derive(Debug)]
pub(crate) struct SceneryLink<C, Id> {
    /// `None` if the engine refused it.
    pub id: Option<Id>,
    pub component: C,
    /// What takes the component's shape to the one that the engine was given.
    pub placed: Pose,
    /// How far a wall's motion has taken it from there.
    pub travelled: Pose,
    pub shown: Place,
}

impl<C, Id> SceneryLink<C, Id> {
    /// What takes the component's shape to where it now stands.
    pub fn pose(&self) -> Pose {
        then(self.placed, self.travelled)
    }
}

/// `first`, and then `second`.
pub(crate) fn then(first: Pose, second: Pose) -> Pose {
    let mut pose = Pose::default();
    (pose.angle, pose.shift) = (first.angle + second.angle, second.place(first.shift));
    pose
}

#[derive(Debug, Default)]
pub(crate) struct Links {
    pub bodies: EntityHashMap<BodyLink>,
    pub walls: EntityHashMap<SceneryLink<Wall, WallId>>,
    pub zones: EntityHashMap<SceneryLink<Zone, ZoneId>>,
    pub holes: EntityHashMap<SceneryLink<Hole, HoleId>>,
    owners: HashMap<Handle, Entity>,
    /// Removed, but the next step may yet report that their contacts ended.
    retired: Vec<Handle>,
}

impl Links {
    pub fn owner(&self, handle: impl Into<Handle>) -> Option<Entity> {
        self.owners.get(&handle.into()).copied()
    }

    pub fn own(&mut self, handle: impl Into<Handle>, entity: Entity) {
        self.owners.insert(handle.into(), entity);
    }

    pub fn retire(&mut self, handle: impl Into<Handle>) {
        self.retired.push(handle.into());
    }

    pub fn forget_retired(&mut self) {
        for handle in self.retired.drain(..) {
            self.owners.remove(&handle);
        }
    }
}
