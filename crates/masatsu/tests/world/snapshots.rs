//! A world that is saved and loaded carries on as if it never was.

mod laws;
mod overdue;

use masatsu::{Ending, Error, Limit, World};

use crate::support::*;

fn reloaded(world: &World) -> World {
    let text = serde_json::to_string(&world.snapshot()).unwrap();
    World::restore(serde_json::from_str(&text).unwrap()).unwrap()
}

#[test]
fn reloading_between_events_or_on_them_gives_the_same_bits() {
    for (name, trial) in trials(15, 80) {
        let interrupted = replay(&trial, |world, time| {
            step_to(world, world.time() + 0.05 * (time - world.time()));
            *world = reloaded(world);
            let mut pause = 1;
            while world.run_until(Limit::REST.time(time).events(pause)) == Ok(Ending::Events) {
                *world = reloaded(world);
                pause *= 2;
            }
            step_to(world, time);
        });
        assert!(bits(&interrupted) == bits(&replay(&trial, step_to)), "{name}");
    }
}

#[test]
fn in_mid_contact_a_reload_or_a_clone_gives_the_same_events() {
    let (mut world, [rear, _]) = pushing_pair(0.3);
    world.step_to(1.0).unwrap();
    assert!(world.body(rear).unwrap().is_in_contact());
    let copies = [reloaded(&world), world.clone()];
    let events = play(&mut world);
    for mut copy in copies {
        assert_eq!(play(&mut copy), events);
        assert_eq!(bits(&copy), bits(&world));
    }
}

#[test]
fn handles_stay_as_they_were_and_new_ones_match() {
    let mut world = floor(1.0);
    let bodies = [0.0, 1.0, 2.0, 3.0].map(|x| world.add_body(disc(x, 0.0).tag(7)).unwrap());
    for gone in [2, 0, 3] {
        world.remove_body(bodies[gone]).unwrap();
    }
    let mut copy = reloaded(&world);
    assert_eq!(copy.body(bodies[1]).unwrap().tag(), 7);
    for y in [1.0, 2.0, 3.0, 4.0] {
        assert_eq!(copy.add_body(disc(0.0, y)), world.add_body(disc(0.0, y)));
    }
    assert!(copy.body(bodies[0]).is_err());
}

#[test]
fn orientation_survives() {
    let mut world = cloth();
    world.track_orientation(true);
    let id = world.add_body(ball(0.0, 0.0).velocity([1.0, 0.5]).spin([9.0, -4.0, 3.0])).unwrap();
    world.step_to(0.2).unwrap();
    let mut copy = reloaded(&world);
    let [original, copied] = [&mut world, &mut copy].map(|world| {
        world.run().unwrap();
        world.body(id).unwrap().orientation().unwrap()
    });
    assert_eq!(original, copied);
}

#[test]
fn a_compact_format_with_no_names_holds_as_much() {
    for (name, trial) in trials(18, 40) {
        let mut world = trial.world;
        world.run_until(Limit::REST.time(REPLAY_END).events(20)).unwrap();
        let bytes = postcard::to_allocvec(&world.snapshot()).unwrap();
        let copy = World::restore(postcard::from_bytes(&bytes).unwrap()).unwrap();
        assert!(bits(&copy) == bits(&world), "{name}");
    }
}

/// The binary files hold the worlds of two JSON fixtures, in version 1's types. Never write them again.
#[test]
fn version_1_opens_alike_from_a_compact_format_and_from_json() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    for name in ["edited", "contact"] {
        let read = |path: String| std::fs::read(root.join(path)).unwrap();
        let bytes = read(format!("tests/world/snapshots/v1-{name}.postcard"));
        let text = read(format!("../masatsu-scene/tests/fixtures/snapshot-v1-{name}.json"));
        let file: serde_json::Value = serde_json::from_slice(&text).unwrap();
        let snapshots: [masatsu::Snapshot; 2] = [
            postcard::from_bytes(&bytes).unwrap(),
            serde_json::from_value(file["world"].clone()).unwrap(),
        ];
        // Written again without being restored, both are of the newest version.
        let [compact, named] = snapshots.map(|it| postcard::to_allocvec(&it).unwrap());
        assert!(bytes[0] == 1 && compact[0] == 2 && compact == named, "{name}");
        let world = World::restore(postcard::from_bytes(&compact).unwrap()).unwrap();
        assert_eq!(world.time(), file["world"]["time"]);
    }
}

/// A compact format has no names, so these pin the order of the fields. Never write them again.
#[test]
fn version_2_opens_alike_from_a_compact_format_and_from_json() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    for name in
        "cushions edits green jostled laws machines moving-walls pendulum pile pucks".split(' ')
    {
        let read = |path: String| std::fs::read(root.join(path)).unwrap();
        let text = read(format!("../masatsu-scene/tests/fixtures/snapshot-v2-{name}.json"));
        let file: serde_json::Value = serde_json::from_slice(&text).unwrap();
        let named: masatsu::Snapshot = serde_json::from_value(file["world"].clone()).unwrap();
        let bytes = read(format!("tests/world/snapshots/v2-{name}.postcard"));
        let compact: masatsu::Snapshot = postcard::from_bytes(&bytes).unwrap();
        let [compact, named] = [compact, named].map(|it| serde_json::to_value(it).unwrap());
        assert!(bytes[0] == 2 && compact == named, "{name}");
    }
}

#[test]
fn every_field_of_version_1_must_be_given_once_and_no_other() {
    let text = serde_json::to_string(&pushing_pair(0.0).0.snapshot()).unwrap();
    for (from, to, words) in [
        (r#""mass":1.0,"#, "", "missing field `mass`"),
        (r#","sunk_in":null"#, "", "missing field `sunk_in`"),
        (r#""mass":1.0"#, r#""mass":1.0,"mass":1.0"#, "duplicate field `mass`"),
        (r#""mass""#, r#""weight""#, "unknown field `weight`"),
        (r#""holes":[]"#, r#""holes":[[[0,0]]]"#, "invalid length 1, expected struct SavedHole"),
    ] {
        let error = serde_json::from_str::<masatsu::Snapshot>(&text.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_later_version_is_called_newer_whatever_it_holds() {
    let named = serde_json::from_str(r#"{"version":99,"time":"noon","wind":[{"x":1}]}"#).unwrap();
    let compact = postcard::from_bytes(&[99, 1, 2, 3]).unwrap();
    for snapshot in [named, compact] {
        let error = World::restore(snapshot).unwrap_err();
        assert!(matches!(error, Error::NewerSnapshot { version: 99, .. }), "{error}");
    }
}

#[test]
fn a_push_that_was_tampered_with_is_solved_again() {
    let (mut world, pair) = pushing_pair(0.0);
    world.step(0.0).unwrap();
    assert!(world.body(pair[0]).unwrap().is_in_contact());
    let mut saved = serde_json::to_value(world.snapshot()).unwrap();
    let rear = usize::from(position(&world, pair[1]).x < position(&world, pair[0]).x);
    let speed = &mut saved["bodies"][rear]["velocity"][0];
    *speed = (speed.as_f64().unwrap() + 0.5).into();

    let mut world = World::restore(serde_json::from_value(saved).unwrap()).unwrap();
    for _ in 0..100 {
        world.step(0.01).unwrap();
        let distance = position(&world, pair[0]).distance(position(&world, pair[1]));
        assert!(distance > (2.0 - 2e-6) * RADIUS, "{distance}");
    }
}
