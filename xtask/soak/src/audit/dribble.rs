//! Counting the bounces of bodies that something pulls back onto a bumper.
//!
//! The kick keeps each bounce from being lower than the last, so these truly never end. The smaller
//! the kick, the more of them there are in a second.

use std::collections::HashMap;

use masatsu::{BodyId, Event, EventKind, Obstacle, Vec2, WallId, World};

/// The bounces after which a scene is followed no further.
const PATIENCE: u64 = 5_000;

#[derive(Default)]
pub struct Dribble {
    /// For each body whose latest impact was on a bumper: which, its normal, and when.
    latest: HashMap<BodyId, (WallId, Vec2, f64)>,
    bounces: u64,
}

impl Dribble {
    /// A body that is sent back by a wall or a body is in a rattle, which the engine must end.
    pub fn note(&mut self, world: &World, events: &[Event]) {
        for &Event { body, time, kind, .. } in events {
            let EventKind::Impact { other, normal, .. } = kind else { continue };
            let before = self.latest.remove(&body);
            match other {
                Obstacle::Wall(wall) if world.wall(wall).is_ok_and(|it| it.get_kick() > 0.0) => {
                    let fell_back = before
                        .is_some_and(|it| it.0 == wall && it.1.dot(normal) > 0.9 && it.2 < time);
                    self.bounces += u64::from(fell_back);
                    self.latest.insert(body, (wall, normal, time));
                }
                Obstacle::Body(other) => drop(self.latest.remove(&other)),
                _ => {}
            }
        }
    }

    pub fn is_endless(&self) -> bool {
        self.bounces > PATIENCE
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
