//! The npm package in Node, beside the same work in Rust and in Rapier's own package.

use std::f64::consts::PI;
use std::hint::black_box;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use masatsu::{Body, BodyId, Drive, Error, Limit, Surface, Vec2, Wall, World};
use masatsu_scene::Scene;
use masatsu_soak::Random;
use serde_json::{from_value, json};

use crate::engines::{WITH_PEERS, ask};
use crate::report::{Report, Table, Target, duration, times};
use crate::{scenes, timing};

const RATE: f64 = 60.0;
const BODIES: usize = 300;
const FRAMES: usize = 120;
const HERD_COVER: f64 = 0.35;
const HERD_SPEED: f64 = 4.0;
const HERD_FORCE: f64 = 5.0;
/// The engines take turns, so that a slow spell of the machine does not fall on one alone.
const TURNS: usize = 3;

struct Work {
    name: &'static str,
    world: World,
    /// The frames to play, with every position read in each. `None` runs to rest.
    frames: Option<usize>,
    /// Whether every body's drive is turned toward the origin in every frame.
    is_herd: bool,
}

pub fn measure(report: &mut Report, only: &str) -> Result<Table> {
    let frames = Some(FRAMES);
    let works = [
        Work { name: "16-disc break", world: scenes::break_shot()?, frames: None, is_herd: false },
        Work { name: "frame of a crowd", world: scenes::crowd(BODIES)?, frames, is_herd: false },
        Work { name: "frame of a herd", world: herd()?, frames, is_herd: true },
    ];
    let mut table = Table::new(["work", "engine", "fastest", "median", "median over Rust's"]);
    for work in works.iter().filter(|work| work.name.contains(only)) {
        let samples = race(work)?;
        let median = |engine: usize| samples[engine][samples[engine].len() / 2];
        let engines = ["Masatsu in Rust", "Masatsu in Node", "Rapier in Node"];
        for (engine, seconds) in samples.iter().enumerate() {
            let each = |seconds: f64| duration(seconds / work.frames.unwrap_or(1) as f64);
            let ratio = times(median(engine) / median(0));
            table.add([
                work.name,
                engines[engine],
                &each(seconds[0]),
                &each(median(engine)),
                &ratio,
            ]);
        }
        let what = format!("A {} in Node: time over Rust's", work.name);
        report.judge(&what, median(1) / median(0), Target::AtMost(2.0), times);
    }
    Ok(table)
}

/// The sorted seconds of the runs in Rust, in the package, and in the peer if it is wanted.
fn race(work: &Work) -> Result<Vec<Vec<f64>>> {
    // A launch may predict the first events, so it belongs in the timed part.
    let launches: Vec<_> = work.world.bodies().map(|body| (body.id(), body.velocity())).collect();
    let mut still = work.world.clone();
    launches.iter().try_for_each(|&(body, _)| still.launch(body, Vec2::ZERO))?;
    let mut played = still.clone();
    play(&mut played, &launches, work)?;
    let hash = format!("{:016x}", played.state_hash());

    let package = std::env::var("MASATSU_BENCH_NPM").context("run this row through xtask")?;
    let mut request = json!({
        "package": package,
        "snapshot": Scene::new(still.clone()).snapshot_text(),
        "launches": Vec::from_iter(launches.iter().flat_map(|launch| launch.1.to_array())),
        "rate": RATE,
        "frames": work.frames,
        "herd": work.is_herd.then(|| json!({ "speed": HERD_SPEED, "maxForce": HERD_FORCE })),
    });
    let mut samples = vec![Vec::new(); 2 + usize::from(WITH_PEERS)];
    for _ in 0..TURNS {
        let run = |world: &mut World| play(world, &launches, work).expect("it played before");
        samples[0].extend(timing::samples(|| still.clone(), run));
        for (engine, seconds) in ["Masatsu", "Rapier"].into_iter().zip(&mut samples[1..]) {
            request["engine"] = engine.into();
            let mut answer = ask(Command::new("node"), "js/race.js", &request)?;
            let is_alike = engine != "Masatsu" || answer["hash"] == hash;
            ensure!(is_alike, "the {} ended differently in Node and in Rust", work.name);
            seconds.extend(from_value::<Vec<f64>>(answer["seconds"].take())?);
        }
    }
    samples.iter_mut().for_each(|seconds| seconds.sort_by(f64::total_cmp));
    Ok(samples)
}

/// What `bench/js/own.js` does, to the bit.
fn play(world: &mut World, launches: &[(BodyId, Vec2)], work: &Work) -> Result<(), Error> {
    launches.iter().try_for_each(|&(body, velocity)| world.launch(body, velocity))?;
    let Some(frames) = work.frames else { return world.run_until(Limit::REST).map(drop) };
    for frame in 1..=frames {
        let positions = black_box(Vec::from_iter(world.positions()));
        if work.is_herd {
            for (&(body, _), position) in launches.iter().zip(positions) {
                let share = -HERD_SPEED / position.length().max(1.0);
                world.set_drive(body, Drive::new(position * share, HERD_FORCE))?;
            }
        }
        world.step_to(frame as f64 / RATE)?;
    }
    Ok(())
}

/// Discs that do not bounce, at rest on a rough grid in a box.
fn herd() -> Result<World> {
    let mut random = Random::new(1, 0);
    let half = 0.5 * (BODIES as f64 * PI / 4.0 / HERD_COVER).sqrt();
    let columns = BODIES.isqrt() + 1;
    let place = |index: usize| half * ((2 * index + 1) as f64 / columns as f64 - 1.0);
    let mut world = World::new(Surface::new(0.2))?;
    world.add_wall(Wall::polygon(scenes::square(half)))?;
    for body in 0..BODIES {
        let cell = Vec2::new(place(body / columns), place(body % columns));
        let position = cell + random.point(Vec2::new(0.1, 0.1));
        world.add_body(Body::disc(0.5).mass(1.0).restitution(0.0).at(position))?;
    }
    Ok(world)
}
