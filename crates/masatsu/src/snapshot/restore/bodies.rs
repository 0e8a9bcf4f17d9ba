//! Restoring bodies and their pieces.

use alloc::vec::Vec;

use super::checks::{damaged, instant, slots, sound};
use super::overdue::start_to_last_until;
use crate::bodies::{Change, Footing, MOST_BODIES, Record};
use crate::define::{BodyKind, Layers, Properties};
use crate::error::{Error, positive};
use crate::handle::HoleId;
use crate::math::NONE;
use crate::math::tolerance::SAVED_ROUNDING;
use crate::model::{BodyState, Motion};
use crate::snapshot::v1::{SavedBody, SavedKind, SavedPush};
use crate::world::World;

impl World {
    /// Returns the slots of those that are pushed, in order.
    pub(super) fn restore_bodies(
        &mut self,
        bodies: Vec<Option<SavedBody>>,
        generations: Vec<u32>,
    ) -> Result<Vec<u32>, Error> {
        let few_enough = bodies.len() <= MOST_BODIES;
        sound(few_enough, "body", MOST_BODIES as u32, "there may be at most 2 million")?;
        self.reserve(bodies.len());
        let mut pushed = Vec::new();
        for ((body, generation), saved) in slots("body", bodies, generations)? {
            self.add_slot();
            match saved {
                Some(saved) => {
                    pushed.extend(saved.push.map(|_| body));
                    self.restore_body(body, generation, saved)?;
                }
                None => self.bodies.push_slot(generation, None),
            }
        }
        Ok(pushed)
    }

    fn restore_body(&mut self, body: u32, generation: u32, saved: SavedBody) -> Result<(), Error> {
        let properties = properties(&saved)?;
        check_motion(body, &saved)?;
        let known_zones = saved.zones.iter().all(|&zone| self.scenery.zones().get(zone).is_some());
        let in_order = saved.zones.is_sorted_by(|a, b| a < b);
        sound(known_zones && in_order, "body", body, "it is in an unknown zone")?;

        let footing = match saved.sunk_in {
            None => self.scenery.footing(&saved.zones, &properties, saved.radius),
            Some(_) => Footing::NONE,
        };
        let decelerations = footing.decelerations;
        let state = BodyState {
            position: saved.position.into(),
            velocity: saved.velocity.into(),
            slip: saved.slip.into(),
            twist: saved.twist,
        };
        let motion = match saved.push {
            Some(SavedPush { acceleration, slip_rate, duration }) => {
                let (acceleration, slip_rate) = (acceleration.into(), slip_rate.into());
                Motion::pushed(&state, acceleration, slip_rate, decelerations.twisting, duration)
            }
            None => Motion::free(properties.kind, &state, &decelerations),
        };
        let start = instant(saved.start, saved.start_remainder)
            .filter(|start| start.since(self.clock.now) <= SAVED_ROUNDING * self.clock.now.0)
            .ok_or(damaged("body", body, "its piece does not start by the snapshot's time"))?;
        let start = start_to_last_until(self.clock.now, start, &motion, saved.radius)
            .ok_or(damaged("body", body, "its piece ends well before the snapshot's time"))?;

        let record = Record { chatter: saved.chatter, ..Record::new(properties, footing) };
        self.bodies.push_slot(generation, Some((saved.radius, record)));
        self.bodies.set_hole(body, saved.sunk_in.map(HoleId::from_bits));
        saved.zones.iter().for_each(|&zone| self.bodies.set_in_zone(body, zone, true));
        // Not a commit: the piece began before now, and all are forecast together at the end.
        self.bodies.apply(&Change { body, motion, island: NONE }, start);
        let piece = self.bodies.piece(body);
        let in_range = below(piece.position(self.clock.now).to_array(), 1e140);
        sound(in_range, "body", body, "its position is out of range")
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
    };
    let layers = Layers::new(saved.layers, saved.collides_with);
    let properties = Properties {
        kind,
        mass,
        restitution,
        friction_scale,
        grip,
        tag,
        layers,
        ..Properties::new(kind)
    };
    positive("radius", radius)?;
    properties.check().map(|()| properties)
}

fn below([x, y]: [f64; 2], limit: f64) -> bool {
    x.abs() < limit && y.abs() < limit
}

fn check_motion(body: u32, saved: &SavedBody) -> Result<(), Error> {
    let sound = |holds, reason| sound(holds, "body", body, reason);
    let SavedBody { position, velocity, slip, twist, .. } = *saved;
    let SavedPush { acceleration, slip_rate, duration } = saved.push.unwrap_or_default();
    sound(below(position, 1e140), "its position is out of range")?;
    sound(below(velocity, 1e40) && below(slip, 1e40) && twist.abs() < 1e40, "it moves too fast")?;
    sound(below(acceleration, 1e70) && below(slip_rate, 1e70), "it is pushed too hard")?;
    sound((0.0..1e100).contains(&duration), "its push has no valid duration")?;
    sound((0.0..1e9).contains(&saved.chatter), "its chatter is out of range")?;
    let spinless = slip == [0.0; 2] && slip_rate == [0.0; 2] && twist == 0.0;
    sound(matches!(saved.kind, SavedKind::Ball) || spinless, "a disc has no spin")?;
    let still = spinless && velocity == [0.0; 2] && saved.push.is_none() && saved.zones.is_empty();
    sound(saved.sunk_in.is_none() || still, "it has sunk, yet is still in play")
}
