//! How far each engine is from answers that are known exactly.

use anyhow::Result;
use masatsu::{Body, Vec2, World};

use crate::engines::{self, Engine, Job, Trace};
use crate::report::{Report, Table, number};
use crate::scenes;

/// A pool ball's, in metres.
const RADIUS: f64 = 0.028575;
/// A stepped engine's error depends on where in a step the impact falls, so several are tried.
const PHASES: u32 = 8;

pub fn measure(_: &mut Report, _: &str) -> Result<Table> {
    let mut table = Table::new([
        "engine",
        "resting error (radii)",
        "cut-angle error (degrees)",
        "deepest overlap (radii)",
        "energy kept by a cradle",
    ]);
    let rack = scenes::break_shot()?;
    for &engine in engines::ALL {
        table.add([
            engine.name().to_owned(),
            number(resting_error(engine)?),
            number(mean_over_phases(|lead| cut_angle_error(engine, lead))?),
            number(deepest_overlap(&rack, &engine.trace(Job::new(&rack))?)),
            format!("{:.1}%", 100.0 * mean_over_phases(|lead| energy_kept(engine, lead))?),
        ]);
    }
    Ok(table)
}

fn disc(x: f64, y: f64) -> Body {
    Body::disc(RADIUS).at([x, y]).restitution(1.0)
}

/// The mean of a figure over run-ups that span one frame's travel at 2 m/s.
fn mean_over_phases(figure: impl Fn(f64) -> Result<f64>) -> Result<f64> {
    let run_up = |phase| 0.5 + f64::from(phase) / f64::from(PHASES) * 2.0 / 60.0;
    Ok((0..PHASES).map(|phase| figure(run_up(phase))).sum::<Result<f64>>()? / f64::from(PHASES))
}

fn resting_error(engine: &dyn Engine) -> Result<f64> {
    let mut world = scenes::floor(0.5)?;
    world.add_body(disc(0.0, 0.0).velocity([1.6, 1.2]))?;
    Ok(engine.trace(Job::new(&world))?.last_frame()[0].distance(Vec2::new(3.2, 2.4)) / RADIUS)
}

/// A half-ball hit sends the object ball off at 30 degrees.
fn cut_angle_error(engine: &dyn Engine, run_up: f64) -> Result<f64> {
    let mut world = scenes::floor(0.0)?;
    world.add_body(disc(-run_up, -RADIUS).velocity([2.0, 0.0]))?;
    world.add_body(disc(0.0, 0.0))?;
    let trace = engine.trace(Job { until: 0.5, ..Job::new(&world) })?;
    Ok((trace.velocities[1].to_angle().to_degrees() - 30.0).abs())
}

/// One elastic disc strikes a touching row of four, on ice.
fn energy_kept(engine: &dyn Engine, run_up: f64) -> Result<f64> {
    let mut world = scenes::floor(0.0)?;
    world.add_body(disc(-run_up, 0.0).velocity([2.0, 0.0]))?;
    for place in 0..4 {
        world.add_body(disc(2.0 * RADIUS * f64::from(place), 0.0))?;
    }
    let trace = engine.trace(Job { until: 1.0, ..Job::new(&world) })?;
    Ok(trace.velocities.iter().map(|velocity| velocity.length_squared()).sum::<f64>() / 4.0)
}

/// Between two discs, in the smaller radius, after any frame.
pub fn deepest_overlap(world: &World, trace: &Trace) -> f64 {
    let radii: Vec<f64> = world.bodies().map(|body| body.radius()).collect();
    let widest = 2.0 * radii.iter().copied().fold(0.0, f64::max);
    let (mut deepest, mut order) = (0.0f64, Vec::from_iter(0..radii.len()));
    for frame in &trace.frames {
        order.sort_by(|&a, &b| frame[a].x.total_cmp(&frame[b].x));
        for (at, &a) in order.iter().enumerate() {
            for &b in order[at + 1..].iter().take_while(|&&b| frame[b].x - frame[a].x < widest) {
                let depth = radii[a] + radii[b] - frame[a].distance(frame[b]);
                deepest = deepest.max(depth / radii[a].min(radii[b]));
            }
        }
    }
    deepest
}
