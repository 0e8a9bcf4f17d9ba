//! Random tables, each with a resting place that some shot is known to reach.

use masatsu::{Body, BodyId, EventKind, Limit, Obstacle, Surface, Vec2, Wall, World, Zone};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// The length of a table, which is half as wide.
pub const SIZE: f64 = 2.0;

/// A shot that was played, less its launch.
pub struct Puzzle {
    pub world: World,
    pub body: BodyId,
    pub place: Vec2,
    pub banks: u32,
}

pub struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn point(&mut self) -> Vec2 {
        Vec2::new(self.between(0.1, SIZE - 0.1), self.between(0.1, SIZE / 2.0 - 0.1))
    }

    pub fn arrow(&mut self, shortest: f64, longest: f64) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f64::consts::TAU)) * self.between(shortest, longest)
    }
}

/// A table with ice, sand, two pegs, a fence, an arc and two other bodies.
fn table(dice: &mut Dice, shape: fn(f64) -> Body) -> (World, BodyId) {
    let mut world = World::new(Surface::new(0.2).rolling_friction(0.02)).unwrap();
    let corners = [[0.0, 0.0], [SIZE, 0.0], [SIZE, SIZE / 2.0], [0.0, SIZE / 2.0]];
    let (post, from) = (dice.point(), dice.between(0.0, 200.0));
    let walls = [
        Wall::polygon(corners),
        Wall::circle(dice.point(), dice.between(0.02, 0.1)),
        Wall::circle(dice.point(), dice.between(0.02, 0.1)),
        Wall::segment(post, post + dice.arrow(0.1, 0.4)),
        Wall::arc(dice.point(), dice.between(0.1, 0.3), from, from + dice.between(40.0, 150.0)),
    ];
    for wall in walls {
        let (restitution, grip) = (dice.between(0.6, 1.0), dice.between(-0.2, 0.2).max(0.0));
        world.add_wall(wall.restitution(restitution).grip(grip)).unwrap();
    }
    let ice = Zone::polygon([dice.point(), dice.point(), dice.point()]);
    world.add_zone(ice.friction(0.04).rolling_friction(0.005)).unwrap();
    let sand = Zone::circle(dice.point(), dice.between(0.1, 0.3));
    world.add_zone(sand.friction(0.8).rolling_friction(0.15)).unwrap();
    let bodies = [(); 3].map(|()| {
        loop {
            if let Ok(body) = world.add_body(shape(0.03).at(dice.point())) {
                break body;
            }
        }
    });
    (world, bodies[0])
}

/// A random shot with up to two banks. Even seeds slide discs, and odd ones roll balls.
pub fn puzzle(seed: u64) -> Puzzle {
    let mut dice = Dice::new(seed);
    let (shape, fastest): (fn(f64) -> Body, _) =
        if seed.is_multiple_of(2) { (Body::disc, 5.0) } else { (Body::ball, 3.0) };
    loop {
        let (world, body) = table(&mut dice, shape);
        let (place, banks) = replay(&world, body, dice.arrow(0.1, fastest));
        if banks <= 2 {
            return Puzzle { world, body, place, banks };
        }
    }
}

/// Where a launch leaves the body, and how many walls it hits.
pub fn replay(world: &World, body: BodyId, velocity: Vec2) -> (Vec2, u32) {
    let mut world = world.clone();
    world.launch(body, velocity).unwrap();
    let played = world.predict(Limit::REST).unwrap();
    let banks = played.recording.events().iter().filter(|event| {
        event.body == body
            && matches!(event.kind, EventKind::Impact { other: Obstacle::Wall(_), .. })
    });
    (played.world.body(body).unwrap().position(), banks.count() as u32)
}
