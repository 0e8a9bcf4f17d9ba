//! Building a world from a snapshot, and trusting none of it.

mod bodies;
mod checks;
mod contacts;
mod overdue;
mod pieces;
mod scenery;

use alloc::sync::Arc;

use super::version::{Saved, Snapshot, refusal};
use crate::define::Surface;
use crate::error::Error;
use crate::world::World;
use checks::{damaged, instant, leeway, sound};

impl World {
    /// The world that was saved, with the same handles. Everything in the snapshot is checked.
    ///
    /// If an earlier release saved it, this one may find an event due just before the clock. That
    /// event then comes at once.
    pub fn restore(snapshot: Snapshot) -> Result<Self, Error> {
        let saved = match snapshot.0 {
            Saved::Known(saved) => *saved,
            Saved::Unknown { version } => return Err(refusal(version)),
        };
        let now = instant(saved.time, saved.time_remainder);
        let now = now.ok_or(damaged("clock", 0, "it is not a time"))?;
        let counts = [saved.impacts, saved.event_count, saved.top_zone_height];
        sound(counts.iter().all(|count| *count < 1 << 62), "clock", 0, "a count is too large")?;

        let floor = scenery::floor(&saved)?;
        let mut world = Self::with_gravity(Surface::default(), saved.gravity)?;
        world.set_terrain(floor)?;
        (world.clock.now, world.clock.budget) = (now, saved.event_budget);
        (world.clock.impacts, world.clock.event_count) = (saved.impacts, saved.event_count);

        world.scenery = Arc::new(world.scenery.with_slots(
            scenery::walls(saved.walls, saved.wall_generations, now)?,
            scenery::zones(saved.zones, saved.zone_generations, saved.top_zone_height)?,
            scenery::holes(saved.holes, saved.hole_generations)?,
            saved.top_zone_height,
        ));
        let grouped = world.restore_bodies(saved.bodies, saved.body_generations)?;
        world.restore_islands(saved.contact_groups, &grouped)?;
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
