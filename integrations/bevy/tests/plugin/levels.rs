use bevy_masatsu::LevelSettings;
use bevy_masatsu::masatsu_scene::Scene;

use crate::game::*;

const ASSETS: &str = "integrations/bevy/tests/assets";

const DOWNWARD: &str = r#"
    gravity = 1
    floor.friction = 0
    view.y = "down"
    bodies = [{ name = "puck", kind = "puck", radius = 0.1, position = [1, 2], velocity = [0, 1], spin = [0, 0, 1] }]
    walls = [{ name = "sail", points = [[8, 4], [9, 4]], motion = { pivot = [8, 4], spin = 0.5 } }]
    holes = [{ name = "cup", center = [5, 6], radius = 0.5 }]
"#;

#[test]
fn a_level_with_y_down_appears_as_drawn() {
    let mut game = Game::with(Game::plugin().pixels_per_unit(10.0));
    game.play(3.0);
    game.start_text(DOWNWARD);
    game.play(1.0);
    let (puck, sail) = (game.named::<Body>("puck"), game.named::<Wall>("sail"));
    let cup = game.named::<Hole>("cup");
    assert_near(game.position(puck), [10.0, -30.0]);
    assert_eq!(*game.get::<Velocity>(puck), going(0.0, -10.0));
    assert_near(game.facing(puck), Vec2::from_angle(-1.0).into());
    assert_near(game.position(sail), [80.0, -40.0]);
    assert_near(game.facing(sail), Vec2::from_angle(-0.5).into());
    assert_near(game.position(cup), [50.0, -60.0]);

    game.physics().launch(puck, Vec2::new(0.0, 10.0));
    game.get_mut::<Transform>(cup).translation.y = 30.0;
    game.play(1.0);
    assert_near(game.position(puck), [10.0, -20.0]);
    let physics = game.physics();
    assert_eq!(physics.engine().hole_at([5.0, -3.0]), physics.hole_id(cup).ok());
}

#[test]
fn a_level_is_known_to_the_physics_when_it_is_ready() {
    let mut game = Game::new();
    game.listen::<LevelReady>();
    game.app.add_observer(
        |_: On<LevelReady>, puck: Single<Entity, With<Body>>, mut physics: ResMut<Physics>| {
            assert!(physics.launch(*puck, Vec2::X));
        },
    );
    let root = game.start_text(DOWNWARD);
    game.play(1.0);
    let puck = game.named::<Body>("puck");
    assert_near(game.position(puck), [2.0, -2.0]);
    assert_eq!(Vec::from_iter(game.heard::<LevelReady>().iter().map(|it| it.entity)), [root]);
}

#[test]
fn a_level_starts_again_changes_and_goes_while_other_entities_stay() {
    let mut game = Game::new();
    let own = game.spawn((Body::disc(0.1), at(-3.0, 3.0)));
    let root = game.start_text(DOWNWARD);
    game.play(1.0);
    let again = game.get::<LevelRoot>(root).clone();
    game.entity(root).insert(again.clone());
    game.settle();
    let puck = game.named::<Body>("puck");
    assert_near(game.position(puck), [1.0, -2.0]);

    let edited = Scene::parse(&DOWNWARD.replace("[1, 2]", "[2, 2]"), 0).unwrap();
    let mut levels = game.app.world_mut().resource_mut::<Assets<Level>>();
    levels.get_mut(&again.0).unwrap().scene = edited;
    game.settle();
    game.settle();
    let puck = game.named::<Body>("puck");
    assert_near(game.position(puck), [2.0, -2.0]);

    game.entity(root).despawn();
    game.settle();
    assert!(game.app.world().get_entity(puck).is_err());
    assert_eq!(game.physics().engine().walls().count(), 0);
    assert_eq!(game.physics().engine().body_count(), 1);
    assert_eq!(game.position(own), Vec2::new(-3.0, 3.0));
}

#[test]
fn only_the_newest_root_is_played() {
    let mut game = Game::new();
    game.start_text(DOWNWARD);
    game.load(&format!("{ASSETS}/table.toml"));
    assert_eq!(game.physics().engine().body_count(), 3);
    let puck = game.named::<Body>("puck");
    assert_eq!(game.position(puck), Vec2::new(0.0, 0.125));
}

#[test]
fn a_snapshot_carries_on_with_the_same_bits() {
    let mut scene = Scene::built_in("windmill", 0).unwrap();
    scene.world.step_to(0.5).unwrap();
    let mut game = Game::new();
    game.start_text(&scene.snapshot_text());
    game.play(1.0);
    scene.world.step_to(1.5).unwrap();
    assert_eq!(game.physics().engine().state_hash(), scene.world.state_hash());
}

#[test]
fn a_map_fetches_its_tileset_and_takes_a_scale() {
    let mut game = Game::with_assets(Game::plugin(), &repository().join(ASSETS));
    let server = game.app.world().resource::<AssetServer>();
    let halved = |settings: &mut LevelSettings| settings.scale = Some(0.5);
    let handle = server.load_builder().with_settings(halved).load("maps/lane.tmx");
    game.start(handle);
    let puck = game.named::<Body>("puck");
    assert_eq!(game.position(puck), Vec2::new(4.0, -4.0));
    let block = game.named::<Wall>("walls");
    assert_eq!(game.position(block), Vec2::new(28.0, -4.0));
}

#[test]
fn a_file_that_does_not_load_is_refused_with_its_place() {
    for (file, words) in [
        ("misspelt.toml", "misspelt.toml:2"),
        ("absent.toml", "absent.toml"),
        ("maps/lost-tiles.tmx", "lost.tsx"),
    ] {
        let mut game = Game::new();
        let root = game.load(&format!("{ASSETS}/{file}"));
        game.play(0.2);
        let refusal = game.refusal();
        assert_eq!(refusal.entity, Some(root));
        assert!(refusal.to_string().contains(words), "{refusal}");
        assert!(!refusal.to_string().contains("LevelLoader"), "{refusal}");
    }
}
