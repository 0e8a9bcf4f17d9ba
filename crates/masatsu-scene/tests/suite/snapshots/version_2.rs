//! Snapshots of version 2, which every later release must open. `every_field` has more.
//!
//! Each was saved at time 0.5 with a gravity of 1, and runs until 4. Never write the files again.

use masatsu::{Heights, SpeedTable, State, Surface, Terrain, Vec2, Zone};
use masatsu_scene::Scene;
use serde_json::{Value, json};

use super::version_1::{assert_at, assert_kept, body};
use crate::{parse, play, test_file};

fn text(name: &str) -> String {
    std::fs::read_to_string(test_file(&format!("fixtures/snapshot-v2-{name}.json"))).unwrap()
}

fn value(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn table(at_rest: f64, at_four: f64) -> SpeedTable {
    SpeedTable::new([[0.0, at_rest], [4.0, at_four]]).unwrap()
}

#[test]
fn every_value_survives_in_any_order() {
    for name in ["laws", "second-half", "held", "green"] {
        let mut old = value(&text(name));
        old.sort_all_objects();
        for text in [text(name), old.to_string()] {
            assert_kept(&old, &value(&parse(&text).snapshot_text()), name);
        }
    }
}

#[test]
fn the_floor_and_the_zones_mean_what_they_did() {
    let surface = Surface::default().static_friction(0.75).drag(0.25).velocity([0.125, 0.0]);
    let rows = [[0.0, 0.25, 0.5], [0.25, 0.25, 0.75], [0.5, 0.75, 1.0]];
    let green = Terrain::new(surface.rolling_friction_while_sliding(true))
        .friction_table(table(0.5, 1.0))
        .rolling_friction_table(table(0.125, 0.25))
        .heights(Heights::new([-4.0, -4.0], [4.0, 4.0], rows).unwrap());
    assert_eq!(parse(&text("green")).world.terrain(), &green);
    assert_eq!(parse(&text("held")).world.floor().get_slope(), Vec2::new(0.0, 0.6));

    let lane = |x: f64, low, high| Zone::polygon([[-x, low], [x, low], [x, high], [-x, high]]);
    let bowl = Heights::new([-2.0, 5.0], [2.0, 7.0], [[0.5, 0.0, 0.5]; 2]).unwrap();
    let tables =
        lane(9.0, 3.5, 4.5).friction_table(table(0.5, 2.5)).rolling_friction_table(table(0.1, 0.5));
    let scene = parse(&text("laws"));
    for (name, zone) in [
        ("belt", lane(9.0, 0.5, 1.5).velocity([1.0, 0.0])),
        ("syrup", lane(9.0, 1.5, 3.5).friction(0.0).drag(1.0)),
        ("table", tables.static_friction(0.6)),
        ("bowl", lane(2.0, 5.0, 7.0).friction(0.0).heights(bowl)),
        ("ramp", lane(9.0, 7.5, 8.5).friction(0.25).slope([-0.6, 0.0])),
    ] {
        assert_eq!(scene.world.zone(scene.find_zone(name).unwrap()), Ok(&zone));
    }
    assert_eq!(body(&scene, "towed").force(), Vec2::new(2.0, 0.0));
}

/// Bodies left x = 0, each in a lane with a law of its own, but for one let go in a bowl at x = 1.
/// The second file is the same run a moment later, in the second half of a step.
#[test]
fn each_law_carries_on() {
    for name in ["laws", "second-half"] {
        let mut scene = parse(&text(name));
        let states = ["top", "marble"].map(|name| body(&scene, name).state());
        assert_eq!(states, [State::Spinning, State::Sliding]);
        play(&mut scene).unwrap();
        let spent = 1.0 - (-4.0_f64).exp();
        // The marble rolls from this time on, at 5/7 of the belt's speed against it.
        let grips = 4.0 / 7.0;
        let rolled = 4.0 - grips;
        for (name, place) in [
            ("towed", [4.0, 0.0]),
            ("parcel", [3.0, 0.75]),
            ("marble", [0.25 * grips * grips + rolled * (2.0 / 7.0 + 0.05 * rolled), 1.25]),
            ("swimmer", [2.0 * spent, 2.0]),
            ("drifter", [0.7 * spent, 2.5 + 0.25 * (4.0 - spent)]),
            ("braked", [4.0 - 2.0 * 3.0_f64.ln(), 4.0]),
            ("swinger", [2.0_f64.cos(), 6.0]),
            ("sledge", [3.2, 8.0]),
        ] {
            assert_at(&scene, name, place, 5e-6);
        }
        assert_eq!(body(&scene, "top").state(), State::Resting);
    }
}

/// On a slope, a heap sleeps in a bin, a top spins against a shelf, and a disc runs down the crease
/// of a valley. A belt presses a ball against a gate.
#[test]
fn what_is_held_carries_on() {
    let mut scene = parse(&text("held"));
    assert!(scene.world.bodies().all(|body| body.is_in_contact()));
    assert_eq!(body(&scene, "third").state(), State::Resting);
    // Friction takes 5/2 × 0.25 × 0.8 from the speed of its equator.
    scene.world.step_to(1.0).unwrap();
    assert!((body(&scene, "top").spin()[2] - 10.0).abs() < 1e-9);

    play(&mut scene).unwrap();
    assert!(scene.world.bodies().all(|body| body.is_in_contact()));
    assert_at(&scene, "third", [0.0, 0.05 * (1.0 + 3.0_f64.sqrt())], 1e-9);
    assert_at(&scene, "runner", [3.0, -2.0], 1e-6);
    assert_at(&scene, "queuer", [5.95, 0.0], 1e-6);
    for name in ["first", "second", "third", "top", "queuer"] {
        assert_eq!(body(&scene, name).state(), State::Resting, "{name}");
    }
    assert!((body(&scene, "queuer").spin()[1] + 20.0).abs() < 1e-6);
}

#[test]
fn a_putt_under_every_law_at_once_carries_on() {
    let mut scene = parse(&text("green"));
    play(&mut scene).unwrap();
    // It has no closed form, and is where the release that saved it left it.
    assert_at(&scene, "putt", [2.53006, 0.08492], 1e-4);
}

#[test]
fn damage_is_refused_with_its_place() {
    let push = json!({"acceleration": [0, 0], "slip_rate": [0, 0], "duration": 1});
    for (name, pointer, damage, words) in [
        ("laws", "/bodies/0/piece", json!(null), "body 0: its floor or its force needs a piece"),
        ("laws", "/bodies/0/force", json!([0, 0]), "body 0: it has a piece that neither"),
        ("laws", "/bodies/0/push", push, "body 0: it has both a push and a piece"),
        ("laws", "/bodies/0/piece/duration", json!(1), "body 0: its piece has no valid duration"),
        ("laws", "/bodies/0/piece/is_held", json!(true), "body 0: it should be still"),
        ("laws", "/bodies/1/twisting", json!(-1), "body 1: its spin does not slow"),
        ("laws", "/bodies/1/piece/is_held", json!(true), "body 1: it is pushed, but in no"),
        ("laws", "/bodies/2/piece/course", json!(null), "body 2: only a line or a curve has"),
        ("laws", "/bodies/2/piece/course/end_slip/0", json!(1), "body 2: a disc has no spin"),
        ("laws", "/bodies/4/piece/duration", json!(0), "body 4: it is pushed too hard"),
        ("laws", "/bodies/4/piece/course/position/1", json!(3), "body 4: its piece does not lie"),
        ("laws", "/bodies/4/piece/course/next_duration", json!(-1), "body 4: its next step has"),
        ("laws", "/bodies/4/force", json!([1e9, 0]), "body 4: its curve is far from"),
        ("laws", "/zones/4/ground/slope/0", json!(1), "slope must be below 1"),
        ("held", "/contact_groups/1/bodies", json!([3, 4]), "group 1: it both moves and holds"),
        ("green", "/ground/friction_table/1/0", json!(0), "table, row 2: the rows must be sorted"),
        ("green", "/ground/heights/rows/1", json!([0]), "heights, row 2: the grid is ragged"),
    ] {
        let mut damaged = value(&text(name));
        *damaged["world"].pointer_mut(pointer).unwrap() = damage;
        let error = Scene::parse(&damaged.to_string(), 0).unwrap_err();
        assert!(error.message().contains(words), "{pointer}: {error}");
    }
}
