//! How Masatsu's costs grow with the size and variety of a world.

use std::hint::black_box;
use std::iter::repeat_n;

use anyhow::Result;
use masatsu::{Body, Limit, Vec2, Wall, World};
use masatsu_soak::Random;

use crate::report::{Report, Table, Target, duration, number, times};
use crate::scenes::{self, CROWD_RADIUS, CROWD_SPEED};
use crate::timing::least_seconds;

/// A crowd's name, how to build it, and its greatest cost per impact over the plain one's.
type Crowd = (&'static str, fn() -> Result<World>, f64);

const HARDER_CROWDS: [Crowd; 4] = [
    ("100,000 discs", || scenes::crowd(100_000), 2.0),
    ("1,000,000 discs", || scenes::crowd(1_000_000), 2.5),
    ("10,000 wall segments", || scenes::crowd_of(repeat_n(CROWD_RADIUS, 10_000), 10_000), 3.0),
    ("radii mixed 1 to 100", || scenes::crowd_of((1..10_001).map(mixed_radius), 0), 3.0),
];

/// From 100 times the usual radius down to the usual, with the same area in each octave of size.
fn mixed_radius(rank: u32) -> f64 {
    100.0 * CROWD_RADIUS / f64::from(rank).sqrt()
}

pub fn scaling(report: &mut Report, only: &str) -> Result<Table> {
    let mut table = Table::new(["crowd", "impacts", "time", "per impact"]);
    let mut cost_per_impact = |name: &str, world: World| -> Result<f64> {
        let mut impacts = Ok(0.0);
        let seconds = least_seconds(
            || world.clone(),
            |world| {
                impacts = world.run_until(Limit::REST.time(1.0)).map(|_| world.impacts() as f64)
            },
        );
        let impacts = impacts?;
        table.add([name.into(), number(impacts), duration(seconds), duration(seconds / impacts)]);
        Ok(seconds / impacts)
    };
    let plain = cost_per_impact("10,000 discs", scenes::crowd(10_000)?)?;
    for (name, build, bound) in HARDER_CROWDS.into_iter().filter(|crowd| crowd.0.contains(only)) {
        let what = format!("Cost per impact with {name}, over the plain crowd's");
        report.judge(&what, cost_per_impact(name, build()?)? / plain, Target::AtMost(bound), times);
    }
    Ok(table)
}

pub fn polygon(report: &mut Report, _: &str) -> Result<Table> {
    let mut table = Table::new(["sides", "time"]);
    let mut time = |sides: u32| -> Result<f64> {
        let turn = std::f64::consts::TAU / f64::from(sides);
        let corner =
            |k| Vec2::from_angle((f64::from(k) + 0.5) * turn) * (1.05 / (0.5 * turn).cos());
        let mut world = scenes::floor(1.0)?;
        world.add_wall(Wall::polygon((0..sides).map(corner)))?;
        world.add_body(Body::disc(0.05).at([1.0, 0.0]).velocity([0.0, 3.0]).restitution(0.0))?;
        let mut outcome = Ok(());
        let seconds = least_seconds(|| world.clone(), |world| outcome = world.run());
        table.add([number(sides.into()), duration(seconds)]);
        Ok(outcome.map(|()| seconds)?)
    };
    let (coarse, fine) = (time(2_000)?, time(20_000)?);
    let what = "Round a polygon of 20,000 sides: time over that with 2,000";
    report.judge(what, fine / coarse, Target::AtMost(10.0), times);
    Ok(table)
}

pub fn resting(report: &mut Report, _: &str) -> Result<Table> {
    const STEPS: u32 = 6_000;
    let mut table = Table::new(["at rest", "a step of 1/60 s"]);
    let mut step_time = |count: usize| -> Result<f64> {
        let mut world = pen_in_a_field(count)?;
        // The first step looks at every new body once, which is part of building the world.
        world.step(1.0 / 60.0)?;
        let mut outcome = Ok(());
        let steps = |world: &mut World| {
            outcome = (0..STEPS).try_for_each(|_| world.step(1.0 / 60.0).map(drop));
        };
        let seconds = least_seconds(|| world.clone(), steps) / f64::from(STEPS);
        outcome?;
        table.add([number(count as f64), duration(seconds)]);
        Ok(seconds)
    };
    let (alone, among) = (step_time(0)?, step_time(100_000)?);
    let what = "A step of 10 moving among 100,000 at rest, over the 10 alone";
    report.judge(what, among / alone, Target::AtMost(2.0), times);
    Ok(table)
}

/// Ten discs that bounce for ever in a pen, with resting ones all round it.
fn pen_in_a_field(resting: usize) -> Result<World> {
    let half = scenes::half_side(repeat_n(CROWD_RADIUS, 10));
    let (mut world, mut random) = (scenes::floor(0.0)?, Random::new(1, 0));
    world.add_wall(Wall::polygon(scenes::square(half)))?;
    for place in 0..10 {
        let disc = Body::disc(CROWD_RADIUS).at(Vec2::from_angle(0.6 * f64::from(place)) * 2.0);
        world.add_body(disc.velocity(random.direction() * CROWD_SPEED).restitution(1.0))?;
    }
    let lattice =
        (-160..160).flat_map(|y| (-160..160).map(move |x| [x, y].map(|n| f64::from(2 * n))));
    for place in lattice.filter(|at| at.iter().any(|part| part.abs() > half + 0.5)).take(resting) {
        world.add_body(Body::disc(CROWD_RADIUS).at(place))?;
    }
    Ok(world)
}

pub fn clone(report: &mut Report, _: &str) -> Result<Table> {
    const CLONES: u32 = 1_000;
    let mut table = Table::new(["world", "clone and drop"]);
    let mut clone_time = |name: &str, mut world: World| -> Result<f64> {
        world.step_to(0.3)?;
        let clones = |(): &mut ()| (0..CLONES).for_each(|_| drop(black_box(&world).clone()));
        let seconds = least_seconds(|| (), clones) / f64::from(CLONES);
        table.add([name.into(), duration(seconds)]);
        Ok(seconds)
    };
    let discs = clone_time("the 16-disc break, in flight", scenes::break_shot()?)?;
    let pool = clone_time("`pool`, in flight", masatsu_scene::Scene::built_in("pool", 0)?.world)?;
    report.judge("Cloning a 16-body world", discs.max(pool), Target::AtMost(1e-6), duration);
    Ok(table)
}
