//! Copying a world into the snapshot format.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::v1::{
    SavedArc, SavedBody, SavedCircle, SavedContact, SavedEnding, SavedGroup, SavedHole, SavedKind,
    SavedPush, SavedShape, SavedWall, SavedWorld, SavedZone, VERSION,
};
use super::version::{Saved, Snapshot};
use crate::bodies::Record;
use crate::contact::{Island, Link};
use crate::define::{BodyKind, Hole, Properties, Shape, Surface, Wall, Zone};
use crate::handle::{HoleId, Obstacle};
use crate::journal::{Event, EventKind};
use crate::math::Arena;
use crate::scenery::BuiltZone;
use crate::vec2::Vec2;
use crate::world::World;

impl World {
    /// Saves the world. [`restore`](Self::restore) carries on from it with the same bits.
    pub fn snapshot(&self) -> Snapshot {
        let scenery = &*self.scenery;
        let Surface { friction, rolling_friction, spin_friction, .. } = scenery.floor().surface;
        Snapshot(Saved::V1(Box::new(SavedWorld {
            version: VERSION,
            time: self.clock.now.0,
            time_remainder: self.clock.now.1,
            impacts: self.clock.impacts,
            event_count: self.clock.event_count,
            event_budget: self.clock.budget,
            gravity: scenery.gravity(),
            friction,
            rolling_friction,
            spin_friction,
            walls: slots(scenery.walls(), |_, built| wall(&built.wall)),
            wall_generations: generations(scenery.walls()),
            zones: slots(scenery.zones(), |_, built| zone(built)),
            zone_generations: generations(scenery.zones()),
            top_zone_height: scenery.top_height(),
            holes: slots(scenery.holes(), |_, built| hole(built)),
            hole_generations: generations(scenery.holes()),
            bodies: slots(self.bodies.records(), |body, record| self.save_body(body, record)),
            body_generations: generations(self.bodies.records()),
            orientations: self.bodies.orientations().map(<[_]>::to_vec),
            contact_groups: self.islands.in_order().map(island).collect(),
            leaning_pairs: Vec::new(),
            ended_contacts: self.journal.unreported().iter().filter_map(ending).collect(),
        })))
    }

    fn save_body(&self, body: u32, record: &Record) -> SavedBody {
        let piece = self.bodies.piece(body);
        let Record { properties, spin, chatter, footing: _, end: _, state: _ } = *record;
        let Properties { kind, mass, restitution, friction_scale, grip, tag, layers, .. } =
            properties;
        SavedBody {
            kind: match kind {
                BodyKind::Disc => SavedKind::Disc,
                BodyKind::Ball => SavedKind::Ball,
            },
            radius: piece.radius,
            mass,
            restitution,
            friction_scale,
            grip,
            tag,
            layers: layers.member_of(),
            collides_with: layers.collides_with(),
            start: piece.start.0,
            start_remainder: piece.start.1,
            position: piece.path.position.to_array(),
            velocity: piece.path.velocity.to_array(),
            slip: spin.slip.to_array(),
            twist: spin.twist,
            push: (!piece.is_free()).then_some(SavedPush {
                acceleration: piece.path.acceleration.to_array(),
                slip_rate: spin.slip_rate.to_array(),
                duration: piece.duration,
            }),
            chatter,
            zones: self.bodies.zones(body).to_vec(),
            sunk_in: self.bodies.hole(body).map(HoleId::to_bits),
        }
    }
}

fn slots<T, S>(arena: &Arena<T>, each: impl Fn(u32, &T) -> S) -> Vec<Option<S>> {
    (0..arena.slots().len() as u32).map(|slot| Some(each(slot, arena.get(slot)?))).collect()
}

fn generations<T>(arena: &Arena<T>) -> Vec<u32> {
    arena.slots().iter().map(|slot| slot.generation).collect()
}

fn shape(shape: &Shape) -> SavedShape {
    let corners = |points: &[Vec2]| points.iter().map(|point| point.to_array()).collect();
    match *shape {
        Shape::Polyline { ref points } => SavedShape::Polyline(corners(points)),
        Shape::Polygon { ref points } => SavedShape::Polygon(corners(points)),
        Shape::Circle { center, radius } => {
            SavedShape::Circle(SavedCircle { center: center.to_array(), radius })
        }
        Shape::Arc { center, radius, degrees } => {
            SavedShape::Arc(SavedArc { center: center.to_array(), radius, degrees })
        }
    }
}

fn wall(wall: &Wall) -> SavedWall {
    let Wall { shape: ref outline, restitution, grip, tag, layers } = *wall;
    SavedWall {
        shape: shape(outline),
        restitution,
        grip,
        tag,
        layers: layers.member_of(),
        collides_with: layers.collides_with(),
    }
}

fn zone(BuiltZone { zone, height, .. }: &BuiltZone) -> SavedZone {
    let Zone { shape: ref outline, friction, rolling_friction, spin_friction, .. } = *zone;
    SavedZone { shape: shape(outline), friction, rolling_friction, spin_friction, height: *height }
}

fn hole(&Hole { center, radius, max_speed }: &Hole) -> SavedHole {
    SavedHole { center: center.to_array(), radius, max_speed }
}

fn island(island: &Island) -> SavedGroup {
    let part =
        |part: usize| island.end_velocities.iter().map(|split| split[part].to_array()).collect();
    SavedGroup {
        bodies: island.members.clone(),
        contacts: island.links.iter().map(contact).collect(),
        is_pile: island.is_pile,
        end_rolling_velocities: part(0),
        end_slipping_velocities: part(1),
    }
}

fn contact(link: &Link) -> SavedContact {
    SavedContact {
        body: link.pair.body,
        other: link.pair.other,
        wall_part: link.pair.other_body().is_none().then_some(link.pair.part),
        force: link.force,
        is_loaded: link.busy,
        is_reported: link.reported,
    }
}

fn ending(event: &Event) -> Option<SavedEnding> {
    let (other, other_is_wall) = match event.kind {
        EventKind::ContactEnd { other: Obstacle::Wall(wall) } => (wall.to_bits(), true),
        EventKind::ContactEnd { other: Obstacle::Body(body) } => (body.to_bits(), false),
        _ => return None,
    };
    let (body, position) = (event.body.to_bits(), event.position.to_array());
    Some(SavedEnding { body, position, other, other_is_wall })
}
