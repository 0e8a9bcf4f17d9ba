//! The plugin gives the bits of `masatsu run --json`, at any frame rate.

use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::game::*;

/// The command is built unless `MASATSU` names it.
fn report(scene: &str, until: f64) -> Value {
    let mut command = Command::new(std::env::var_os("MASATSU").unwrap_or(env!("CARGO").into()));
    if std::env::var_os("MASATSU").is_none() {
        command.args(["run", "--quiet", "--bin", "masatsu", "--"]);
    }
    command.args([
        "run",
        scene,
        "--json",
        "--events",
        "--seed",
        "0",
        "--until",
        &until.to_string(),
    ]);
    let output = command.current_dir(repository()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn assert_same(game: &mut Game, report: &Value) {
    let bodies = report["bodies"].as_array().unwrap();
    assert_eq!(game.physics().engine().body_count(), bodies.len());
    for expected in bodies {
        let entity = game.named::<Body>(expected["name"].as_str().unwrap());
        let (shown, physics) = (game.position(entity), game.physics());
        let body = physics.body(entity).unwrap();
        let bits = |vector: masatsu::Vec2| vector.to_array().map(f64::to_bits);
        let vector = |key: &str| [0, 1].map(|axis| expected[key][axis].as_f64().unwrap()).into();
        assert_eq!(bits(body.position()), bits(vector("position")), "{expected}");
        assert_eq!(bits(body.velocity()), bits(vector("velocity")), "{expected}");
        assert_eq!(body.state().name(), expected["state"]);
        assert_eq!(shown, physics.space().to_bevy(vector("position")));
    }
    let events = report["events"].as_array().unwrap().iter();
    let impacts = events.filter(|event| event["kind"] == "impact");
    let expected = Vec::from_iter(impacts.map(|it| json!([it["time"], it["body"], it["impulse"]])));
    let heard = game.heard::<Impact>().into_iter();
    let heard = heard.map(|it| json!([it.time, game.get::<Name>(it.entity).as_str(), it.impulse]));
    assert_eq!(report["impacts"], expected.len());
    assert_eq!(Vec::from_iter(heard), expected);
}

fn compare(scene: &str, seconds: f64, until: f64, set_up: impl Fn(&mut Game)) {
    let report = report(scene, until);
    for rate in [30.0, 144.0] {
        let mut game = Game::new();
        game.frame = Duration::from_secs_f64(1.0 / rate);
        game.listen::<Impact>();
        set_up(&mut game);
        game.play(seconds);
        assert_same(&mut game, &report);
    }
}

#[test]
fn levels_match_in_mid_flight_and_at_rest() {
    // A break, a turning wall, and a scene at 24 units of time a second with y down.
    for (name, seconds, until) in
        [("pool", 0.75, 0.75), ("pool", 12.0, 12.0), ("windmill", 2.5, 2.5), ("ball", 2.0, 48.0)]
    {
        let scene = format!("crates/masatsu-scene/scenes/{name}.toml");
        compare(&scene, seconds, until, |game| _ = game.load(&scene));
    }
}

#[test]
fn spawned_components_match_the_same_scene() {
    compare("integrations/bevy/tests/assets/table.toml", 6.0, 6.0, |game| {
        let corners = [[-2.0, -1.0], [2.0, -1.0], [2.0, 1.0], [-2.0, 1.0]];
        game.spawn(Wall(masatsu::Wall::polygon(corners).restitution(0.8)));
        game.spawn((Zone(masatsu::Zone::circle([0.0, 0.0], 0.5).friction(0.1)), at(1.0, 0.0)));
        game.spawn((Hole::circle(0.25), at(1.75, -0.75)));
        game.spawn((Name::new("cue"), Body::ball(0.125), at(-1.0, 0.0), going(4.0, 0.25)));
        game.spawn((Name::new("puck"), Body::puck(0.125).mass(2.0), at(0.0, 0.125)));
        game.spawn((Name::new("disc"), Body::disc(0.25), at(1.0, -0.25)));
    });
}
