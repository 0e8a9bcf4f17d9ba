//! Reading a wall's motion, reporting a crush, and the built-in `windmill`.

use masatsu::{Aim, BodyId, Shot, State, Vec2, WallMotion, World};
use masatsu_scene::Scene;
use serde_json::json;

use crate::errors::assert_refused;
use crate::{assert_resumes, items, number, parse, play, test_file};

fn fixture() -> Scene {
    Scene::open(test_file("fixtures/scene-v1-moving-walls.toml"), 0).unwrap()
}

#[track_caller]
fn assert_has_every_value(scene: &Scene) {
    let motions = [
        Some(WallMotion::new().velocity([1.0, 0.0]).reverse_every(0.75)),
        Some(WallMotion::new().velocity([0.5, 0.0])),
        None,
        Some(WallMotion::new().pivot([0.0, -4.0]).spin(0.5)),
    ];
    assert!(scene.world.walls().map(|(_, wall)| wall.get_motion()).eq(motions));
}

#[test]
fn the_fixture_gives_every_value_and_plays_to_its_closed_form() {
    let mut scene = fixture();
    assert_has_every_value(&scene);
    let report = play(&mut scene).unwrap();
    // The piston meets one at 0.5 and sends it off at 2. The press meets the other at 1.5.
    let places = [Vec2::new(2.625, 0.0), Vec2::new(0.875, 4.0)];
    assert!(scene.world.positions().zip(places).all(|(at, place)| at.distance(place) < 1e-9));
    let crushes = items(&report["events"]).iter().filter(|event| event["kind"] == "crush");
    let [crush] = crushes.collect::<Vec<_>>()[..] else { panic!("{}", report["events"]) };
    assert_eq!([&crush["body"], &crush["wall"]], [&json!("pinned"), &json!("press")]);
    assert!((number(&crush["time"]) - 1.5).abs() < 1e-9);
}

#[test]
fn a_snapshot_keeps_every_value_and_carries_on_to_the_same_bits() {
    // At 1.7 the press is passing over the disc that it crushed.
    for time in [0.0, 0.5, 0.75, 1.0, 1.5, 1.7] {
        assert_resumes(fixture(), time, assert_has_every_value);
    }
}

#[test]
fn a_bad_motion_is_placed() {
    for (line, words) in [
        ("motion = [1, 0]", "walls[0].motion must be a table of keys from `velocity`"),
        ("motion = { velocity = 1 }", "walls[0].motion.velocity must be two numbers"),
        ("motion = { spin = [0, 0, 1] }", "walls[0].motion.spin must be a finite number"),
        ("motion = { reverse_every = 0 }", "motion.reverse_every must be a positive number"),
        ("motion = { center = [0, 0] }", "did you mean `pivot`?"),
        ("spin = 2", "it belongs under `motion`"),
    ] {
        assert_refused(&format!("[[walls]]\npoints = [[0, 0], [1, 0]]\n{line}"), 3, words);
    }
}

#[test]
fn a_body_that_is_pushed_for_ever_needs_an_until() {
    let text = "bodies = [{ name = 'load', position = [1, 0], radius = 0.1, restitution = 0 }]
        walls = [{ points = [[0, -1], [0, 1]], motion = { velocity = [1, 0] } }]";
    let error = play(&mut parse(text)).unwrap_err();
    assert!(error.contains("`load` never stops") && error.contains("`until`"), "{error}");
    assert_eq!(play(&mut parse(&format!("until = 2\n{text}"))).unwrap()["time"], 2.0);
}

/// The windmill with its ball on the tee, once `time` has passed.
fn teed_up(time: f64) -> (Scene, BodyId) {
    let mut scene = Scene::built_in("windmill", 0).unwrap();
    let ball = scene.find_body("ball").unwrap();
    scene.world.launch(ball, Vec2::ZERO).unwrap();
    scene.world.step(time).unwrap();
    (scene, ball)
}

fn after(world: &World, ball: BodyId, shot: &Shot, wait: f64) -> World {
    let mut world = world.clone();
    world.step(wait).unwrap();
    world.launch(ball, shot.velocity).unwrap();
    world.run().unwrap();
    world
}

#[test]
fn the_windmill_is_holed_in_one_whatever_the_blade_is_doing() {
    for time in [0.0, 0.4, 0.8, 1.2, 1.6] {
        let (scene, ball) = teed_up(time);
        let cup = scene.find_hole("cup").unwrap();
        let shots = scene.world.aim(&Aim::sink(ball, ball).hole(cup).max_wait(2.0)).unwrap().shots;
        assert!(!shots.is_empty(), "{time}");
        for shot in &shots {
            assert!((0.0..=2.0).contains(&shot.wait));
            let end = after(&scene.world, ball, shot, shot.wait);
            assert_eq!(end.body(ball).unwrap().hole(), Some(cup), "{time}: {shot:?}");
        }
    }
}

#[test]
fn leave_to_wait_costs_the_windmill_no_good_shot() {
    for (time, effort) in [(0.0, 5000), (0.6, 5000)] {
        let (scene, ball) = teed_up(time);
        let aim = Aim::sink(ball, ball).hole(scene.find_hole("cup").unwrap()).effort(effort);
        let [at_once, timed] = [0.0, 2.0].map(|wait| scene.world.aim(&aim.max_wait(wait)).unwrap());
        let (now, later) = (at_once.shots[0].chance, timed.shots[0].chance);
        assert!(later > 0.8 * now, "{later} against {now}, at {time} with {effort}");
        assert!(timed.simulations <= effort);
    }
}

#[test]
fn a_wait_finds_the_good_shot_that_the_blade_bars_at_present() {
    let (scene, ball) = teed_up(1.5);
    let aim = Aim::sink(ball, ball).hole(scene.find_hole("cup").unwrap()).max_wait(2.0);
    let shot = scene.world.aim(&aim).unwrap().shots[0];
    assert!(shot.chance > 0.8 && shot.wait > 0.0, "{shot:?}");
}

#[test]
fn the_windmill_s_opening_putt_drops_only_if_it_is_timed() {
    let opening = Scene::built_in("windmill", 0).unwrap();
    let velocity = opening.world.bodies().next().unwrap().velocity();
    let drops = |wait: f64| {
        let (mut scene, ball) = teed_up(wait);
        scene.world.launch(ball, velocity).unwrap();
        scene.world.run().unwrap();
        let ball = scene.world.body(ball).unwrap();
        assert!(matches!(ball.state(), State::Sunk | State::Resting));
        ball.hole() == scene.find_hole("cup").ok()
    };
    assert!(drops(0.0));
    let count = (0..40).filter(|&k| drops(f64::from(k) * 0.05)).count();
    assert!((5..35).contains(&count), "{count} of 40");
}
