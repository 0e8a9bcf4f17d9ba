//! Masatsu.

use std::hint::black_box;

use anyhow::Result;
use masatsu::{BodyId, Error, Limit, Vec2, World};

use super::{Engine, Job, Trace};
use crate::timing::samples;

pub struct Masatsu;

impl Engine for Masatsu {
    fn name(&self) -> &'static str {
        "Masatsu"
    }

    fn samples(&self, job: Job) -> Result<Vec<f64>> {
        // A launch may predict the first events, so it belongs in the timed part.
        let launches: Vec<(BodyId, Vec2)> = (job.world.bodies())
            .map(|body| (body.id(), body.velocity()))
            .filter(|&(_, velocity)| velocity != Vec2::ZERO)
            .collect();
        let mut still = job.world.clone();
        launches.iter().try_for_each(|&(body, _)| still.launch(body, Vec2::ZERO))?;
        let play = |world: &mut World| {
            launches.iter().try_for_each(|&(body, velocity)| world.launch(body, velocity))?;
            if job.reads_frames {
                play_frames(world, job, |positions| _ = black_box(positions))
            } else {
                world.run_until(Limit::REST.time(job.until)).map(drop)
            }
        };
        let mut outcome = Ok(());
        let seconds = samples(|| still.clone(), |world| outcome = play(world));
        outcome?;
        Ok(seconds)
    }

    fn trace(&self, job: Job) -> Result<Trace> {
        let (mut world, mut trace) = (job.world.clone(), Trace::default());
        play_frames(&mut world, job, |positions| trace.frames.push(positions.to_vec()))?;
        trace.velocities.extend(world.bodies().map(|body| body.velocity()));
        Ok(trace)
    }
}

fn play_frames(world: &mut World, job: Job, mut read: impl FnMut(&[Vec2])) -> Result<(), Error> {
    let mut positions = Vec::new();
    for frame in 1..=job.frames() {
        world.step_to(frame as f64 / job.rate)?;
        positions.clear();
        positions.extend(world.positions());
        read(&positions);
        if world.is_at_rest() {
            break;
        }
    }
    Ok(())
}
