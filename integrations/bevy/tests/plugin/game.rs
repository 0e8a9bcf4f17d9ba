//! An app whose frames are as long as a test says.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy_app::TaskPoolPlugin;
use bevy_asset::AssetPlugin;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::TransformPlugin;
pub use {
    bevy_app::prelude::*, bevy_asset::prelude::*, bevy_ecs::prelude::*, bevy_masatsu::prelude::*,
    bevy_math::prelude::*, bevy_time::prelude::*, bevy_transform::prelude::*,
};

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

pub fn going(x: f32, y: f32) -> Velocity {
    Velocity(Vec2::new(x, y))
}

#[track_caller]
pub fn assert_near(found: Vec2, expected: [f32; 2]) {
    let allowed = 4.0 * f32::EPSILON * Vec2::from(expected).length().max(1.0);
    assert!(found.distance(expected.into()) <= allowed, "{found} is not {expected:?}");
}

#[derive(Resource)]
struct Heard<M>(Vec<M>);

pub struct Game {
    pub app: App,
    pub frame: Duration,
}

impl Game {
    /// A floor that slows a disc by 1, so that one launched at v stops after v²/2.
    pub fn new() -> Self {
        Self::with(Self::plugin())
    }

    pub fn plugin() -> MasatsuPlugin {
        MasatsuPlugin::default().gravity(1.0).floor(masatsu::Surface::new(1.0))
    }

    pub fn with(plugin: MasatsuPlugin) -> Self {
        Self::with_assets(plugin, &repository())
    }

    pub fn with_assets(plugin: MasatsuPlugin, folder: &Path) -> Self {
        let assets = AssetPlugin { file_path: folder.display().to_string(), ..Default::default() };
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, plugin, assets));
        app.finish();
        let mut game = Self { app, frame: Duration::from_millis(50) };
        game.listen::<Refusal>();
        game.settle();
        game
    }

    pub fn listen<M: Message + Clone>(&mut self) {
        let keep = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(messages.read().cloned());
        };
        self.app.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, keep);
    }

    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard<M>>().0)
    }

    /// The one refusal since the last that was asked for.
    #[track_caller]
    pub fn refusal(&mut self) -> Refusal {
        let mut refusals = self.heard::<Refusal>();
        assert_eq!(refusals.len(), 1, "{refusals:?}");
        refusals.remove(0)
    }

    /// A frame in which no time passes.
    pub fn settle(&mut self) {
        self.update(Duration::ZERO);
    }

    pub fn play(&mut self, seconds: f64) {
        let mut left = Duration::from_secs_f64(seconds);
        while !left.is_zero() {
            let frame = left.min(self.frame);
            self.update(frame);
            left -= frame;
        }
    }

    fn update(&mut self, frame: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(frame)).update();
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn get_mut<C: Component<Mutability = bevy_ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    /// Where Bevy would draw it.
    pub fn position(&self, entity: Entity) -> Vec2 {
        self.get::<GlobalTransform>(entity).translation().truncate()
    }

    /// Which way its x axis points.
    pub fn facing(&self, entity: Entity) -> Vec2 {
        self.get::<GlobalTransform>(entity).right().truncate()
    }

    pub fn physics(&mut self) -> Mut<'_, Physics> {
        self.app.world_mut().resource_mut()
    }

    pub fn named<C: Component>(&mut self, name: &str) -> Entity {
        let mut query = self.app.world_mut().query_filtered::<(Entity, &Name), With<C>>();
        let named = query.iter(self.app.world()).filter(|it| it.1.as_str() == name);
        let [(entity, _)] = Vec::from_iter(named)[..] else { panic!("not one thing is {name}") };
        entity
    }

    pub fn load(&mut self, path: &str) -> Entity {
        let handle = self.app.world().resource::<AssetServer>().load(path.to_owned());
        self.start(handle)
    }

    /// Spawns a root, and waits with the clock stopped until its level has loaded or failed to.
    pub fn start(&mut self, handle: Handle<Level>) -> Entity {
        let root = self.spawn(LevelRoot(handle.clone()));
        while self.app.world().resource::<AssetServer>().load_state(&handle).is_loading() {
            std::thread::sleep(Duration::from_millis(2));
            self.settle();
        }
        self.settle();
        root
    }

    pub fn start_text(&mut self, scene: &str) -> Entity {
        let scene = bevy_masatsu::masatsu_scene::Scene::parse(scene, 0).unwrap();
        let handle = self.app.world_mut().resource_mut::<Assets<Level>>().add(scene);
        self.start(handle)
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.heard::<Refusal>(), [], "a refusal that the test did not expect");
        }
    }
}
