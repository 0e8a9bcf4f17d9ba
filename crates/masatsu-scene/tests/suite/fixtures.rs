//! Scenes of each format version, which every later release must still read.

use masatsu::{BodyKind, Hole, Layers, Shape, Vec2, Wall};
use masatsu_scene::{Color, JSON_SCHEMA, Scene};
use serde_json::Value;

use crate::{fixture_scenes, items, test_file};

#[track_caller]
fn assert_laid_out(scene: &Scene, first: usize, places: &[[f64; 2]]) {
    let positions: Vec<_> = scene.world.positions().skip(first).take(places.len()).collect();
    assert_eq!(positions.len(), places.len());
    let near = |(position, place): (&Vec2, &[f64; 2])| position.distance((*place).into()) < 1e-9;
    assert!(positions.iter().zip(places).all(near), "{positions:?}");
}

#[test]
fn a_version_1_scene_gives_every_value() {
    let scene = Scene::open(test_file("fixtures/scene-v1.toml"), 5).unwrap();
    let (world, looks) = (&scene.world, &scene.looks);
    let floor = world.floor();
    assert_eq!((world.gravity(), scene.until(), scene.seed), (10.0, Some(30.0), Some(5)));
    assert_eq!(
        [floor.get_friction(), floor.get_rolling_friction(), floor.get_spin_friction()],
        [0.25, 0.02, 0.03]
    );

    let names: Vec<_> = world.bodies().map(|body| scene.body_name(body.id())).collect();
    assert_eq!(names, ["cue", "rack-1", "rack-2", "rack-3", "low", "high", "6", "7"]);
    let cue = world.body(scene.find_body("cue").unwrap()).unwrap();
    assert_eq!((cue.kind(), cue.tag(), cue.layers()), (BodyKind::Ball, 7, Layers::new(5, 6)));
    assert_eq!([cue.position(), cue.velocity()], [Vec2::new(-1.0, 0.5), Vec2::new(2.0, 0.25)]);
    assert!(cue.spin().iter().zip([1.0, 2.0, 3.0]).all(|(got, given)| (got - given).abs() < 1e-12));
    assert_eq!(
        [cue.radius(), cue.mass(), cue.restitution(), cue.friction_scale(), cue.grip()],
        [0.05, 0.2, 0.8, 1.5, 0.06]
    );

    let back = 0.21 * 0.75_f64.sqrt();
    assert_laid_out(&scene, 1, &[[1.0, 0.0], [1.105, back], [0.895, back]]);
    assert_laid_out(&scene, 4, &[[-2.0, -2.25], [-2.0, -1.75]]);

    let wall = |name| world.wall(scene.find_wall(name).unwrap()).unwrap();
    let frame = wall("box");
    assert!(matches!(frame.shape(), Shape::Polygon { points, .. } if points.len() == 4));
    assert_eq!((frame.get_restitution(), frame.get_grip()), (0.7, 0.2));
    assert_eq!((frame.get_tag(), frame.get_layers()), (9, Layers::new(2, 1)));
    assert!(matches!(wall("1").shape(), Shape::Arc { radius: 0.5, degrees: [270.0, 90.0], .. }));
    let ice = world.zone(scene.find_zone("ice").unwrap()).unwrap();
    assert_eq!(
        [ice.get_friction(), ice.get_rolling_friction(), ice.get_spin_friction()],
        [Some(0.02), Some(0.004), Some(0.005)]
    );
    let cup = world.hole(scene.find_hole("cup").unwrap()).unwrap();
    assert_eq!(
        (cup.center(), cup.radius(), cup.get_max_speed()),
        (Vec2::new(3.0, -2.0), 0.06, Some(1.5))
    );

    assert_eq!((looks.title(), looks.y_down(), looks.speed()), (Some("Every key"), true, 2.0));
    assert_eq!(looks.view(), Some([Vec2::new(-5.0, -4.0), Vec2::new(5.0, 4.0)]));
    assert_eq!(looks.floor(), Some(Color::new(0x11, 0x22, 0x33)));
    assert_eq!(looks.body(cue.id()), Some(Color::new(255, 255, 240)));
    assert_eq!(looks.body(scene.find_body("rack-3").unwrap()), Some(Color::new(255, 0, 0)));
    assert_eq!(
        looks.paint().iter().map(|paint| paint.width()).collect::<Vec<_>>(),
        [Some(0.01), Some(0.02)]
    );
}

#[test]
fn a_version_1_scene_in_json_gives_the_other_forms() {
    let scene = Scene::open(test_file("fixtures/scene-v1.json"), 5).unwrap();
    assert_eq!((scene.until(), scene.seed, scene.looks.y_down()), (None, None, false));
    assert!(scene.world.bodies().all(|body| body.kind() == BodyKind::Disc));
    let rise = 0.75_f64.sqrt();
    assert_laid_out(&scene, 0, &[[0.0, 0.0], [2.0, 0.0]]);
    assert_laid_out(&scene, 2, &[[0.0, 4.0], [1.0, 4.0], [0.5, 4.0 + rise], [-0.5, 4.0 + rise]]);
    assert_laid_out(&scene, 9, &[[5.5, -0.5], [6.5, -0.5], [5.5, 0.5], [6.5, 0.5]]);

    let walls: Vec<_> = scene.world.walls().map(|(_, wall)| wall.clone()).collect();
    assert_eq!(walls, [Wall::segment([-3.0, 0.0], [-3.0, 1.0]), Wall::circle([0.0, 0.0], 10.0)]);
    assert_eq!(scene.world.holes().next().unwrap().1, &Hole::new([0.0, -3.0], 1.0));
    let fills = scene.looks.paint().iter().map(|paint| (paint.color(), paint.width()));
    assert!(fills.eq([(Color::new(255, 0, 0), None), (Color::new(0, 0, 255), None)]));
}

#[test]
fn a_switched_wall_and_tags_are_read_and_saved() {
    let read = Scene::open(test_file("fixtures/scene-v1-edits.toml"), 0).unwrap();
    let saved = Scene::parse(&read.snapshot_text(), 0).unwrap();
    for world in [read.world, saved.world] {
        assert!(!world.walls().next().unwrap().1.is_enabled());
        assert_eq!(world.zones().next().unwrap().1.get_tag(), 3);
        assert_eq!(world.holes().next().unwrap().1.get_tag(), 4);
    }
}

/// Checks that the `values` found at `path` use every key and word that `schema` allows there.
fn assert_covered(schema: &Value, values: &[&Value], path: &str) {
    assert!(!values.is_empty(), "no fixture has {path}; add another that does");
    for word in items(&schema["enum"]) {
        assert!(values.contains(&word), "no fixture has {path} = {word}; add another that does");
    }
    for form in items(&schema["oneOf"]).iter().chain(items(&schema["anyOf"])) {
        assert_covered(form, values, path);
    }
    for (key, schema) in schema["properties"].as_object().into_iter().flatten() {
        let found: Vec<_> = values.iter().filter_map(|value| value.get(key)).collect();
        assert_covered(schema, &found, &format!("{path}.{key}"));
    }
    if let Some(schema) = schema.get("items") {
        let found: Vec<_> = values.iter().flat_map(|value| items(value)).collect();
        assert_covered(schema, &found, path);
    }
}

#[test]
fn the_scenes_use_every_key_and_word() {
    let scenes = fixture_scenes();
    assert_covered(&serde_json::from_str(JSON_SCHEMA).unwrap(), &Vec::from_iter(&scenes), "scene");
}
