//! Many shots from one world, with the results as arrays.

use masatsu::{BodyId, HoleId, Launch, Limit, Obstacle, Outcome, WallId};
use masatsu_scene::Scene;

use super::read::names;
use crate::call::Action::Search;
use crate::call::{Call, Host, Reply, call};
use crate::crew::Crew;
use crate::failure::room_for;
use crate::thing::Thing;
use crate::value::record;
use crate::{Arguments, Elements, Failure, Table, Value};

const MOST_THREADS: u32 = 1024;

pub(super) const CALLS: &[Call] =
    &[call("play_all", "body velocities spins until impacts threads", Search(play_all))];

fn play_all(Table { scene, .. }: &Table, arguments: &Arguments, host: &mut dyn Host) -> Reply {
    let body = arguments.thing(scene)?;
    let velocities: Vec<[f64; 2]> = arguments.get("velocities")?;
    let spins = arguments.matching::<3>("spins", velocities.len())?;
    let limit = scene.limit(arguments.optional("until")?);
    let limit = arguments.apply(limit, "impacts", Limit::impacts)?;
    let launch = |shot: usize| {
        let spin = spins.as_ref().map_or([0.0; 3], |spins| spins[shot]);
        Launch::from(velocities[shot]).with_spin(spin)
    };

    let mut columns = Columns::new(scene, velocities.len())?;
    let mut crew =
        Crew::new(arguments.whole("threads", 1, MOST_THREADS)?, scene.world.body_count())?;
    let mut next = 0;
    // At least one round, so that an empty batch is checked like any other.
    loop {
        let end = velocities.len().min(next + crew.shots_a_round());
        let launches: Vec<Launch> = (next..end).map(launch).collect();
        let outcomes = crew.work(|| scene.world.play_all_until(body, &launches, limit));
        let outcomes = outcomes.map_err(|error| Failure::of_time_in("until", error))?;
        outcomes.iter().for_each(|outcome| columns.push(outcome));
        next = end;
        if next == velocities.len() {
            return Ok(columns.into_value());
        }
        host.checkpoint()?;
    }
}

/// The row of each thing, by its slot. They differ once something has been removed.
fn rows_by_slot(slots: impl Iterator<Item = usize>) -> Vec<i32> {
    let mut rows = Vec::new();
    for (row, slot) in (0..).zip(slots) {
        rows.resize(rows.len().max(slot + 1), NO_ROW);
        rows[slot] = row;
    }
    rows
}

const NO_ROW: i32 = -1;

struct Columns<'a> {
    scene: &'a Scene,
    body_rows: Vec<i32>,
    wall_rows: Vec<i32>,
    hole_rows: Vec<i32>,
    positions: Vec<f64>,
    sunk_in: Vec<i32>,
    time: Vec<f64>,
    impacts: Vec<i32>,
    first_body: Vec<i32>,
    first_wall: Vec<i32>,
    at_rest: Vec<bool>,
    failed: Vec<bool>,
    errors: Vec<Value>,
}

impl<'a> Columns<'a> {
    fn new(scene: &'a Scene, shots: usize) -> Result<Self, Failure> {
        let world = &scene.world;
        Ok(Self {
            scene,
            body_rows: rows_by_slot(BodyId::all(world).map(BodyId::index)),
            wall_rows: rows_by_slot(WallId::all(world).map(WallId::index)),
            hole_rows: rows_by_slot(HoleId::all(world).map(HoleId::index)),
            positions: room_for(&[shots, world.body_count(), 2])?,
            sunk_in: room_for(&[shots, world.body_count()])?,
            time: room_for(&[shots])?,
            impacts: room_for(&[shots])?,
            first_body: room_for(&[shots])?,
            first_wall: room_for(&[shots])?,
            at_rest: room_for(&[shots])?,
            failed: room_for(&[shots])?,
            errors: Vec::new(),
        })
    }

    fn push(&mut self, outcome: &Outcome) {
        if let Some(error) = &outcome.error {
            self.errors.push(record!(ShotError {
                shot: self.time.len(),
                status: outcome.status(),
                message: self.scene.explain(error),
            }));
        }
        self.positions
            .extend(outcome.bodies.iter().flat_map(|body| <[f64; 2]>::from(body.position)));
        let first = self.sunk_in.len();
        self.sunk_in.resize(first + outcome.bodies.len(), NO_ROW);
        for (body, hole) in outcome.sunk() {
            self.sunk_in[first + self.body_rows[body.index()] as usize] =
                self.hole_rows[hole.index()];
        }
        let (body, wall) = match outcome.first_hit {
            Some(Obstacle::Body(body)) => (self.body_rows[body.index()], NO_ROW),
            Some(Obstacle::Wall(wall)) => (NO_ROW, self.wall_rows[wall.index()]),
            _ => (NO_ROW, NO_ROW),
        };
        self.first_body.push(body);
        self.first_wall.push(wall);
        self.time.push(outcome.time);
        self.impacts.push(outcome.impacts.try_into().unwrap_or(i32::MAX));
        self.at_rest.push(outcome.at_rest);
        self.failed.push(outcome.error.is_some());
    }

    fn into_value(self) -> Value {
        use Elements::{Flags, Floats, Integers};
        let (shots, bodies) = (self.time.len(), self.scene.world.body_count());
        let column = |elements| Value::Array(vec![shots], elements);
        record!(Outcomes {
            names: names(self.scene, BodyId::all(&self.scene.world)),
            positions: Value::Array(vec![shots, bodies, 2], Floats(self.positions)),
            sunk_in: Value::Array(vec![shots, bodies], Integers(self.sunk_in)),
            time: column(Floats(self.time)),
            impacts: column(Integers(self.impacts)),
            first_body: column(Integers(self.first_body)),
            first_wall: column(Integers(self.first_wall)),
            at_rest: column(Flags(self.at_rest)),
            failed: column(Flags(self.failed)),
            errors: Value::List(self.errors),
        })
    }
}
