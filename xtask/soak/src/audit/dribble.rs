//! Counting the bounces of bodies that something pulls or pushes back onto a bumper.
//!
//! The kick keeps each bounce from being lower than the last, so these truly never end. The smaller
//! the kick, the more of them there are in a second.

use std::collections::HashMap;

use masatsu::{BodyId, Event, EventKind, Obstacle, Vec2, World};

/// The bounces of one body after which a scene is followed no further.
const PATIENCE: u64 = 2_000;
/// The cosine of the angle between two walls' normals below which they face each other.
const FACING: f64 = -0.5;

/// A body's run of bounces, and the normal and time of its latest.
#[derive(Default)]
struct Run {
    bounces: u64,
    normal: Vec2,
    time: f64,
}

#[derive(Default)]
pub struct Dribble {
    runs: HashMap<BodyId, Run>,
}

impl Dribble {
    /// Any impact on a facing wall ends a run. That may be a jam, which the engine must end.
    pub fn note(&mut self, world: &World, events: &[Event]) {
        for &Event { body, time, kind, .. } in events {
            let EventKind::Impact { other: Obstacle::Wall(wall), normal, .. } = kind else {
                continue;
            };
            self.runs.retain(|_, run| run.normal.dot(normal) > FACING);
            if world.wall(wall).is_ok_and(|wall| wall.get_kick() > 0.0) {
                let run = self.runs.entry(body).or_default();
                *run = Run { bounces: run.bounces + u64::from(time > run.time), normal, time };
            }
        }
    }

    pub fn is_endless(&self) -> bool {
        self.runs.values().any(|run| run.bounces > PATIENCE)
    }
}

#[cfg(test)]
mod tests {
    use masatsu::{Body, Limit, Recording, Surface, Wall};

    use super::*;

    fn is_endless(floor: Surface, half_width: f64, speed: f64) -> bool {
        let mut world = World::new(floor).unwrap();
        world.add_body(Body::disc(0.1).velocity([speed, 0.0]).restitution(0.5)).unwrap();
        let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
        let bumper = Wall::polygon(corners.map(|[x, y]| [x * half_width, y])).kick(0.01);
        world.add_wall(bumper).unwrap();
        let (mut dribble, mut run) = (Dribble::default(), Recording::events_only());
        world.record(Limit::REST.time(1e6).events(4 * PATIENCE), &mut run).unwrap();
        assert!(world.impacts() > PATIENCE);
        dribble.note(&world, run.events());
        dribble.is_endless()
    }

    #[test]
    fn falling_back_on_a_bumper_counts_and_rattling_between_two_does_not() {
        assert!(is_endless(Surface::new(0.0).slope([0.5, 0.0]), 0.2, 0.0));
        assert!(!is_endless(Surface::new(0.0), 0.2, 1.0));
    }
}
