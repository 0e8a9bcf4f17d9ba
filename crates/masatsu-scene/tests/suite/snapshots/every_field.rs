//! The snapshots that give each remaining field of version 2 a value. Never write the files again.
//!
//! Most were saved part of the way through the scene fixture of the same name.

use std::collections::BTreeSet;

use masatsu::{State, Vec2};
use masatsu_scene::Scene;
use serde_json::Value;

use super::version_1::assert_kept;
use crate::{items, parse, play, test_file};

const OF_SCENES: [&str; 6] = ["cushions", "edits", "machines", "moving-walls", "pendulum", "pucks"];
/// One heap of discs that falls into a bin, just before and after it becomes a pile.
const OF_A_HEAP: [&str; 2] = ["jostled", "pile"];

fn open(name: &str) -> Scene {
    Scene::open(test_file(&format!("fixtures/{name}")), 0).unwrap()
}

fn value(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Lists each field as `owner.key`, with whether it holds anything but zeros and blanks.
fn list_fields(value: &Value, owner: &str, fields: &mut BTreeSet<(String, bool)>) -> bool {
    let mut is_set =
        value == true || value.is_string() || value.as_f64().is_some_and(|it| it != 0.0);
    for item in items(value) {
        is_set |= list_fields(item, owner, fields);
    }
    for (key, member) in value.as_object().into_iter().flatten() {
        let is_member_set = list_fields(member, key, fields);
        fields.insert((format!("{owner}.{key}"), is_member_set));
        is_set |= is_member_set;
    }
    is_set
}

#[test]
fn some_fixture_sets_each_field_that_is_saved() {
    let (mut given, mut saved) = (BTreeSet::new(), BTreeSet::new());
    for file in std::fs::read_dir(test_file("fixtures")).unwrap().map(Result::unwrap) {
        if file.file_name().to_string_lossy().starts_with("snapshot-") {
            let text = std::fs::read_to_string(file.path()).unwrap();
            list_fields(&value(&text), "file", &mut given);
            list_fields(&value(&parse(&text).snapshot_text()), "file", &mut saved);
        }
    }
    saved.retain(|(field, _)| !given.contains(&(field.clone(), true)));
    assert!(saved.is_empty(), "add a fixture that sets {saved:?}");
}

#[test]
fn every_value_survives() {
    for name in OF_SCENES.iter().chain(&OF_A_HEAP) {
        let path = test_file(&format!("fixtures/snapshot-v2-{name}.json"));
        let text = std::fs::read_to_string(path).unwrap();
        assert_kept(&value(&text), &value(&parse(&text).snapshot_text()), name);
    }
}

#[test]
fn each_ends_as_its_scene_does() {
    for name in OF_SCENES {
        let mut scenes = [format!("snapshot-v2-{name}.json"), format!("scene-v1-{name}.toml")]
            .map(|file| open(&file));
        for scene in &mut scenes {
            play(scene).unwrap();
        }
        let [resumed, whole] = scenes.map(|scene| scene.world);
        assert!(resumed.walls().eq(whole.walls()) && resumed.zones().eq(whole.zones()), "{name}");
        assert_eq!(resumed.terrain(), whole.terrain(), "{name}");
        for (wall, _) in whole.walls() {
            let [a, b] =
                [&resumed, &whole].map(|it| it.wall_pose(wall, 3.0).unwrap().place([1.0, 1.0]));
            assert!(a.distance(b) < 1e-12, "{name}");
        }
        for (a, b) in resumed.bodies().zip(whole.bodies()) {
            assert_eq!(
                (a.state(), a.hole(), a.drive()),
                (b.state(), b.hole(), b.drive()),
                "{name}"
            );
            assert!(a.position().distance(b.position()) < 1e-3 * a.radius(), "{name}");
        }
    }
}

#[test]
fn a_heap_settles_in_its_bin() {
    for name in OF_A_HEAP {
        let mut scene = open(&format!("snapshot-v2-{name}.json"));
        play(&mut scene).unwrap();
        assert!(scene.world.bodies().all(|body| body.state() == State::Resting), "{name}");
        // The discs' radius is 0.1, and a pile may overlap by a thousandth of that.
        let centers: Vec<Vec2> = scene.world.positions().collect();
        for (at, center) in centers.iter().enumerate() {
            assert!(center.x.abs() < 0.3701 && (0.0999..1.0).contains(&center.y), "{name}");
            assert!(centers[..at].iter().all(|other| other.distance(*center) > 0.1999), "{name}");
        }
    }
}
