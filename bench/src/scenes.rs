//! The scenes. Each is a Masatsu world, from which the peers build their own.

use std::f64::consts::PI;
use std::path::{Path, PathBuf};

use anyhow::Result;
use masatsu::{Body, Error, Hole, Surface, Vec2, Wall, World};
use masatsu_scene::Scene;
use masatsu_soak::Random;

pub const CROWD_RADIUS: f64 = 0.5;
pub const CROWD_SPEED: f64 = 10.0;
pub const CROWD_DECELERATION: f64 = 2.0;
pub const CROWD_RESTITUTION: f64 = 0.95;
pub const CROWD_WALL_RESTITUTION: f64 = 0.8;
const CROWD_COVER: f64 = 0.2;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("bench is inside the repository")
}

pub fn contact_cases() -> PathBuf {
    repository().join("crates/masatsu-scene/tests/cases/contact")
}

/// A 16-disc break into a touching rack.
pub fn break_shot() -> Result<World> {
    Ok(Scene::open(contact_cases().join("break.json"), 0)?.world)
}

/// A golf ball, putted across a slope of 3% on the grass of the built-in `green`.
pub fn plane_green() -> Result<World> {
    let grass = Surface::new(0.35).rolling_friction(0.056).rolling_friction_while_sliding(true);
    let mut world = World::new(grass.slope([0.0, 0.03]))?;
    world.add_body(Body::ball(0.02135).mass(0.0459).velocity([2.4, 0.5]))?;
    world.add_hole(Hole::new([3.0, 0.0], 0.054).max_speed(1.31))?;
    Ok(world)
}

pub fn floor(deceleration: f64) -> Result<World> {
    Ok(World::with_gravity(Surface::new(deceleration), 1.0)?)
}

pub fn square(half: f64) -> [[f64; 2]; 4] {
    [[-half, -half], [half, -half], [half, half], [-half, half]]
}

/// Half the side of the box that holds a crowd of these radii.
pub fn half_side(radii: impl Iterator<Item = f64>) -> f64 {
    0.5 * (radii.map(|radius| PI * radius * radius).sum::<f64>() / CROWD_COVER).sqrt()
}

/// Discs of one size, in random places and in random order, all launched at one speed.
pub fn crowd(count: usize) -> Result<World> {
    crowd_of(std::iter::repeat_n(CROWD_RADIUS, count), 0)
}

/// A crowd of these radii, largest first, among scattered walls that are each as long as the
/// smallest disc is wide.
pub fn crowd_of(radii: impl ExactSizeIterator<Item = f64> + Clone, sticks: usize) -> Result<World> {
    let mut random = Random::new(1, 0);
    let half = half_side(radii.clone());
    let mut world = floor(CROWD_DECELERATION)?;
    world.add_wall(Wall::polygon(square(half)).restitution(CROWD_WALL_RESTITUTION))?;
    for _ in 0..sticks {
        let start = random.point(Vec2::new(half - 1.0, half - 1.0));
        let stick = Wall::segment(start, start + random.direction());
        world.add_wall(stick.restitution(CROWD_WALL_RESTITUTION))?;
    }
    world.reserve(radii.len());
    for radius in radii {
        let disc = Body::disc(radius).mass(radius * radius).restitution(CROWD_RESTITUTION);
        let disc = disc.velocity(random.direction() * CROWD_SPEED);
        let room = Vec2::new(half - radius, half - radius);
        loop {
            match world.add_body(Body::clone(&disc).at(random.point(room))) {
                Err(Error::Overlap { .. }) => {}
                added => break added.map(drop)?,
            }
        }
    }
    Ok(world)
}

/// A square of discs that do not bounce. They cover 70% of their box, and set off at random.
pub fn dead_pile(side: u32) -> Result<World> {
    const PITCH: f64 = 0.106;
    let (mut world, mut random) = (floor(1.0)?, Random::new(1, 0));
    let half = 0.5 * PITCH * f64::from(side);
    world.add_wall(Wall::polygon(square(half)))?;
    for place in 0..side * side {
        let at = [place % side, place / side].map(|node| (f64::from(node) + 0.5) * PITCH - half);
        let velocity = random.point(Vec2::new(2.0, 2.0));
        world.add_body(Body::disc(0.05).at(at).velocity(velocity).restitution(0.0))?;
    }
    Ok(world)
}
