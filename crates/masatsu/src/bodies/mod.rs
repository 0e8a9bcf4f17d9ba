//! Everything that is kept for each body, by slot. Only this module writes a piece.

mod entries;
mod passing;
mod piece;
mod record;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub(crate) use entries::{Entries, Entry};
pub(crate) use passing::{Passing, Passings};
pub(crate) use piece::BodyPiece;
pub(crate) use record::{Footing, Record};

use crate::define::{ImpactTables, Layers, Properties, Propulsion};
use crate::error::Error;
use crate::handle::{BodyId, HoleId};
use crate::math::{Arena, Instant, NONE, Parabola};
use crate::model::{
    BodyState, Course, Law, Motion, PieceEnd, Slider, State, Truth, UPRIGHT, turned,
};

pub(crate) const MOST_BODIES: usize = 2_000_000;

/// A new piece for a body, from the present. Whatever resolves an event or an edit returns these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub body: u32,
    pub motion: Motion,
    /// The slot of the island that the body is then in, or [`NONE`].
    pub island: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Bodies {
    pieces: Vec<BodyPiece>,
    records: Arena<Record>,
    /// The slots of the zones that each is in, in order. It grows only as far as it is needed.
    zones: Vec<Vec<u32>>,
    /// The hole that each is in. It grows likewise.
    holes: Vec<Option<HoleId>>,
    /// It grows likewise.
    propulsions: Vec<Propulsion>,
    /// It grows likewise, and clones share it.
    tables: Option<Arc<Vec<ImpactTables>>>,
    passings: Passings,
    entries: Entries,
    /// For each piece that [has one](PieceEnd::has_course). It grows likewise.
    courses: Vec<Course>,
    /// At the start of each piece, if they are tracked.
    orientations: Option<Vec<[f64; 4]>>,
    /// How many move, or wait for their island's next step.
    moving: u32,
}

clone_by_field!(Bodies {
    pieces,
    records,
    zones,
    holes,
    propulsions,
    tables,
    passings,
    entries,
    courses,
    orientations,
    moving
});

impl Bodies {
    /// Vacant ones included.
    #[inline]
    pub fn slots(&self) -> usize {
        self.pieces.len()
    }

    #[inline]
    pub fn records(&self) -> &Arena<Record> {
        &self.records
    }

    #[inline]
    pub fn pieces(&self) -> &[BodyPiece] {
        &self.pieces
    }

    #[inline(always)]
    pub fn piece(&self, body: u32) -> &BodyPiece {
        &self.pieces[body as usize]
    }

    #[inline]
    pub fn record(&self, body: u32) -> &Record {
        &self.records[body]
    }

    #[inline]
    pub fn id(&self, index: u32) -> BodyId {
        BodyId { index, generation: self.records.generation(index) }
    }

    #[inline]
    pub fn find(&self, body: BodyId) -> Result<&Record, Error> {
        self.records.find("body", body.index, body.generation)
    }

    /// Whether the slot holds a body that has not sunk.
    #[inline]
    pub fn is_in_play(&self, body: u32) -> bool {
        self.records.get(body).is_some() && self.hole(body).is_none()
    }

    pub fn in_play(&self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        (0..self.slots() as u32).filter(|&body| self.is_in_play(body))
    }

    #[inline]
    pub fn moving(&self) -> usize {
        self.moving as usize
    }

    #[inline]
    pub fn zones(&self, body: u32) -> &[u32] {
        self.zones.get(body as usize).map_or(&[], |zones| zones)
    }

    #[inline]
    pub fn hole(&self, body: u32) -> Option<HoleId> {
        *self.holes.get(body as usize)?
    }

    #[inline]
    pub fn propulsion(&self, body: u32) -> &Propulsion {
        self.propulsions.get(body as usize).unwrap_or(&Propulsion::NONE)
    }

    #[inline]
    pub fn tables(&self, body: u32) -> &ImpactTables {
        self.tables.as_ref().and_then(|all| all.get(body as usize)).unwrap_or(ImpactTables::NONE)
    }

    #[inline]
    pub fn entries(&self) -> &Entries {
        &self.entries
    }

    pub fn entries_mut(&mut self) -> &mut Entries {
        &mut self.entries
    }

    #[inline]
    pub fn passings(&self) -> &Passings {
        &self.passings
    }

    /// A body that stays in play, under a wall that stays, needs a new piece after.
    pub fn passings_mut(&mut self) -> &mut Passings {
        &mut self.passings
    }

    #[inline(always)]
    pub fn motion(&self, body: u32) -> Motion {
        let (piece, record) = (self.piece(body), self.record(body));
        Motion { path: piece.path, spin: record.spin, duration: piece.duration, end: record.end }
    }

    /// How long the body has been on its present piece.
    #[inline(always)]
    pub fn age(&self, body: u32, now: Instant) -> f64 {
        now.since(self.piece(body).start)
    }

    #[inline]
    pub fn state(&self, body: u32, now: Instant) -> BodyState {
        self.motion(body).at(self.age(body, now))
    }

    #[inline]
    pub fn slider(&self, body: u32) -> Slider {
        Slider::new(&self.record(body).properties, self.propulsion(body), self.piece(body).radius)
    }

    #[inline]
    pub fn course(&self, body: u32) -> Option<&Course> {
        self.record(body).end.has_course().then(|| &self.courses[body as usize])
    }

    /// How the body truly moves under its `law`, if its piece only approximates a curve.
    pub fn truth(&self, body: u32, now: Instant, law: &Law) -> Option<Truth> {
        let (motion, age) = (self.motion(body), self.age(body, now));
        let course = self.course(body).filter(|_| motion.end.is_curved())?;
        let elapsed = if motion.end == PieceEnd::Midway { age } else { age + motion.duration };
        Some(law.truth(course, &motion.at(age), elapsed))
    }

    pub fn orientation(&self, body: u32, now: Instant) -> Option<[f64; 4]> {
        let at_start = self.orientations.as_ref()?[body as usize];
        let (properties, radius) = (&self.record(body).properties, self.piece(body).radius);
        (properties.spins()).then(|| {
            turned(at_start, &self.motion(body), properties.kind, radius, self.age(body, now))
        })
    }

    /// The body's free motion from `state`.
    #[inline(always)]
    pub fn freed(&self, body: u32, state: &BodyState) -> Change {
        let Record { properties, footing, .. } = self.record(body);
        let motion = match footing.is_plain {
            true => Motion::free(properties.kind, state, &footing.decelerations),
            false => Motion::unlaid(state),
        };
        Change { body, motion, island: NONE }
    }

    /// The body's next piece from `state`. In an island that piece has no length, so the whole
    /// island is planned again at once.
    #[inline(always)]
    pub fn restarted(&self, body: u32, state: &BodyState) -> Change {
        match self.piece(body).island {
            NONE => self.freed(body, state),
            island => Change { body, motion: Motion::awaiting_plan(state), island },
        }
    }

    /// The rest of its present piece, as a new one.
    pub fn resumed(&self, body: u32, now: Instant) -> Change {
        let (Motion { path, spin, duration, end }, age) = (self.motion(body), self.age(body, now));
        let motion = Motion {
            path: path.advanced(age),
            spin: spin.advanced(age),
            duration: duration - age,
            end,
        };
        Change { body, motion, island: self.piece(body).island }
    }

    /// What follows a free piece that has run to its end.
    #[inline(always)]
    pub fn continued(&self, body: u32) -> Change {
        let last = self.motion(body);
        let motion = match self.course(body) {
            None => return self.restarted(body, &last.finished()),
            Some(course) if last.end == PieceEnd::Midway => course.second_half(&last),
            Some(course) => Motion::unlaid(&course.finished(&last)),
        };
        Change { body, motion, island: NONE }
    }

    /// Starts the new piece at `start`, and returns what the body now does if that has changed.
    /// The body's footing must be plain.
    #[inline(always)]
    pub fn apply(&mut self, change: &Change, start: Instant) -> Option<State> {
        let kind = self.record(change.body).properties.kind;
        self.write(change, change.motion.state(kind), start)
    }

    /// The same under any `law`, which [lays](Law::lay) the piece if need be.
    #[inline]
    pub fn apply_under(
        &mut self,
        law: &Law,
        time_on_ground: &dyn Fn(&Parabola, f64) -> f64,
        change: &Change,
        start: Instant,
    ) -> Option<State> {
        let Change { body, mut motion, island } = *change;
        if motion.end == PieceEnd::Unlaid {
            let has_run_out = start >= self.piece(body).end();
            let pacing = self.course(body).filter(|_| has_run_out).map(|it| it.pacing);
            let course;
            (motion, course) = law.lay(&motion.at(0.0), pacing.unwrap_or_default(), time_on_ground);
            self.set_course(body, course);
        }
        let sleeps = island != NONE && motion.end != PieceEnd::Replan;
        let state = motion.state_on(law.belt(), law.slider.kind, sleeps);
        self.write(&Change { body, motion, island }, state, start)
    }

    /// For the piece that is applied next.
    pub fn set_course(&mut self, body: u32, course: Course) {
        *grown_to(&mut self.courses, body, course) = course;
    }

    #[inline(always)]
    fn write(&mut self, change: &Change, state: State, start: Instant) -> Option<State> {
        let Change { body, ref motion, island } = *change;
        if self.orientations.is_some() {
            self.keep_orientation(body, start);
        }
        let is_sunk = self.hole(body).is_some();
        let record = &mut self.records[body];
        let (before, old_end) = (record.state, record.end);
        let after = if is_sunk { State::Sunk } else { state };
        (record.state, record.spin, record.end) = (after, motion.spin, motion.end);
        if !(before == after && after.is_moving()) {
            let is_busy = |state: State, end| state.is_moving() || end != PieceEnd::Never;
            let was_busy = is_busy(before, old_end);
            self.moving = self.moving + u32::from(is_busy(after, motion.end)) - u32::from(was_busy);
        }
        let piece = &mut self.pieces[body as usize];
        (piece.start, piece.path, piece.duration) = (start, motion.path, motion.duration);
        (piece.version, piece.island) = (piece.version.wrapping_add(1), island);
        (before != after).then_some(after)
    }

    #[cold]
    fn keep_orientation(&mut self, body: u32, now: Instant) {
        if let (Some(turn), Some(all)) = (self.orientation(body, now), &mut self.orientations) {
            all[body as usize] = turn;
        }
    }

    pub fn reserve(&mut self, more: usize) {
        self.pieces.reserve(more);
        self.records.reserve(more);
    }

    /// Adds a body that has no piece yet.
    pub fn insert(&mut self, radius: f64, record: Record) -> BodyId {
        let (index, generation) = self.records.insert(record);
        self.fill_slot(index, radius);
        BodyId { index, generation }
    }

    /// Appends a saved slot: vacant, or with a body and its radius.
    #[cfg(feature = "serde")]
    pub fn push_slot(&mut self, generation: u32, body: Option<(f64, Record)>) {
        self.records.push_slot(generation, body.map(|body| body.1));
        self.fill_slot(self.slots() as u32, body.map_or(0.0, |body| body.0));
    }

    fn fill_slot(&mut self, body: u32, radius: f64) {
        let piece = grown_to(&mut self.pieces, body, BodyPiece::VACANT);
        piece.radius = radius;
        piece.layers = self.records.get(body).map_or(Layers::NONE, |it| it.properties.layers);
        if let Some(orientations) = &mut self.orientations {
            *grown_to(orientations, body, UPRIGHT) = UPRIGHT;
        }
    }

    /// Vacates the slot of a body that has been stopped.
    pub fn remove(&mut self, body: u32) {
        self.set_hole(body, None);
        self.set_propulsion(body, Propulsion::NONE);
        self.set_tables(body, ImpactTables::default());
        self.records.remove(body);
        self.fill_slot(body, 0.0);
    }

    pub fn change_properties(&mut self, body: u32, change: impl FnOnce(&mut Properties)) {
        change(&mut self.records[body].properties);
        self.pieces[body as usize].layers = match self.hole(body) {
            None => self.records[body].properties.layers,
            Some(_) => Layers::NONE,
        };
    }

    /// Takes the body out of play, or puts it back. It needs a new piece after.
    pub fn set_hole(&mut self, body: u32, hole: Option<HoleId>) {
        if hole != self.hole(body) {
            *grown_to(&mut self.holes, body, None) = hole;
            self.change_properties(body, |_| {});
        }
    }

    /// It needs a new footing and a new piece after.
    pub fn set_propulsion(&mut self, body: u32, propulsion: Propulsion) {
        if propulsion != *self.propulsion(body) {
            *grown_to(&mut self.propulsions, body, Propulsion::NONE) = propulsion;
        }
    }

    /// Each table's value at no speed replaces its number.
    pub fn set_tables(&mut self, body: u32, tables: ImpactTables) {
        let Properties { restitution, grip, .. } = &mut self.records[body].properties;
        for (number, table) in [(restitution, &tables.restitution), (grip, &tables.grip)] {
            *number = table.as_ref().map_or(*number, |table| table.at(0.0));
        }
        if tables != *self.tables(body) {
            let all = Arc::make_mut(self.tables.get_or_insert_default());
            *grown_to(all, body, ImpactTables::default()) = tables;
        }
    }

    /// It needs a new footing and a new piece after.
    pub fn set_radius(&mut self, body: u32, radius: f64) {
        self.pieces[body as usize].radius = radius;
    }

    /// It needs a new piece after.
    pub fn set_footing(&mut self, body: u32, footing: Footing) {
        self.records[body].footing = footing;
    }

    #[inline]
    pub fn set_chatter(&mut self, body: u32, chatter: f64) {
        self.records[body].chatter = chatter;
    }

    #[inline]
    pub fn set_jostling(&mut self, body: u32, jostling: f64) {
        self.records[body].jostling = jostling;
    }

    pub fn set_in_zone(&mut self, body: u32, zone: u32, is_inside: bool) {
        match (self.zones(body).binary_search(&zone), is_inside) {
            (Err(at), true) => grown_to(&mut self.zones, body, Vec::new()).insert(at, zone),
            (Ok(at), false) => drop(self.zones[body as usize].remove(at)),
            _ => {}
        }
    }

    pub fn leave_zones(&mut self, body: u32) {
        if let Some(zones) = self.zones.get_mut(body as usize) {
            zones.clear();
        }
    }

    pub fn orientations(&self) -> Option<&[[f64; 4]]> {
        self.orientations.as_deref()
    }

    /// One for each slot, or none to stop tracking them.
    pub fn set_orientations(&mut self, orientations: Option<Vec<[f64; 4]>>) {
        self.orientations = orientations;
    }
}

fn grown_to<T: Clone>(list: &mut Vec<T>, slot: u32, filler: T) -> &mut T {
    list.resize(list.len().max(slot as usize + 1), filler);
    &mut list[slot as usize]
}
