//! Copying a world into the snapshot format.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::v2::{
    SavedArc, SavedBody, SavedCircle, SavedContact, SavedCourse, SavedEnd, SavedEnding,
    SavedGround, SavedGroup, SavedHeights, SavedHole, SavedKind, SavedPiece, SavedPush, SavedShape,
    SavedWall, SavedWorld, SavedZone, VERSION,
};
use super::version::{Saved, Snapshot};
use crate::bodies::{Entry, Record};
use crate::contact::{Island, Link};
use crate::define::{
    BodyKind, Heights, Hole, ImpactTables, Properties, Propulsion, Shape, SpeedTable, Surface,
    Terrain, Wall, WallMotion, Zone,
};
use crate::handle::{HoleId, Obstacle};
use crate::journal::{Event, EventKind};
use crate::math::tolerance::LATEST;
use crate::math::{Frame, Pose, smaller};
use crate::model::{
    Bend, Pacing, {BodyState, Course, PieceEnd, SpinPiece},
};
use crate::scenery::{BuiltHole, BuiltWall, BuiltZone};
use crate::vec2::Vec2;
use crate::world::World;

impl World {
    /// Saves the world. [`restore`](Self::restore) carries on from it with the same bits.
    pub fn snapshot(&self) -> Snapshot {
        let scenery = &*self.scenery;
        let Terrain { surface, friction_table, rolling_friction_table, curl_table, heights } =
            scenery.floor();
        let Surface {
            friction,
            rolling_friction,
            spin_friction,
            static_friction,
            slope,
            velocity,
            drag,
            curl,
            rolling_friction_while_sliding,
        } = *surface;
        Snapshot(Saved::Known(Box::new(SavedWorld {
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
            walls: slots(scenery.walls().entries(), |_, built| wall(built)),
            wall_generations: generations(scenery.walls().entries()),
            zones: slots(scenery.zones().entries(), |_, built| zone(built)),
            zone_generations: generations(scenery.zones().entries()),
            top_zone_height: scenery.top_height(),
            holes: slots(scenery.holes().entries(), |_, built| hole(built)),
            hole_generations: generations(scenery.holes().entries()),
            bodies: slots(self.bodies.records().entries(), |body, record| {
                self.save_body(body, record)
            }),
            body_generations: generations(self.bodies.records().entries()),
            orientations: self.bodies.orientations().map(<[_]>::to_vec),
            contact_groups: self.islands.in_order().map(island).collect(),
            leaning_pairs: Vec::new(),
            ended_contacts: self.journal.unreported().iter().filter_map(ending).collect(),
            ground: SavedGround {
                static_friction,
                slope: Some(slope.to_array()),
                velocity: Some(velocity.to_array()),
                drag: Some(drag),
                friction_table: friction_table.as_ref().map(table),
                rolling_friction_table: rolling_friction_table.as_ref().map(table),
                heights: heights.as_ref().map(grid),
                curl: Some(curl),
                curl_table: curl_table.as_ref().map(table),
            },
            rolling_friction_while_sliding,
        })))
    }

    fn save_body(&self, body: u32, record: &Record) -> SavedBody {
        let piece = self.bodies.piece(body);
        let Record { properties, spin, chatter, jostling, footing, end, state: _ } = *record;
        let SpinPiece { slip, slip_rate, twist, twisting } = spin;
        let Properties { kind, mass, restitution, friction_scale, grip, tag, layers } = properties;
        let Propulsion { force, drive } = *self.bodies.propulsion(body);
        let (acceleration, slip_rate) = (piece.path.acceleration.to_array(), slip_rate.to_array());
        let follows_from_start = footing.is_plain && piece.is_free();
        let laid = piece_end(end).filter(|_| !follows_from_start).map(|end| SavedPiece {
            acceleration,
            slip_rate,
            duration: piece.duration.is_finite().then_some(piece.duration),
            end,
            course: self.bodies.course(body).map(course),
            is_held: !piece.is_free(),
        });
        let passings = self.bodies.passings().over(body).iter();
        let ImpactTables { restitution: restitution_table, grip: grip_table } =
            self.bodies.tables(body);
        let entries = self.bodies.entries().of(body).iter();
        SavedBody {
            kind: match kind {
                BodyKind::Disc => SavedKind::Disc,
                BodyKind::Ball => SavedKind::Ball,
                BodyKind::Puck => SavedKind::Puck,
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
            slip: slip.to_array(),
            twist,
            push: (end == PieceEnd::Replan).then_some(SavedPush {
                acceleration,
                slip_rate,
                duration: piece.duration,
            }),
            chatter,
            jostling,
            zones: self.bodies.zones(body).to_vec(),
            sunk_in: self.bodies.hole(body).map(HoleId::to_bits),
            force: force.to_array(),
            twisting: (!follows_from_start).then_some(twisting),
            piece: laid.map(Box::new),
            drive: drive.map(|it| [it.velocity.x, it.velocity.y, it.max_force]),
            passing_walls: passings.map(|it| [it.wall, it.is_solid.into()]).collect(),
            restitution_table: restitution_table.as_ref().map(table),
            grip_table: grip_table.as_ref().map(table),
            entries: entries.map(|&Entry { hole, miss }| [hole.into(), miss]).collect(),
        }
    }
}

/// `None` for the pieces that are saved as a push, or by their start alone.
fn piece_end(end: PieceEnd) -> Option<SavedEnd> {
    match end {
        PieceEnd::Never => Some(SavedEnd::Never),
        PieceEnd::SpinEnds => Some(SavedEnd::Spin),
        PieceEnd::LineEnds => Some(SavedEnd::Line),
        PieceEnd::Midway => Some(SavedEnd::Midway),
        PieceEnd::CurveEnds => Some(SavedEnd::Curve),
        PieceEnd::Replan | PieceEnd::SlipEnds | PieceEnd::Stops | PieceEnd::Unlaid => None,
    }
}

fn course(
    &Course {
        origin,
        arrival: [end_velocity, end_slip],
        last_twist,
        pacing: Pacing { duration, travelled },
    }: &Course,
) -> SavedCourse {
    let BodyState { position, velocity, slip, twist } = origin;
    SavedCourse {
        position: position.to_array(),
        velocity: velocity.to_array(),
        slip: slip.to_array(),
        twist,
        end_velocity: end_velocity.to_array(),
        end_slip: end_slip.to_array(),
        // Where almost nothing acts it has no bound, and any that outlasts the clock is as good.
        next_duration: smaller(duration, LATEST),
        travelled,
        end_twist: last_twist,
    }
}

fn slots<T, S>(
    entries: impl Iterator<Item = (u32, Option<T>)>,
    each: impl Fn(u32, T) -> S,
) -> Vec<Option<S>> {
    (0..).zip(entries).map(|(slot, (_, value))| Some(each(slot, value?))).collect()
}

fn generations<T>(entries: impl Iterator<Item = (u32, T)>) -> Vec<u32> {
    entries.map(|(generation, _)| generation).collect()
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

fn wall(BuiltWall { wall, base, travel, elements: _ }: &BuiltWall) -> SavedWall {
    let Wall {
        shape: ref outline,
        restitution,
        grip,
        ref tables,
        nose_height,
        kick,
        one_way,
        motion,
        tag,
        layers,
        enabled,
    } = *wall;
    let since = travel.as_ref().map(|travel| travel.since).unwrap_or_default();
    let motion =
        motion.map(|WallMotion { frame: Frame { velocity, pivot, spin }, reverse_every }| {
            let length = reverse_every.unwrap_or(0.0);
            [velocity.x, velocity.y, pivot.x, pivot.y, spin, length, since.0, since.1].to_vec()
        });
    SavedWall {
        shape: shape(outline),
        restitution,
        grip,
        tag,
        layers: layers.member_of(),
        collides_with: layers.collides_with(),
        is_off: !enabled,
        kick,
        is_one_way: one_way,
        motion,
        pose: (*base != Pose::default()).then_some([base.angle, base.shift.x, base.shift.y]),
        restitution_table: tables.restitution.as_ref().map(table),
        grip_table: tables.grip.as_ref().map(table),
        nose_height,
    }
}

fn zone(BuiltZone { zone, height, .. }: &BuiltZone) -> SavedZone {
    let Zone {
        shape: ref outline,
        friction,
        rolling_friction,
        spin_friction,
        static_friction,
        slope,
        velocity,
        drag,
        curl,
        ref friction_table,
        ref rolling_friction_table,
        ref curl_table,
        ref heights,
        tag,
    } = *zone;
    let ground = SavedGround {
        static_friction,
        slope: slope.map(Vec2::to_array),
        velocity: velocity.map(Vec2::to_array),
        drag,
        friction_table: friction_table.as_ref().map(table),
        rolling_friction_table: rolling_friction_table.as_ref().map(table),
        heights: heights.as_ref().map(grid),
        curl,
        curl_table: curl_table.as_ref().map(table),
    };
    SavedZone {
        shape: shape(outline),
        friction,
        rolling_friction,
        spin_friction,
        height: *height,
        ground,
        tag,
    }
}

fn table(table: &SpeedTable) -> Vec<[f64; 2]> {
    table.rows().to_vec()
}

fn grid(heights: &Heights) -> SavedHeights {
    let rows = heights.rows().map(<[_]>::to_vec).collect();
    SavedHeights { min: heights.min().to_array(), max: heights.max().to_array(), rows }
}

fn hole(built: &BuiltHole) -> SavedHole {
    let Hole { center, radius, max_speed, lip, tag } = built.round;
    let points = match shape(&built.shaped.shape) {
        SavedShape::Polygon(points) => Some(points),
        _ => None,
    };
    SavedHole { center: center.to_array(), radius, max_speed, tag, points, has_lip: lip }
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
        bends: (island.bends.iter())
            .map(|Bend { lead, turn }| [lead[0], lead[1], turn[0], turn[1]].map(Vec2::to_array))
            .collect(),
        is_first_half: island.is_first_half,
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
