//! Restoring bodies.

use alloc::vec::Vec;

use super::checks::{below, damaged, instant, slots, sound};
use super::overdue::start_to_last_until;
use super::pieces;
use super::scenery::table;
use crate::bodies::{Change, Entry, Footing, MOST_BODIES, Passing, Record};
use crate::define::{BodyKind, Drive, ImpactTables, Layers, Properties, Propulsion};
use crate::error::{Error, positive};
use crate::handle::HoleId;
use crate::math::NONE;
use crate::math::tolerance::SAVED_ROUNDING;
use crate::model::Slider;
use crate::snapshot::v2::{SavedBody, SavedKind};
use crate::world::World;

impl World {
    /// Returns the slots of those that must be in a contact group, in order.
    pub(super) fn restore_bodies(
        &mut self,
        bodies: Vec<Option<SavedBody>>,
        generations: Vec<u32>,
    ) -> Result<Vec<u32>, Error> {
        let few_enough = bodies.len() <= MOST_BODIES;
        sound(few_enough, "body", MOST_BODIES as u32, "there may be at most 2 million")?;
        self.reserve(bodies.len());
        let mut grouped = Vec::new();
        for ((body, generation), saved) in slots("body", bodies, generations)? {
            self.add_slot();
            match saved {
                Some(saved) => {
                    let is_held = saved.piece.as_ref().is_some_and(|piece| piece.is_held);
                    grouped.extend((is_held || saved.push.is_some()).then_some(body));
                    self.restore_body(body, generation, saved)?;
                }
                None => self.bodies.push_slot(generation, None),
            }
        }
        Ok(grouped)
    }

    fn restore_body(&mut self, body: u32, generation: u32, saved: SavedBody) -> Result<(), Error> {
        let properties = properties(&saved)?;
        let drive = saved.drive.map(|[x, y, max_force]| Drive::new([x, y], max_force));
        let propulsion = Propulsion { force: saved.force.into(), drive };
        propulsion.check(properties.kind)?;
        sound((0.0..1e9).contains(&saved.chatter), "body", body, "its chatter is out of range")?;
        sound((0.0..1e9).contains(&saved.jostling), "body", body, "its jostling is out of range")?;
        let known_zones = saved.zones.iter().all(|&zone| self.scenery.zones().get(zone).is_some());
        let in_order = saved.zones.is_sorted_by(|a, b| a < b);
        sound(known_zones && in_order, "body", body, "it is in an unknown zone")?;
        let in_order = saved.passing_walls.is_sorted_by(|a, b| a[0] < b[0]);
        for &[wall, is_solid] in &saved.passing_walls {
            let is_known = self.scenery.walls().get(wall).is_some_and(|it| it.wall.enabled);
            let is_valid = is_known && in_order && is_solid <= 1 && saved.sunk_in.is_none();
            sound(is_valid, "body", body, "an unknown wall is passing over it")?;
            self.bodies.passings_mut().insert(Passing { body, wall, is_solid: is_solid == 1 });
        }

        let footing = match saved.sunk_in {
            None => self
                .scenery
                .footing(&saved.zones, Slider::new(&properties, &propulsion, saved.radius)),
            Some(_) => Footing::NONE,
        };
        let (motion, course) = pieces::restore(&saved, &properties, &footing)
            .map_err(|reason| damaged("body", body, reason))?;
        let start = instant(saved.start, saved.start_remainder)
            .filter(|start| start.since(self.clock.now) <= SAVED_ROUNDING * self.clock.now.0)
            .ok_or(damaged("body", body, "its piece does not start by the snapshot's time"))?;
        let start = start_to_last_until(self.clock.now, start, &motion, saved.radius)
            .ok_or(damaged("body", body, "its piece ends well before the snapshot's time"))?;

        let record = Record {
            chatter: saved.chatter,
            jostling: saved.jostling,
            ..Record::new(properties, footing)
        };
        self.bodies.push_slot(generation, Some((saved.radius, record)));
        self.bodies.set_propulsion(body, propulsion);
        let restitution = table(saved.restitution_table.as_deref())?;
        let tables = ImpactTables { restitution, grip: table(saved.grip_table.as_deref())? };
        self.set_tables(self.bodies.id(body), tables)?;
        self.restore_entries(body, &saved.entries)?;
        self.bodies.set_hole(body, saved.sunk_in.map(HoleId::from_bits));
        saved.zones.iter().for_each(|&zone| self.bodies.set_in_zone(body, zone, true));
        if let Some(course) = course {
            let law = self.scenery.law(&self.bodies, body);
            let is_lawful = !motion.end.is_curved() || pieces::suits(&law, &course, &motion);
            sound(is_lawful, "body", body, "its curve is far from what its floor would lay")?;
            self.bodies.set_course(body, course);
        }
        // Not a commit: the piece began before now, and all are forecast together at the end.
        self.apply(&Change { body, motion, island: NONE }, start);
        let piece = self.bodies.piece(body);
        let in_range = below(piece.position(self.clock.now), 1e140);
        sound(in_range, "body", body, "its position is out of range")
    }

    fn restore_entries(&mut self, body: u32, saved: &[[f64; 2]]) -> Result<(), Error> {
        let mut entries = Vec::<Entry>::new();
        for &[slot, miss] in saved {
            let hole = slot as u32;
            let has_lip = self.scenery.holes().get(hole).is_some_and(|it| it.round.lip);
            let in_order =
                f64::from(hole) == slot && entries.last().is_none_or(|it| it.hole < hole);
            let is_valid = has_lip && in_order && (0.0..=1.0).contains(&miss);
            sound(is_valid, "body", body, "it has no such way onto a hole with a lip")?;
            entries.push(Entry { hole, miss });
        }
        self.bodies.entries_mut().set(body, entries);
        Ok(())
    }

    /// After the bodies, whose new pieces would otherwise turn them.
    pub(super) fn restore_orientations(
        &mut self,
        orientations: Option<Vec<[f64; 4]>>,
    ) -> Result<(), Error> {
        let Some(orientations) = orientations else { return Ok(()) };
        let complete = orientations.len() == self.bodies.slots();
        sound(complete, "orientation", 0, "there must be one for each body")?;
        for (body, parts) in (0..).zip(&orientations) {
            let norm: f64 = parts.iter().map(|part| part * part).sum();
            sound((norm - 1.0).abs() < 1e-6, "orientation", body, "it is not a unit quaternion")?;
        }
        self.bodies.set_orientations(Some(orientations));
        Ok(())
    }
}

fn properties(saved: &SavedBody) -> Result<Properties, Error> {
    let SavedBody { radius, mass, restitution, friction_scale, grip, tag, .. } = *saved;
    let kind = match saved.kind {
        SavedKind::Disc => BodyKind::Disc,
        SavedKind::Ball => BodyKind::Ball,
        SavedKind::Puck => BodyKind::Puck,
    };
    let layers = Layers::new(saved.layers, saved.collides_with);
    let properties = Properties { kind, mass, restitution, friction_scale, grip, tag, layers };
    positive("radius", radius)?;
    properties.check().map(|()| properties)
}
