//! Playing a crowd frame by frame. A frame's time includes reading and steering every body.

use anyhow::Result;
use cpu_time::ThreadTime;

use super::Trace;
use crate::crowds::{Crowd, FRAME};

/// The seconds that each frame took, and where the bodies went.
pub type Play = (Vec<f64>, Trace);

pub struct Player {
    pub name: &'static str,
    pub play: fn(&Crowd) -> Result<Play>,
}

pub const PLAYERS: &[Player] = &[
    Player { name: "Masatsu", play: own },
    #[cfg(feature = "peers")]
    Player { name: "Box2D", play: box2d },
];

fn own(crowd: &Crowd) -> Result<Play> {
    let (mut world, mut seconds, mut trace) = (crowd.world.clone(), Vec::new(), Trace::default());
    let bodies: Vec<_> = world.bodies().map(|body| (body.id(), body.radius())).collect();
    let mut positions: Vec<_> = world.positions().collect();
    for frame in 0..crowd.frames() {
        let clock = ThreadTime::now();
        for (&(body, radius), &position) in bodies.iter().zip(&positions) {
            if let Some(drive) = crowd.drive(frame, radius, position) {
                world.set_drive(body, drive)?;
            }
        }
        world.step(FRAME)?;
        positions = world.positions().collect();
        seconds.push(clock.elapsed().as_secs_f64());
        trace.frames.push(positions.clone());
    }
    Ok((seconds, trace))
}

/// Four steps to a frame. A crowd is already of the size that Box2D likes.
#[cfg(feature = "peers")]
fn box2d(crowd: &Crowd) -> Result<Play> {
    use super::stepped::{Layout, Stepped};
    use super::{Job, box2d::Box2d};

    const STEPS: usize = 4;
    let layout = Layout::of(Job { rate: STEPS as f64 / FRAME, ..Job::new(&crowd.world) })?;
    let (mut world, mut seconds, mut trace) = (Box2d::new(&layout), Vec::new(), Trace::default());
    let mut discs = layout.discs.clone();
    let mut positions: Vec<_> = crowd.world.positions().collect();
    for frame in 0..crowd.frames() {
        let clock = ThreadTime::now();
        for (number, disc) in discs.iter_mut().enumerate() {
            if let Some(drive) = crowd.drive(frame, disc.radius.into(), positions[number]) {
                disc.set_drive(drive);
                world.wake(number);
            }
        }
        for _ in 0..STEPS {
            for (number, disc) in discs.iter().enumerate() {
                world.set_force(number, disc.force(world.velocity(number), layout.step));
            }
            world.step(layout.step);
        }
        positions = layout.unscaled((0..discs.len()).map(|disc| world.position(disc)));
        seconds.push(clock.elapsed().as_secs_f64());
        trace.frames.push(positions.clone());
    }
    Ok((seconds, trace))
}
