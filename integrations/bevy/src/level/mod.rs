//! Scenes as assets, and which of them is in play.

mod loader;
mod spawn;

use bevy_app::App;
use bevy_asset::{Asset, AssetApp, AssetEvent, AssetServer, Assets, Handle, LoadState};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use masatsu_scene::Scene;

pub use loader::LevelSettings;

use crate::components::SpawnOrder;
use crate::{Physics, Refusal};

/// A scene file or a snapshot, or with the `import` feature an SVG drawing or a Tiled map.
#[derive(Asset, TypePath, Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// Its world as it starts, with its names and colours. Its handles are those of the
    /// [`Physics`] that plays it.
    pub scene: Scene,
    /// What the importer could not use. These are logged too.
    pub warnings: Vec<String>,
}

impl From<Scene> for Level {
    fn from(scene: Scene) -> Self {
        Self { scene, warnings: Vec::new() }
    }
}

/// Plays a [`Level`] once it has loaded, with an entity and a `Name` for each of its bodies, walls,
/// zones and holes. They are despawned when this goes.
///
/// The level brings its floor, gravity, clock and speed, so only the newest root is played. Other
/// entities carry on in it. It starts again if this is inserted again, or its asset changes.
#[derive(Component, Clone, Debug)]
#[require(SpawnOrder)]
pub struct LevelRoot(pub Handle<Level>);

/// A level's entities have been spawned, and [`Physics`] knows them. It is both a message and
/// triggered for the root.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelReady {
    /// The entity with the [`LevelRoot`].
    pub entity: Entity,
}

#[derive(Resource, Default)]
struct Playing {
    root: Option<Entity>,
    is_awaited: bool,
    has_failed: bool,
    parts: Vec<Entity>,
}

/// Does nothing until the app has assets, or a second time.
pub(crate) fn register(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Playing>() {
        app.init_resource::<Playing>()
            .init_asset::<Level>()
            .register_asset_loader(loader::LevelLoader)
            .add_message::<LevelReady>();
    }
}

pub(crate) fn follow(world: &mut World) -> Result {
    if world.contains_resource::<Playing>() {
        world.run_system_cached(end_level)?;
        world.run_system_cached(begin_level)?;
    }
    Ok(())
}

fn end_level(
    mut playing: ResMut<Playing>,
    roots: Query<(Entity, Ref<LevelRoot>, &SpawnOrder)>,
    mut changes: MessageReader<AssetEvent<Level>>,
    mut commands: Commands,
) {
    let newest = roots.iter().max_by_key(|(.., order)| order.0);
    let changes = Vec::from_iter(changes.read());
    let is_stale = newest.as_ref().is_some_and(|(_, root, _)| {
        root.is_changed() || changes.iter().any(|change| change.is_modified(&root.0))
    });
    let root = newest.map(|(entity, ..)| entity);
    if is_stale || root != playing.root {
        for part in playing.parts.drain(..) {
            commands.entity(part).try_despawn();
        }
        *playing = Playing { root, is_awaited: true, ..Playing::default() };
    }
}

fn begin_level(
    mut playing: ResMut<Playing>,
    mut physics: ResMut<Physics>,
    roots: Query<&LevelRoot>,
    (levels, server): (Res<Assets<Level>>, Res<AssetServer>),
    mut commands: Commands,
) {
    let Some(entity) = playing.root.filter(|_| playing.is_awaited) else { return };
    let Ok(LevelRoot(handle)) = roots.get(entity) else { return };
    if let Some(level) = levels.get(handle) {
        (playing.parts, playing.is_awaited) =
            (spawn::spawn(&level.scene, &mut physics, &mut commands), false);
        commands.write_message(LevelReady { entity });
        commands.trigger(LevelReady { entity });
    } else if let LoadState::Failed(error) = server.load_state(handle) {
        // It is still awaited, since a file that is mended may be loaded again.
        if !std::mem::replace(&mut playing.has_failed, true) {
            physics.refusals.push(Refusal::new(Some(entity), loader::reason(&error)));
        }
    }
}
