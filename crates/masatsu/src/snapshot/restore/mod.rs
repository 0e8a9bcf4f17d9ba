//! Building a world from a snapshot, and trusting none of it.

mod bodies;
mod checks;
mod contacts;
mod overdue;
mod scenery;

use alloc::sync::Arc;

use super::v1::VERSION;
use super::version::{Saved, Snapshot};
use crate::define::Surface;
use crate::error::Error;
use crate::world::World;
use checks::{damaged, instant, leeway, sound};

fn unknown(version: u32) -> Error {
    match version {
        0 => damaged("version", 0, "versions start at 1"),
        _ => Error::NewerSnapshot { version },
    }
}

impl World {
    /// The world that was saved, with the same handles. Everything in the snapshot is checked.
    ///
    /// If an earlier release saved it, this one may find an event due just before the clock. That
    /// event then comes at once.
    pub fn restore(snapshot: Snapshot) -> Result<Self, Error> {
        let saved = match snapshot.0 {
            Saved::V1(saved) if saved.version == VERSION => *saved,
            Saved::V1(saved) => return Err(unknown(saved.version)),
            Saved::Unknown { version } => return Err(unknown(version)),
        };
        let now = instant(saved.time, saved.time_remainder);
        let now = now.ok_or(damaged("clock", 0, "it is not a time"))?;
        let counts = [saved.impacts, saved.event_count, saved.top_zone_height];
        sound(counts.iter().all(|count| *count < 1 << 62), "clock", 0, "a count is too large")?;

        let (friction, rolling_friction) = (saved.friction, saved.rolling_friction);
        let floor = Surface {
            friction,
            rolling_friction,
            spin_friction: saved.spin_friction,
            ..Surface::default()
        };
        let mut world = Self::with_gravity(floor, saved.gravity)?;
        (world.clock.now, world.clock.budget) = (now, saved.event_budget);
        (world.clock.impacts, world.clock.event_count) = (saved.impacts, saved.event_count);

        world.scenery = Arc::new(world.scenery.with_slots(
            scenery::walls(saved.walls, saved.wall_generations)?,
            scenery::zones(saved.zones, saved.zone_generations, saved.top_zone_height)?,
            scenery::holes(saved.holes, saved.hole_generations)?,
            saved.top_zone_height,
        ));
        let pushed = world.restore_bodies(saved.bodies, saved.body_generations)?;
        world.restore_islands(saved.contact_groups, &pushed)?;
        world.restore_orientations(saved.orientations)?;
        world.restore_endings(&saved.ended_contacts)?;

        world.rebuild_grid(now);
        world.check_overlaps()?;
        world.catch_up(now);
        world.bring_overdue_events_forward()?;
        world.replan_unsound_islands();
        world.restore_leaning(&saved.leaning_pairs)?;
        Ok(world)
    }

    fn check_overlaps(&mut self) -> Result<(), Error> {
        for body in 0..self.bodies.slots() as u32 {
            let piece = *self.bodies.piece(body);
            if self.bodies.is_in_play(body) {
                let center = piece.position(self.clock.now);
                let allowed = leeway(center, piece.radius);
                let room = self
                    .check_room(center, piece.radius, body, allowed, |it| piece.layers.meets(it));
                sound(room.is_ok(), "body", body, "it overlaps something by more than 1e-3 radii")?;
            }
        }
        Ok(())
    }
}
