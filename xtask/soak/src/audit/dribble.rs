//! Counting the bounces of bodies that keep coming back to a bumper.
//!
//! The kick keeps each bounce from being slower than the last, so these truly never end. The smaller
//! the kick or the room, the more of them there are in a second.

use std::collections::HashMap;

use masatsu::{BodyId, Event, EventKind, Obstacle, World};

/// The bounces of one body after which a scene is followed no further.
const PATIENCE: u64 = 2_000;

#[derive(Default)]
pub struct Dribble {
    /// How often each body has been kicked, and when last.
    kicks: HashMap<BodyId, (u64, f64)>,
}

impl Dribble {
    /// Kicks at one instant count as one, so that a clock that stands still is still a fault.
    pub fn note(&mut self, world: &World, events: &[Event]) {
        for &Event { body, time, kind, .. } in events {
            if let EventKind::Impact { other: Obstacle::Wall(wall), .. } = kind
                && world.wall(wall).is_ok_and(|wall| wall.get_kick() > 0.0)
            {
                let (count, latest) = self.kicks.entry(body).or_default();
                *count += u64::from(time > *latest);
                *latest = time;
            }
        }
    }

    pub fn is_endless(&self) -> bool {
        self.kicks.values().any(|&(count, _)| count > PATIENCE)
    }
}

#[cfg(test)]
mod tests {
    use masatsu::{Body, Limit, Recording, Surface, Wall};

    use super::*;

    /// For a disc that bounces at the foot of a frictionless slope.
    fn is_endless(restitution: f64, kick: f64) -> bool {
        let mut world = World::new(Surface::new(0.0).slope([0.5, 0.0])).unwrap();
        world.add_body(Body::disc(0.1).restitution(restitution)).unwrap();
        world.add_wall(Wall::segment([-0.2, -1.0], [-0.2, 1.0]).kick(kick)).unwrap();
        let (mut dribble, mut run) = (Dribble::default(), Recording::events_only());
        world.record(Limit::REST.time(1e6).events(4 * PATIENCE), &mut run).unwrap();
        assert!(world.impacts() > PATIENCE);
        dribble.note(&world, run.events());
        dribble.is_endless()
    }

    #[test]
    fn only_bounces_on_a_bumper_count() {
        assert!(is_endless(0.5, 0.01));
        assert!(!is_endless(1.0, 0.0));
    }
}
