//! A fingerprint of everything that decides a world's future.
//!
//! Each struct is taken apart field by field, so a new field does not compile until it is hashed,
//! or passed over with a reason. What a world does not use adds nothing, so a new feature leaves
//! the hashes of other worlds alone.

use alloc::vec::Vec;

use crate::bodies::{BodyPiece, Entry, Passing, Record};
use crate::contact::{Island, Link};
use crate::define::{
    Heights, ImpactTables, Layers, Properties, Propulsion, Shape, ShapedHole, SpeedTable, Surface,
    Terrain, Wall, WallMotion, Zone,
};
use crate::math::tolerance::LATEST;
use crate::math::{Frame, Parabola, Pose, smaller};
use crate::model::{Bend, BodyState, Course, Pacing, PieceEnd, SpinPiece};
use crate::scenery::BuiltWall;
use crate::vec2::Vec2;
use crate::world::World;

/// Each word is mixed in by a bijection, so one changed word always changes the hash.
struct Hasher(u64);

impl Hasher {
    fn word(&mut self, word: impl Into<u64>) {
        let mixed = (self.0 ^ word.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = (mixed ^ (mixed >> 32)).wrapping_add(0x2545_f491_4f6c_dd1d);
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = f64>) {
        // Adding zero turns −0 into 0.
        numbers.into_iter().for_each(|number| self.word((number + 0.0).to_bits()));
    }

    fn vectors(&mut self, vectors: &[Vec2]) {
        self.numbers(vectors.iter().flat_map(|vector| vector.to_array()));
    }

    fn layers(&mut self, layers: Layers) {
        self.word(u64::from(layers.member_of()) << 32 | u64::from(layers.collides_with()));
    }

    /// Tells apart things that are hashed only if they are set.
    fn label(&mut self, label: &str) {
        self.word(label.bytes().fold(0, |word, byte| word << 8 | u64::from(byte)));
    }

    fn number_if_set(&mut self, label: &str, number: Option<f64>) {
        if let Some(number) = number {
            self.label(label);
            self.numbers([number]);
        }
    }

    fn vector_if_set(&mut self, label: &str, vector: Option<Vec2>) {
        if let Some(vector) = vector {
            self.label(label);
            self.vectors(&[vector]);
        }
    }

    fn tag_if_set(&mut self, tag: u64) {
        if tag != 0 {
            self.label("tag");
            self.word(tag);
        }
    }

    fn table_if_set(&mut self, label: &str, table: Option<&SpeedTable>) {
        if let Some(rows) = table.map(SpeedTable::rows) {
            self.label(label);
            self.word(rows.len() as u64);
            self.numbers(rows.as_flattened().iter().copied());
        }
    }

    fn tables(&mut self, ImpactTables { restitution, grip }: &ImpactTables) {
        self.table_if_set("bounce", restitution.as_ref());
        self.table_if_set("grip", grip.as_ref());
    }

    fn heights_if_set(&mut self, heights: Option<&Heights>) {
        if let Some(heights) = heights {
            self.label("heights");
            heights.cells().into_iter().for_each(|cells| self.word(cells as u64));
            self.vectors(&[heights.min(), heights.max()]);
            self.numbers(heights.rows().flatten().copied());
        }
    }

    fn floor(&mut self, floor: &Terrain) {
        let Terrain { surface, friction_table, rolling_friction_table, curl_table, heights } =
            floor;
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
        self.numbers([friction, rolling_friction, spin_friction.unwrap_or(rolling_friction)]);
        self.number_if_set("static", static_friction);
        self.vector_if_set("slope", nonzero(slope));
        self.vector_if_set("belt", nonzero(velocity));
        self.number_if_set("drag", (drag != 0.0).then_some(drag));
        self.table_if_set("sliding", friction_table.as_ref());
        self.table_if_set("rolling", rolling_friction_table.as_ref());
        self.heights_if_set(heights.as_ref());
        self.number_if_set("curl", (curl != 0.0).then_some(curl));
        self.table_if_set("curls", curl_table.as_ref());
        if rolling_friction_while_sliding {
            self.label("brakes");
        }
    }

    /// All but when its motion began.
    fn wall(&mut self, BuiltWall { wall, base, travel: _, elements: _ }: &BuiltWall) {
        let Wall {
            ref shape,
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
        self.shape(shape);
        self.numbers([restitution, grip]);
        self.word(tag);
        self.layers(layers);
        self.number_if_set("kick", (kick != 0.0).then_some(kick));
        self.tables(tables);
        self.number_if_set("nose", nose_height);
        if one_way {
            self.label("one way");
        }
        if !enabled {
            self.label("off");
        }
        if let Some(WallMotion { frame: Frame { velocity, pivot, spin }, reverse_every }) = motion {
            self.label("motion");
            self.vectors(&[velocity, pivot]);
            self.numbers([spin, reverse_every.unwrap_or(0.0)]);
        }
        if *base != Pose::default() {
            self.label("pose");
            self.numbers([base.angle, base.shift.x, base.shift.y]);
        }
    }

    fn zone(&mut self, zone: &Zone, height: u64) {
        let Zone {
            ref shape,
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
        self.shape(shape);
        self.numbers([friction, rolling_friction, spin_friction].map(|it| it.unwrap_or(-1.0)));
        self.word(height);
        self.number_if_set("static", static_friction);
        self.vector_if_set("slope", slope);
        self.vector_if_set("belt", velocity);
        self.number_if_set("drag", drag);
        self.table_if_set("sliding", friction_table.as_ref());
        self.table_if_set("rolling", rolling_friction_table.as_ref());
        self.heights_if_set(heights.as_ref());
        self.number_if_set("curl", curl);
        self.table_if_set("curls", curl_table.as_ref());
        self.tag_if_set(tag);
    }

    fn hole(&mut self, &ShapedHole { ref shape, max_speed, lip, tag }: &ShapedHole) {
        self.shape(shape);
        self.numbers([max_speed.unwrap_or(-1.0)]);
        self.tag_if_set(tag);
        if lip {
            self.label("lip");
        }
    }

    fn body(&mut self, piece: &BodyPiece, record: &Record, propulsion: &Propulsion, hole: u64) {
        // What is passed over follows from the rest, or only orders the search.
        let BodyPiece { start, path, duration, radius, layers: _, version: _, island: _ } = *piece;
        let Record { properties, spin, chatter, jostling, footing, end, state: _ } = *record;
        let SpinPiece { slip, slip_rate, twist, twisting } = spin;
        let Parabola { position, velocity, acceleration } = path;
        self.vectors(&[position, velocity, acceleration, slip, slip_rate]);
        self.numbers([start.0, start.1, duration, radius, twist]);
        self.traits(&properties, propulsion, chatter, hole);
        self.number_if_set("jostling", (jostling != 0.0).then_some(jostling));
        // Steady friction on a level floor decides these two, unless an island sleeps or lies on a crease.
        let twists_as_usual = twisting == footing.decelerations.twisting || duration == 0.0;
        if !(footing.is_plain && (piece.is_free() || (end == PieceEnd::Replan && twists_as_usual)))
        {
            self.word(end as u64);
            self.numbers([twisting]);
        }
    }

    fn traits(
        &mut self,
        properties: &Properties,
        propulsion: &Propulsion,
        chatter: f64,
        hole: u64,
    ) {
        let Properties { kind, mass, restitution, friction_scale, grip, tag, layers } = *properties;
        self.numbers([mass, restitution, friction_scale, grip, chatter]);
        [tag, kind as u64, hole].into_iter().for_each(|word| self.word(word));
        self.layers(layers);
        let Propulsion { force, drive } = *propulsion;
        self.vector_if_set("force", nonzero(force));
        self.vector_if_set("drive", drive.map(|it| it.velocity));
        self.numbers(drive.map(|it| it.max_force));
    }

    fn course(
        &mut self,
        &Course { origin, arrival, last_twist, pacing: Pacing { duration, travelled } }: &Course,
    ) {
        let BodyState { position, velocity, slip, twist } = origin;
        self.vectors(&[position, velocity, slip, arrival[0], arrival[1]]);
        // As a snapshot has it.
        self.numbers([twist, smaller(duration, LATEST), travelled]);
        self.number_if_set("twist", last_twist);
    }

    fn island(&mut self, island: &Island) {
        let Island { members, links, is_pile, end_velocities, bends, is_first_half } = island;
        members.iter().for_each(|&member| self.word(member));
        self.word(*is_pile);
        self.vectors(end_velocities.as_flattened());
        for Bend { lead, turn } in bends {
            self.word(*is_first_half);
            self.vectors([*lead, *turn].as_flattened());
        }
        for &Link { pair, force, busy, reported } in links {
            [pair.body, pair.other, pair.part].into_iter().for_each(|id| self.word(id));
            self.numbers([force]);
            self.word(u8::from(busy) << 1 | u8::from(reported));
        }
    }

    fn shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Polyline { points } | Shape::Polygon { points } => {
                self.word(
                    2 * points.len() as u64 + u64::from(matches!(shape, Shape::Polygon { .. })),
                );
                self.vectors(points);
            }
            Shape::Circle { center, radius } => self.numbers([center.x, center.y, *radius]),
            Shape::Arc { center, radius, degrees: [from, to] } => {
                self.numbers([center.x, center.y, *radius, *from, *to]);
            }
        }
    }

    fn arena<T>(
        &mut self,
        entries: impl ExactSizeIterator<Item = (u32, Option<T>)>,
        mut each: impl FnMut(&mut Self, u32, T),
    ) {
        self.word(entries.len() as u64);
        for (index, (generation, value)) in (0..).zip(entries) {
            self.word(u64::from(generation) << 1 | u64::from(value.is_some()));
            if let Some(value) = value {
                each(self, index, value);
            }
        }
    }
}

fn nonzero(vector: Vec2) -> Option<Vec2> {
    (vector != Vec2::ZERO).then_some(vector)
}

impl World {
    /// A hash of the clock and all that decides what happens next, to detect a desync.
    ///
    /// It is the same on every machine, and costs time in proportion to the bodies, walls and
    /// heights. Orientations and the event budget are left out. It is not cryptographic.
    pub fn state_hash(&self) -> u64 {
        let (mut hasher, scenery) = (Hasher(0), &*self.scenery);
        hasher.numbers([self.clock.now.0, self.clock.now.1, scenery.gravity()]);
        hasher.word(self.clock.impacts);
        hasher.floor(scenery.floor());
        hasher.arena(scenery.walls().entries(), |hasher, _, built| {
            hasher.wall(built);
            hasher.numbers(built.travel.iter().flat_map(|it| [it.since.0, it.since.1]));
        });
        hasher.arena(scenery.zones().entries(), |hasher, _, built| {
            hasher.zone(&built.zone, built.height)
        });
        hasher.arena(scenery.holes().entries(), |hasher, _, built| hasher.hole(&built.shaped));
        hasher.arena(self.bodies.records().entries(), |hasher, body, record| {
            let hole = self.bodies.hole(body).map_or(u64::MAX, |hole| hole.to_bits());
            hasher.body(self.bodies.piece(body), record, self.bodies.propulsion(body), hole);
            hasher.tables(self.bodies.tables(body));
            for &Entry { hole, miss } in self.bodies.entries().of(body) {
                hasher.number_if_set("entry", Some(miss));
                hasher.word(hole);
            }
            self.bodies.course(body).into_iter().for_each(|course| hasher.course(course));
            self.bodies.zones(body).iter().for_each(|&zone| hasher.word(zone));
            for &Passing { body: _, wall, is_solid } in self.bodies.passings().over(body) {
                hasher.label("passing");
                hasher.word(u64::from(wall) << 1 | u64::from(is_solid));
            }
        });
        self.islands.in_order().for_each(|island| hasher.island(island));
        hasher.0
    }

    /// A hash of what is on the table, without the clock, for games that compare between turns.
    ///
    /// Two worlds at rest have the same one if the same things lie in the same order and in exactly
    /// the same places, however they got there. Handles, counts, contacts and how far a wall has
    /// got with its motion are left out, and a sunk
    /// body counts only by its hole. In motion it covers velocities and spins too, but only
    /// [`state_hash`](Self::state_hash) then promises the same future.
    pub fn table_hash(&self) -> u64 {
        let mut hasher = Hasher(0);
        hasher.numbers([self.gravity()]);
        hasher.floor(self.terrain());
        for (_, wall) in self.scenery.walls().iter() {
            hasher.label("wall");
            hasher.wall(wall);
        }
        for (_, zone) in self.zones() {
            hasher.label("zone");
            hasher.zone(zone, 0);
        }
        let mut holes = Vec::new();
        for (slot, built) in self.scenery.holes().iter() {
            hasher.label("hole");
            hasher.hole(&built.shaped);
            holes.push(self.scenery.hole_id(slot));
        }
        for (body, record) in self.bodies.records().iter() {
            hasher.label("body");
            hasher.numbers([self.bodies.piece(body).radius]);
            // A hole that has been removed comes after all the others.
            let row = |hole| holes.binary_search(&hole).unwrap_or(holes.len()) as u64;
            hasher.traits(
                &record.properties,
                self.bodies.propulsion(body),
                0.0,
                self.bodies.hole(body).map_or(u64::MAX, row),
            );
            hasher.tables(self.bodies.tables(body));
            if self.bodies.is_in_play(body) {
                let state = self.bodies.state(body, self.clock.now);
                hasher.vectors(&[state.position]);
                // What spin a belt has given a ball that is held on it follows from the rest.
                if record.state.is_moving() {
                    hasher.vectors(&[state.velocity, state.slip]);
                    hasher.numbers([state.twist]);
                }
            }
        }
        hasher.0
    }
}
