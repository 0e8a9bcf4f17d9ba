//! Snapshots and hashes of worlds with slopes, forces, belts, drag, tables and heights.

use std::collections::BTreeSet;

use masatsu::{Body, Heights, Hole, Limit, SpeedTable, Surface, Terrain, Vec2, World, Zone};
use masatsu_soak::Random;
use serde_json::{Value, json};

use crate::support::*;

const SQUARE: Vec2 = Vec2::new(1.0, 1.0);

fn maybe<T>(random: &mut Random, draw: impl FnOnce(&mut Random) -> T) -> Option<T> {
    random.chance(0.3).then(|| draw(random))
}

fn table(random: &mut Random, most: f64) -> SpeedTable {
    SpeedTable::new([0.0, 0.3, 1.0].map(|speed| [speed, random.between(0.3 * most, most)])).unwrap()
}

fn heights(random: &mut Random) -> Heights {
    let rows = [(); 3].map(|()| [(); 4].map(|()| random.between(0.0, 0.06)));
    Heights::new([-0.5, -0.4], [0.5, 0.4], rows).unwrap()
}

fn terrain(random: &mut Random) -> Terrain {
    let surface = Surface::new(random.between(0.05, 0.4))
        .rolling_friction(random.between(0.01, 0.1))
        .static_friction(maybe(random, |random| random.between(0.4, 0.6)))
        .slope(maybe(random, |random| random.point(SQUARE * 0.6)).unwrap_or_default())
        .velocity(maybe(random, |random| random.point(SQUARE * 0.5)).unwrap_or_default())
        .drag(maybe(random, |random| random.between(0.0, 2.0)).unwrap_or_default())
        .rolling_friction_while_sliding(random.chance(0.3));
    Terrain::new(surface)
        .friction_table(maybe(random, |random| table(random, 0.4)))
        .rolling_friction_table(maybe(random, |random| table(random, 0.1)))
        .heights(maybe(random, heights))
}

fn zone(random: &mut Random) -> Zone {
    let zone = Zone::circle(random.point(SQUARE * 0.5), random.between(0.2, 0.5));
    (0..2).fold(zone, |zone, _| match random.count(0, 6) {
        0 => zone.slope(random.point(SQUARE * 0.6)),
        1 => zone.velocity(random.point(SQUARE * 0.5)),
        2 => zone.drag(random.between(0.0, 2.0)),
        3 => zone.static_friction(random.between(0.4, 0.6)),
        4 => zone.friction_table(table(random, 0.4)),
        5 => zone.rolling_friction_table(table(random, 0.1)),
        _ => zone.heights(heights(random)),
    })
}

fn world(random: &mut Random) -> World {
    let mut world = World::new(Surface::default()).unwrap();
    world.set_terrain(terrain(random)).unwrap();
    world.track_orientation(random.chance(0.5));
    world.add_wall(enclosure(0.6).restitution(0.4)).unwrap();
    world.add_hole(Hole::new(random.point(SQUARE * 0.5), 0.06)).unwrap();
    for _ in 0..random.count(0, 2) {
        world.add_zone(zone(random)).unwrap();
    }
    if random.chance(0.25) {
        // A valley, whose floor is a crease.
        for side in [-1.0, 1.0] {
            let half = Zone::polygon(rectangle([0.0, -1.0], [side, 1.0]));
            world.add_zone(half.slope([0.5 * side, 0.1]).drag(3.0)).unwrap();
        }
    }
    for row in 0..random.count(1, 4) {
        let body = match random.chance(0.5) {
            true => Body::disc(RADIUS),
            false => Body::ball(RADIUS).spin(random.spin(30.0)),
        };
        let body = body
            .at([random.between(-0.5, 0.5), 0.25 * row as f64 - 0.4])
            .velocity(random.point(SQUARE))
            .restitution(random.between(0.0, 0.6))
            .force(maybe(random, |random| random.point(SQUARE * 5.0)).unwrap_or_default());
        world.add_body(body).unwrap();
    }
    world
}

fn saved(world: &World) -> Value {
    serde_json::to_value(world.snapshot()).unwrap()
}

/// By way of JSON as it is written, JSON with sorted keys, or postcard.
fn reloaded(world: &World, way: usize) -> Result<World, masatsu::Error> {
    let snapshot = world.snapshot();
    World::restore(match way % 3 {
        0 => serde_json::from_str(&serde_json::to_string(&snapshot).unwrap()).unwrap(),
        1 => {
            let mut sorted = saved(world);
            sorted.sort_all_objects();
            serde_json::from_str(&sorted.to_string()).unwrap()
        }
        _ => postcard::from_bytes(&postcard::to_allocvec(&snapshot).unwrap()).unwrap(),
    })
}

/// The sorts of piece and of group that a snapshot holds.
fn contents(saved: &Value) -> impl Iterator<Item = String> {
    let list = |key: &str| saved[key].as_array().unwrap().iter();
    let pieces = list("bodies").map(|body| &body["piece"]).filter(|piece| !piece.is_null());
    let held = |piece: &Value| if piece["is_held"] == true { "held " } else { "" };
    let lone = list("contact_groups").filter(|group| group["contacts"] == json!([]));
    let pieces = pieces.map(move |it| format!("{}{}", held(it), it["end"].as_str().unwrap()));
    pieces.chain(lone.map(|_| "lone".into()))
}

#[test]
fn reloading_at_any_time_in_any_format_gives_the_same_bits() {
    let mut seen = BTreeSet::new();
    for number in 0..200 {
        let random = &mut Random::new(19, number);
        let mut unbroken = world(random);
        let mut resumed = unbroken.clone();
        for pause in 0..15 {
            let name = format!("world {number}, pause {pause}");
            let limit = Limit::REST.time(unbroken.time() + random.scale(0.01, 2.0)).events(400);
            let push = random.chance(0.1).then(|| random.point(SQUARE * 5.0));
            for world in [&mut unbroken, &mut resumed] {
                world.run_until(limit).unwrap();
                if let Some(force) = push {
                    let first = world.bodies().next().unwrap().id();
                    world.set_force(first, force).unwrap();
                }
            }
            assert!(bits(&resumed) == bits(&unbroken), "{name}");
            resumed = reloaded(&resumed, pause).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert!(bits(&resumed) == bits(&unbroken), "{name}");
            assert_eq!(saved(&resumed), saved(&unbroken), "{name}");
            let states = |world: &World| Vec::from_iter(world.bodies().map(|body| body.state()));
            assert_eq!(states(&resumed), states(&unbroken), "{name}");
            assert_eq!(resumed.is_at_rest(), unbroken.is_at_rest(), "{name}");
            seen.extend(contents(&saved(&resumed)));
        }
    }
    let all = ["curve", "held never", "held spin", "line", "lone", "midway", "never", "spin"];
    assert_eq!(Vec::from_iter(seen), all);
}

/// The pointers to every number and flag in `value`.
fn leaves(value: &Value, pointer: &str) -> Vec<String> {
    let below = |(key, item): (String, &Value)| leaves(item, &format!("{pointer}/{key}"));
    match value {
        Value::Object(members) => {
            members.iter().map(|(key, item)| (key.clone(), item)).flat_map(below).collect()
        }
        Value::Array(items) => {
            (0..).map(|at: u32| at.to_string()).zip(items).flat_map(below).collect()
        }
        _ => Vec::from_iter((value.is_f64() || value.is_boolean()).then(|| pointer.into())),
    }
}

fn opened_with(saved: &Value, pointer: &str, change: impl FnOnce(f64) -> f64) -> Option<World> {
    let mut changed = saved.clone();
    let value = changed.pointer_mut(pointer).unwrap();
    *value = value.as_f64().map_or(json!(*value == false), |old| json!(change(old)));
    World::restore(serde_json::from_value(changed).unwrap()).ok()
}

/// Snapshots from part of the way through a run, with their worlds' numbers.
fn under_way(seed: u64, count: u64) -> impl Iterator<Item = (u64, World)> {
    (0..count).map(move |number| {
        let random = &mut Random::new(seed, number);
        let mut world = world(random);
        world.run_until(Limit::REST.time(random.scale(0.05, 5.0)).events(2000)).unwrap();
        (number, world)
    })
}

#[test]
fn the_hash_covers_every_new_number() {
    let is_new =
        |key: &str| ["ground", "piece", "force", "rolling_friction_while_sliding"].contains(&key);
    let mut tried = 0;
    for (number, world) in under_way(20, 20) {
        let saved = saved(&world);
        for pointer in leaves(&saved, "") {
            if pointer.split('/').any(is_new)
                && let Some(other) =
                    opened_with(&saved, &pointer, |old| old + 1e-9 * (1.0 + old.abs()))
                && self::saved(&other) != saved
            {
                assert_ne!(other.state_hash(), world.state_hash(), "world {number}: {pointer}");
                tried += 1;
            }
        }
    }
    assert!(tried > 500, "{tried}");
}

#[test]
fn damage_is_refused_or_leaves_a_sound_world() {
    let (random, mut opened) = (&mut Random::new(22, 0), 0);
    for (number, world) in under_way(21, 40) {
        let saved = saved(&world);
        let leaves = leaves(&saved, "");
        for _ in 0..40 {
            let pointer = &leaves[random.count(0, leaves.len() - 1)];
            let (factor, offset) =
                (random.pick(&[0.0, -1.0, 2.0]), random.pick(&[0.0, 1e-300, 1.0, 1e6, 1e300]));
            let Some(mut world) = opened_with(&saved, pointer, |old| old * factor + offset) else {
                continue;
            };
            let name = format!("world {number}: {pointer} times {factor} plus {offset:e}");
            world.run_until(Limit::REST.time(world.time() + 1.0).events(100)).expect(&name);
            // This checks that every number is finite, and that nothing overlaps.
            reloaded(&world, 2).unwrap_or_else(|error| panic!("{name}: {error}"));
            opened += 1;
        }
    }
    assert!(opened > 500, "{opened}");
}
