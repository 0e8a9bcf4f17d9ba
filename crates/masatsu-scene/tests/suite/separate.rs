//! The top-level key `separate`.

use masatsu::Vec2;
use masatsu_scene::Scene;
use serde_json::{Value, json};

use crate::{as_data, parse, test_file};

#[test]
fn two_bodies_share_their_overlap() {
    let scene = Scene::open(test_file("fixtures/scene-v1-edits.toml"), 0).unwrap();
    assert!(scene.world.positions().eq([Vec2::new(-1.0, 0.0), Vec2::new(1.0, 0.0)]));
}

#[test]
fn it_changes_no_bit_of_a_scene_with_no_overlap() {
    for name in ["pool", "cradle", "carrom"] {
        let text = std::fs::read_to_string(test_file(&format!("../scenes/{name}.toml"))).unwrap();
        let [plain, eased] =
            [text.clone(), format!("separate = true\n{text}")].map(|it| parse(&it));
        assert_eq!(plain.world.state_hash(), eased.world.state_hash(), "{name}");
    }
}

#[test]
fn names_layers_and_scatters_come_through() {
    let scene = parse(
        "separate = true
         bodies = [
           { name = 'a', position = [0, 0], radius = 1, layers = [3], velocity = [0, 2] },
           { name = 'b', position = [1, 0], radius = 1, layers = [4], tag = 5 },
           { position = [20, 0], radius = 1, layout = { pattern = 'scatter', count = 9, size = [12, 12] } },
         ]",
    );
    let body = |name| scene.world.body(scene.find_body(name).unwrap()).unwrap();
    assert_eq!((body("a").velocity().y, body("a").layers().member_of()), (2.0, 8));
    assert_eq!((body("b").tag(), body("b").layers().member_of()), (5, 16));
    assert!((body("b").position().x - 1.5).abs() < 1e-9);
    assert_eq!(scene.world.body_count(), 11);
}

#[test]
fn the_errors_name_the_remedy_and_the_body_with_no_room() {
    let text = "[[bodies]]\nposition = [9, 9]\nradius = 1\n\
                [[bodies]]\nname = 'fat'\nposition = [0, 0]\nradius = 2\n\
                [[walls]]\ncenter = [0, 0]\nradius = 1.5";
    let refusal = |text: &str| Scene::parse(text, 0).unwrap_err().to_string();
    assert!(refusal(text).contains("`separate = true`"));
    let message = refusal(&format!("separate = true\n{text}"));
    assert!(message.contains("no room for body `fat`") && message.contains("line 7"), "{message}");
}

#[test]
fn tables_rounded_to_a_tenth_of_a_millimetre_open() {
    let text = std::fs::read_to_string(test_file("../scenes/pool.toml")).unwrap();
    let (mut data, pool) = (as_data(&text).unwrap(), parse(&text));
    let mut refused_without = 0;
    for shot in 0..150 {
        let (mut world, cue) = (pool.world.clone(), pool.find_body("cue").unwrap());
        let heading = Vec2::from_angle(f64::from(shot % 15 - 7) * 0.004);
        world.launch(cue, heading * (0.5 + 0.25 * f64::from(shot / 15))).unwrap();
        world.run().unwrap();
        let in_play = || world.bodies().filter(|body| body.hole().is_none());
        let entry = |body: masatsu::BodyView| {
            let position = body.position().to_array().map(|at| (at * 1e4).round() / 1e4);
            json!({ "position": position, "radius": body.radius() })
        };
        data["bodies"] = Value::Array(in_play().map(entry).collect());
        data["separate"] = json!(false);
        refused_without += u32::from(Scene::parse(&data.to_string(), 0).is_err());
        data["separate"] = json!(true);
        for (eased, exact) in parse(&data.to_string()).world.positions().zip(in_play()) {
            assert!(eased.distance(exact.position()) < 1.5e-4, "shot {shot}");
        }
    }
    assert!(refused_without > 10, "{refused_without}");
}
