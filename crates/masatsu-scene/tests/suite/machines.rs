//! Reading drives, bumpers, one-way walls and outlined holes, and what a bad one is told.

use masatsu::{Drive, ShapedHole, Vec2, Wall};
use masatsu_scene::Scene;

use crate::errors::assert_refused;
use crate::{assert_resumes, parse, play, test_file};

const DISC: &str = "[[bodies]]\nposition = [0, 0]\nradius = 1\n";

fn fixture() -> Scene {
    Scene::open(test_file("fixtures/scene-v1-machines.toml"), 0).unwrap()
}

#[track_caller]
fn assert_has_every_value(Scene { world, .. }: &Scene) {
    assert!(world.bodies().map(|body| body.drive()).eq([Some(Drive::new([1.0, 0.0], 4.0)), None]));
    let gate = Wall::polyline([[0.375, 1.0], [0.375, -1.0]]).one_way(true);
    let bumper = Wall::circle([2.125, 2.0], 0.5).kick(0.5);
    assert!(world.walls().map(|(_, wall)| wall).eq([&gate, &bumper]));
    let pond = ShapedHole::polygon([[2.0, -1.0], [4.0, 1.0], [4.0, -1.0]]).max_speed(1.5).tag(7);
    assert_eq!(world.shaped_hole(world.holes().next().unwrap().0), Ok(&pond));
}

#[test]
fn the_fixture_gives_every_value_and_plays_to_its_closed_form() {
    let mut scene = fixture();
    assert_has_every_value(&scene);
    play(&mut scene).unwrap();
    let body = |name| scene.world.body(scene.find_body(name).unwrap()).unwrap();
    assert_eq!(body("driven").hole(), scene.find_hole("pond").ok());
    assert!(body("driven").position().distance(Vec2::new(3.0, 0.0)) < 1e-12);
    // It meets the bumper at x = 1.5 with a speed of 1, and leaves with 1.5.
    assert!(body("kicked").position().distance(Vec2::new(0.375, 2.0)) < 1e-12);
}

#[test]
fn a_snapshot_keeps_every_value_and_carries_on_to_the_same_bits() {
    // At 0.7 the driven disc is across the gate, with its centre already past.
    for time in [0.0, 0.25, 0.55, 0.7, 1.5] {
        assert_resumes(fixture(), time, assert_has_every_value);
    }
}

#[test]
fn a_bad_drive_is_placed() {
    for (lines, words) in [
        ("drive = [1, 0]", "bodies[0].drive must be a table of `velocity`"),
        ("drive = { velocity = [1, 0] }", "bodies[0].drive is missing `max_force`"),
        ("drive = { speed = [1, 0], max_force = 1 }", "did you mean `velocity`?"),
        ("drive = { velocity = [1, 0], max_force = -1 }", "drive.max_force must be a number from"),
        ("drive = { velocity = [1, 0], max_force = 1 }\nkind = 'ball'", "a ball cannot be driven"),
    ] {
        assert_refused(&format!("{DISC}{lines}"), 4, words);
    }
}

#[test]
fn a_bad_wall_or_hole_is_placed() {
    let wall = "[[walls]]\npoints = [[0, 0], [1, 0]]\n";
    let hole = "[[holes]]\npoints = [[0, 0], [1, 0], [1, 1]]\n";
    for (text, line, words) in [
        (format!("{wall}kick = -1"), 3, "walls[0].kick must be a number from 0"),
        (format!("{wall}one_way = 1"), 3, "walls[0].one_way must be true or false"),
        (format!("{wall}restitution = 1.2"), 3, "for a bumper, give a wall a `kick`"),
        (format!("{hole}radius = 1"), 3, "holes[0] has `points`, so it cannot have `radius`"),
        ("[[holes]]\nmax_speed = 1".into(), 1, "needs either `points`, or `center` and `radius`"),
        ("[[holes]]\npoints = [[0, 0], [1, 0]]".into(), 2, "needs at least 3 `points`"),
        ("[[holes]]\npoints = [[0, 0], [1, 0], [2, 0]]".into(), 2, "lie in one line"),
    ] {
        assert_refused(&text, line, words);
    }
}

#[test]
fn a_body_that_is_driven_away_needs_an_until() {
    let text = format!("{DISC}name = 'car'\ndrive = {{ velocity = [1, 0], max_force = 1 }}");
    let error = play(&mut parse(&text)).unwrap_err();
    assert!(
        error.contains("`car` never stops, since its drive") && error.contains("`until`"),
        "{error}"
    );
    assert_eq!(play(&mut parse(&format!("until = 2\n{text}"))).unwrap()["time"], 2.0);
}
