//! The engine's calls for each kind of scenery.

use bevy_ecs::component::Mutable;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::Component;
use masatsu::{Error, HoleId, Pose, Surface, WallId, World, ZoneId};

use crate::links::{Handle, Links, SceneryLink};
use crate::{Hole, Wall, Zone};

/// A call that fails leaves the world as it was.
pub(super) trait Scenery: Component<Mutability = Mutable> + Clone + PartialEq {
    type Id: Copy + Ord + Into<Handle>;

    fn links(links: &mut Links) -> &mut EntityHashMap<SceneryLink<Self, Self::Id>>;

    fn add(&self, world: &mut World, pose: Pose) -> Result<Self::Id, Error>;

    fn remove(world: &mut World, id: Self::Id) -> Result<(), Error>;

    fn replace(&self, world: &mut World, id: Self::Id, pose: Pose) -> Result<Self::Id, Error> {
        let new = self.add(world, pose)?;
        Self::remove(world, id).ok();
        Ok(new)
    }

    /// Makes the change from `old` without replacing it, and says whether that can be done.
    fn adjust(&self, _old: &Self, _: &mut World, _: Self::Id, _: Pose) -> Result<bool, Error> {
        Ok(false)
    }
}

impl Scenery for Wall {
    type Id = WallId;

    fn links(links: &mut Links) -> &mut EntityHashMap<SceneryLink<Self, WallId>> {
        &mut links.walls
    }

    fn add(&self, world: &mut World, pose: Pose) -> Result<WallId, Error> {
        world.add_wall(self.0.posed(pose))
    }

    fn remove(world: &mut World, id: WallId) -> Result<(), Error> {
        world.remove_wall(id)
    }

    /// A wall that is adjusted keeps its contacts, and its place in a stroke to and fro.
    fn adjust(&self, old: &Self, world: &mut World, id: WallId, pose: Pose) -> Result<bool, Error> {
        let (new, old) = (&self.0, &old.0);
        let fixed = |it: &masatsu::Wall| (it.is_one_way(), it.get_layers(), it.get_tag());
        if new.shape() != old.shape() || fixed(new) != fixed(old) {
            return Ok(false);
        }
        // Its numbers are tried in an empty world, so that only the first call below can fail.
        let posed = new.posed(pose);
        let motion = posed.get_motion();
        World::new(Surface::default())?.add_wall(posed)?;
        world.set_wall_enabled(id, new.is_enabled())?;
        if new.get_motion() != old.get_motion() {
            world.set_wall_motion(id, motion)?;
        }
        match new.get_restitution_table() {
            Some(table) => world.set_wall_restitution_table(id, table.clone())?,
            None => world.set_wall_restitution(id, new.get_restitution())?,
        }
        match new.get_grip_table() {
            Some(table) => world.set_wall_grip_table(id, table.clone())?,
            None => world.set_wall_grip(id, new.get_grip())?,
        }
        world.set_wall_nose_height(id, new.get_nose_height())?;
        world.set_wall_kick(id, new.get_kick())?;
        Ok(true)
    }
}

impl Scenery for Zone {
    type Id = ZoneId;

    fn links(links: &mut Links) -> &mut EntityHashMap<SceneryLink<Self, ZoneId>> {
        &mut links.zones
    }

    fn add(&self, world: &mut World, pose: Pose) -> Result<ZoneId, Error> {
        world.add_zone(self.0.posed(pose)?)
    }

    fn remove(world: &mut World, id: ZoneId) -> Result<(), Error> {
        world.remove_zone(id)
    }

    /// It keeps its place above and below the others.
    fn replace(&self, world: &mut World, id: ZoneId, pose: Pose) -> Result<ZoneId, Error> {
        world.set_zone(id, self.0.posed(pose)?)?;
        Ok(id)
    }
}

impl Scenery for Hole {
    type Id = HoleId;

    fn links(links: &mut Links) -> &mut EntityHashMap<SceneryLink<Self, HoleId>> {
        &mut links.holes
    }

    fn add(&self, world: &mut World, pose: Pose) -> Result<HoleId, Error> {
        world.add_shaped_hole(self.0.posed(pose))
    }

    fn remove(world: &mut World, id: HoleId) -> Result<(), Error> {
        world.remove_hole(id)
    }
}
