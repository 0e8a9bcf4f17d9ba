//! What the time-stepping peers share: a scene in the units that they are tuned for, floor friction
//! as a force, and the loop.

use std::f64::consts::TAU;
use std::hint::black_box;
use std::marker::PhantomData;

use anyhow::{Result, bail};
use masatsu::{Drive, Shape, Vec2};

use super::{Engine, Job, Trace};
use crate::timing::samples;

/// The smallest disc's radius. The peers' tolerances suit things of about a metre.
const RADIUS: f64 = 0.5;
/// A run ends once nothing is faster, which is sooner than a peer would fall asleep.
pub const REST_SPEED: f32 = 1e-3;
/// The sides of the polygon that stands for a circular wall.
const CIRCLE_SIDES: usize = 360;

#[derive(Clone, Copy)]
pub struct Disc {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
    pub radius: f32,
    pub mass: f32,
    pub restitution: f32,
    pub deceleration: f32,
    /// The acceleration down a slope.
    pub pull: [f32; 2],
    /// The velocity that a drive seeks. Without one, it is zero.
    pub goal: [f32; 2],
    /// It starts fast enough to need continuous collision against other discs.
    pub is_bullet: bool,
}

impl Disc {
    /// The force over the next step. Friction brings the disc to its `goal`, and never past it.
    pub fn force(&self, velocity: [f32; 2], step: f32) -> [f32; 2] {
        let [x, y] = [0, 1].map(|at| velocity[at] - self.goal[at] + self.pull[at] * step);
        let drag = (self.deceleration / (x * x + y * y).sqrt()).min(1.0 / step);
        [self.mass * (self.pull[0] - drag * x), self.mass * (self.pull[1] - drag * y)]
    }

    pub fn set_drive(&mut self, drive: Drive) {
        self.goal = drive.velocity.to_array().map(|part| part as f32);
        self.deceleration = drive.max_force as f32 / self.mass;
    }
}

pub struct Segment {
    pub ends: [[f32; 2]; 2],
    pub restitution: f32,
}

pub struct Layout {
    pub discs: Vec<Disc>,
    pub segments: Vec<Segment>,
    pub step: f32,
    /// The peers' lengths in one of the scene's.
    pub scale: f64,
}

impl Layout {
    pub fn of(job: Job) -> Result<Self> {
        let world = job.world;
        let scale = RADIUS / world.bodies().map(|body| body.radius()).fold(f64::MAX, f64::min);
        let scaled = |vector: Vec2| (vector * scale).to_array().map(|part| part as f32);
        let slope = world.floor().get_slope();
        let press = world.gravity() * (1.0 - slope.length_squared()).sqrt();
        let deceleration = world.floor().get_friction() * press * scale;
        let discs = world.bodies().map(|body| Disc {
            position: scaled(body.position()),
            velocity: scaled(body.velocity()),
            radius: (body.radius() * scale) as f32,
            mass: body.mass() as f32,
            restitution: body.restitution() as f32,
            deceleration: (deceleration * body.friction_scale()) as f32,
            pull: scaled(slope * -world.gravity()),
            goal: [0.0; 2],
            is_bullet: body.velocity().length() / job.rate > 0.5 * body.radius(),
        });
        let mut segments = Vec::new();
        for (_, wall) in world.walls() {
            let points: Vec<Vec2> = match *wall.shape() {
                Shape::Polyline { ref points, .. } => points.clone(),
                Shape::Polygon { ref points, .. } => [points, &points[..1]].concat(),
                Shape::Circle { center, radius, .. } => (0..=CIRCLE_SIDES)
                    .map(|side| Vec2::from_angle(TAU * side as f64 / CIRCLE_SIDES as f64))
                    .map(|outward| center + outward * radius)
                    .collect(),
                ref shape => bail!("the peers have no counterpart of {shape:?}"),
            };
            segments.extend(points.windows(2).map(|ends| Segment {
                ends: [scaled(ends[0]), scaled(ends[1])],
                restitution: wall.get_restitution() as f32,
            }));
        }
        Ok(Self { discs: discs.collect(), segments, step: (1.0 / job.rate) as f32, scale })
    }

    /// Back in the scene's units.
    pub fn unscaled(&self, vectors: impl Iterator<Item = [f32; 2]>) -> Vec<Vec2> {
        vectors.map(|[x, y]| Vec2::new(x.into(), y.into()) / self.scale).collect()
    }
}

/// A peer's world. Discs are numbered as in the layout.
pub trait Stepped {
    const NAME: &'static str;
    fn new(layout: &Layout) -> Self;
    fn position(&self, disc: usize) -> [f32; 2];
    fn velocity(&self, disc: usize) -> [f32; 2];
    /// Sets the force for the next step, without waking the disc.
    fn set_force(&mut self, disc: usize, force: [f32; 2]);
    fn step(&mut self, seconds: f32);
}

pub struct Peer<T>(PhantomData<T>);

impl<T> Peer<T> {
    pub const NEW: Self = Self(PhantomData);
}

fn play<T: Stepped>(world: &mut T, layout: &Layout, job: Job, mut read: impl FnMut(&T)) {
    for _ in 0..job.frames() {
        let mut is_moving = false;
        for (number, disc) in layout.discs.iter().enumerate() {
            let velocity = world.velocity(number);
            is_moving |= velocity.iter().any(|part| part.abs() > REST_SPEED);
            world.set_force(number, disc.force(velocity, layout.step));
        }
        if !is_moving {
            break;
        }
        world.step(layout.step);
        read(world);
    }
}

impl<T: Stepped> Engine for Peer<T> {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn samples(&self, job: Job) -> Result<Vec<f64>> {
        let layout = Layout::of(job)?;
        let read = |world: &T| {
            if job.reads_frames {
                (0..layout.discs.len()).for_each(|disc| _ = black_box(world.position(disc)));
            }
        };
        Ok(samples(|| T::new(&layout), |world| play(world, &layout, job, read)))
    }

    fn trace(&self, job: Job) -> Result<Trace> {
        let layout = Layout::of(job)?;
        let (mut world, mut trace) = (T::new(&layout), Trace::default());
        let discs = || 0..layout.discs.len();
        play(&mut world, &layout, job, |world| {
            trace.frames.push(layout.unscaled(discs().map(|disc| world.position(disc))));
        });
        trace.velocities = layout.unscaled(discs().map(|disc| world.velocity(disc)));
        Ok(trace)
    }
}
