//! Snapshot files.

mod every_field;
mod version_1;
mod version_2;

use masatsu::Body;
use masatsu_scene::{BUILT_INS, Scene};
use serde_json::{Value, json};

use crate::{items, parse, play, test_file};

#[test]
fn a_resumed_run_ends_on_the_same_bytes() {
    let files = [
        "pinned/contact.json",
        "pinned/forces.json",
        "pinned/surfaces.json",
        "fixtures/scene-v1.toml",
    ];
    let scenes = files.map(|file| Scene::open(test_file(file), u64::MAX)).into_iter();
    for scene in scenes.chain(BUILT_INS.iter().map(|scene| Scene::built_in(scene.name(), 3))) {
        let mut unbroken = scene.unwrap();
        let mut resumed = unbroken.clone();
        unbroken.world.run_until(unbroken.limit(None)).unwrap();
        for fraction in [0.0, 0.03, 0.1, 0.5] {
            resumed.world.step_to(unbroken.world.time() * fraction).unwrap();
            let text = resumed.snapshot_text();
            resumed = parse(&text);
            assert!(resumed.snapshot_text() == text, "{:?}", resumed.looks.title());
        }
        resumed.world.run_until(resumed.limit(None)).unwrap();
        assert_eq!(resumed.world.state_hash(), unbroken.world.state_hash());
        assert_eq!(resumed.report().to_json(), unbroken.report().to_json());
        assert_eq!(format!("{:?}", resumed.looks), format!("{:?}", unbroken.looks));
        assert_eq!(resumed.until(), unbroken.until());
    }
}

#[test]
fn paths_begin_at_the_snapshot() {
    let mut scene = Scene::built_in("cradle", 0).unwrap();
    scene.world.step_to(0.5).unwrap();
    let report = play(&mut parse(&scene.snapshot_text())).unwrap();
    assert!(items(&report["bodies"]).iter().all(|body| body["path"][0]["start"] == 0.5));
}

#[test]
fn a_snapshot_from_past_its_until_runs_for_as_long_again() {
    let mut scene = Scene::built_in("cradle", 0).unwrap();
    scene.set_until(Some(0.25)).unwrap();
    scene.world.run_until(scene.limit(Some(0.5))).unwrap();
    assert_eq!(play(&mut parse(&scene.snapshot_text())).unwrap()["time"], 0.75);
}

#[test]
fn a_scene_that_never_stops_can_be_resumed_from_its_until() {
    let mut scene = parse(
        "until = 2\nfloor.friction = 0\nbodies = [{ position = [0, 0], radius = 1, velocity = [1, 0] }]",
    );
    play(&mut scene).unwrap();
    assert_eq!(play(&mut parse(&scene.snapshot_text())).unwrap()["bodies"][0]["position"][0], 4.0);
}

#[test]
fn names_follow_handles_through_edits() {
    let mut scene = Scene::built_in("carrom", 0).unwrap();
    let queen = scene.find_body("queen").unwrap();
    scene.world.remove_body(queen).unwrap();
    scene.world.remove_body(scene.find_body("white-1").unwrap()).unwrap();
    let spare = scene.world.add_body(Body::disc(0.01).at([0.2, 0.2])).unwrap();
    scene.set_body_name(spare, "\"spare\" é").unwrap();
    let resumed = parse(&scene.snapshot_text());
    assert_eq!(resumed.find_body("\"spare\" é"), Ok(spare));
    assert!(resumed.find_body("queen").is_err());
}

#[test]
fn damage_is_refused_and_reformatting_is_not() {
    let scene = Scene::built_in("cradle", 0).unwrap();
    let text = scene.snapshot_text();
    let saved: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(parse(&format!("{saved:#}")).snapshot_text(), text);

    for (key, value, words) in [
        ("snapshot", json!(99), "version 99, from a newer release"),
        ("snapshot", json!("one"), "`snapshot` is damaged"),
        ("world", json!({"air": 1, "version": 99}), "version 99, from a newer release"),
        ("until", json!(-1), "until must be"),
        ("seed", json!("x"), "`seed` is damaged"),
        ("world", json!(null), "missing `world`"),
        ("world", json!({}), "`world` is damaged"),
        ("body_labels", json!([[99, "a", null]]), "no body with the handle 99"),
        ("body_labels", json!([[0, "a", null], [1, "a", null]]), "duplicate name"),
        ("wall_labels", json!([[0, null, "x"]]), "not a colour"),
        ("extra", json!(1), "unknown key `extra`"),
    ] {
        let mut damaged = saved.clone();
        damaged[key] = value;
        let error = Scene::parse(&damaged.to_string(), 0).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
    assert!((1..text.len() - 1).step_by(7).all(|end| Scene::parse(&text[..end], 0).is_err()));
}

#[test]
fn damage_to_the_world_is_refused_with_its_place() {
    let text = |name| std::fs::read_to_string(test_file(name)).unwrap();
    let [edited, contact] =
        ["fixtures/snapshot-v1-edited.json", "fixtures/snapshot-v1-contact.json"]
            .map(|name| serde_json::from_str::<Value>(&text(name)).unwrap());
    let line = json!({"polyline": [[0, 0], [1, 1]]});
    for (saved, pointer, value, words) in [
        (&edited, "/version", json!(99), "version 99, from a newer release"),
        (&edited, "/version", json!(0), "version 0: versions start at 1"),
        (&edited, "/time_remainder", json!(0.1), "clock 0: it is not a time"),
        (&edited, "/time", json!(0.5), "body 1: its piece does not start by"),
        (&edited, "/time", json!(9), "body 1: its piece ends well before"),
        (&edited, "/wall_generations", json!([0]), "wall 1: there must be one generation"),
        (&edited, "/body_generations", json!([]), "body 0: there must be one generation"),
        (&edited, "/zones/1/shape", line, "zone 1: it is neither a polygon nor"),
        (&edited, "/top_zone_height", json!(1), "zone 0: it lies above the top"),
        (&edited, "/holes/0/radius", json!(0), "radius must be positive"),
        (&edited, "/bodies/1/zones", json!([2]), "body 1: it is in an unknown zone"),
        (&edited, "/bodies/1/twist", json!(1), "body 1: a disc has no spin"),
        (&edited, "/bodies/1/sunk_in", json!(0), "body 1: it has sunk, yet"),
        (&edited, "/bodies/0/position", json!([-10, 0]), "body 0: it overlaps"),
        (&edited, "/orientations/8/3", json!(2), "orientation 8: it is not a unit"),
        (&contact, "/contact_groups", json!([]), "body 0: it is pushed, but in no"),
        (&contact, "/contact_groups/3/contacts/0/wall_part", json!(2), "3: a contact names an"),
        (&contact, "/contact_groups/4/end_rolling_velocities", json!([]), "4: it needs one"),
        (&contact, "/leaning_pairs/0", json!([6, 5]), "leaning pair 0: it is unknown"),
    ] {
        let mut damaged = saved.clone();
        *damaged["world"].pointer_mut(pointer).unwrap() = value;
        let error = Scene::parse(&damaged.to_string(), 0).unwrap_err();
        assert!(error.message().contains(words), "{pointer}: {error}");
    }
}

#[test]
fn the_tee_outlives_any_number_of_saves() {
    let mut scene = Scene::built_in("minigolf", 0).unwrap();
    for time in [0.0, 1.0, 20.0] {
        scene.world.step_to(time).unwrap();
        scene = parse(&scene.snapshot_text());
        assert_eq!(scene.tee(), Some([0.4, -0.48].into()));
    }
}

#[test]
fn a_lower_limit_on_bodies_holds_for_scenes_and_snapshots() {
    let text =
        "bodies = [{ position = [0, 0], radius = 1, layout = { pattern = 'row', count = 3 } }]";
    for text in [text, &parse(text).snapshot_text()] {
        assert!(Scene::from_bytes_up_to(text.as_bytes(), 0, 3).is_ok());
        let error = Scene::from_bytes_up_to(text.as_bytes(), 0, 2).unwrap_err();
        assert_eq!(error.message(), "too many bodies: 3; the limit is 2 here");
    }
}
