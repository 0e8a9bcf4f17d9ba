//! Plays a trial and checks every moment of it.

use std::collections::HashSet;
use std::fmt;
use std::time::{Duration, Instant};

use masatsu::{
    BodyId, BodyView, Ending, Error, EventKind, Layers, Limit, Obstacle, Piece, Recording, State,
    Vec2, WallId, World,
};

use crate::clearance::{Feature, Parabola};
use crate::rattle::is_true_rattle;
use crate::{Edit, Trial};

/// The deepest overlap allowed, in the smaller radius.
const OVERLAP: f64 = 2e-6;
/// The same, for bodies of a hostile scene that have been in lasting contact.
const PILE_OVERLAP: f64 = 1e-3;
/// The finest distance that the audit tells apart, in radii. A longer jump is a fault.
const RESOLUTION: f64 = 1e-8;
/// The rise in energy put down to rounding, as a share of the energy at the last launch.
const ENERGY_ROUNDING: f64 = 1e-11;
/// The events after which a true rattle is followed no further.
const PATIENCE: u64 = 2_000_000;

/// The ways in which a trial can go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    /// It did not finish in the time allowed.
    Hang,
    /// The engine panicked.
    Panic,
    /// A body went through a wall.
    Escape,
    /// A number was NaN or infinite.
    NotFinite,
    /// Energy rose.
    EnergyGain,
    /// It took more events than the world's budget.
    Budget,
    /// Two things overlapped by more than is allowed.
    Overlap,
    /// A path broke off in time or place.
    Jump,
    /// The engine refused something valid, or a refusal changed the world.
    Refusal,
    /// It ended otherwise than the reference simulator says.
    WrongAnswer,
    /// It ended as the reference simulator says, but its turned and moved copy did not.
    WrongWhenTurned,
    /// A free body left the true path, or ended off it, by more than is promised.
    WrongPath,
}

/// What went wrong in a trial.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Its kind.
    pub kind: FaultKind,
    /// Where and by how much.
    pub detail: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.kind, self.detail)
    }
}

macro_rules! require {
    ($holds:expr, $kind:expr, $($detail:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(Fault { kind: $kind, detail: format!($($detail)+) });
        }
    };
}

/// Kinetic energy, spin included, worked out apart from the engine's own sum.
pub fn energy(world: &World) -> f64 {
    let of = |body: BodyView| {
        let spin: f64 = body.spin().iter().map(|part| part * part).sum();
        body.mass() * (0.5 * body.velocity().length_squared() + 0.2 * body.radius().powi(2) * spin)
    };
    world.bodies().map(of).sum()
}

/// A trial being played under watch.
pub struct Audit {
    world: World,
    recording: Recording,
    walls: Vec<(WallId, Layers, Vec<Feature>)>,
    piled: HashSet<BodyId>,
    may_pile: bool,
    rattles_on: bool,
    launch_energy: f64,
    least_energy: f64,
    engine_time: Duration,
}

/// One body's part in a stretch of the run.
struct Track {
    id: BodyId,
    radius: f64,
    layers: Layers,
    start: Vec2,
    /// The farthest that it gets from `start`.
    travel: f64,
}

impl Audit {
    /// Ready to play a trial from its start.
    pub fn new(trial: &Trial) -> Self {
        let launch_energy = energy(&trial.world);
        Self {
            world: trial.world.clone(),
            recording: Recording::new(),
            walls: Vec::new(),
            piled: HashSet::new(),
            may_pile: trial.may_pile,
            rattles_on: false,
            launch_energy,
            least_energy: launch_energy,
            engine_time: Duration::ZERO,
        }
    }

    /// Plays to the end or the first fault. `watch` sees each stretch, and may call it off.
    pub fn play(
        &mut self,
        trial: &Trial,
        mut watch: impl FnMut(&Recording) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        for (time, edit) in &trial.edits {
            self.advance(Limit::REST.time(*time), &mut watch)?;
            if self.rattles_on {
                return Ok(());
            }
            self.world.step_to(*time).map_err(stopped)?;
            self.edit(edit)?;
        }
        self.advance(trial.until.map_or(Limit::REST, |time| Limit::REST.time(time)), &mut watch)
    }

    /// The world as far as it was played.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Whether any body was in lasting contact.
    pub fn saw_lasting_contact(&self) -> bool {
        !self.piled.is_empty()
    }

    /// Whether it was called off, clean so far, in an elastic rattle that is truly all but endless.
    pub fn rattles_on(&self) -> bool {
        self.rattles_on
    }

    /// The time spent in the engine, recording included.
    pub fn engine_time(&self) -> Duration {
        self.engine_time
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), Fault> {
        let before = self.world.state_hash();
        match edit.apply(&mut self.world) {
            Ok(()) if edit.may_add_energy() => {
                self.least_energy = energy(&self.world);
                self.launch_energy = self.launch_energy.max(self.least_energy);
            }
            Ok(()) => {}
            Err(error) => {
                let is_expected = matches!(
                    error,
                    Error::Overlap { .. } | Error::StaleHandle { .. } | Error::Sunk { .. }
                );
                require!(is_expected, FaultKind::Refusal, "{edit:?}: {error}");
                let is_unchanged = self.world.state_hash() == before;
                require!(is_unchanged, FaultKind::Refusal, "{edit:?} was refused but took effect");
            }
        }
        self.check_energy()
    }

    fn advance(
        &mut self,
        limit: Limit,
        watch: &mut impl FnMut(&Recording) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.walls = (self.world.walls())
            .map(|(id, wall)| (id, wall.get_layers(), Feature::all_of(wall.shape())))
            .collect();
        let first_event = self.world.event_count();
        loop {
            let spent = self.world.event_count() - first_event;
            let time = self.world.time();
            let mut tracks: Vec<Track> = (self.world.bodies())
                .filter(|body| body.state() != State::Sunk)
                .map(|body| Track {
                    id: body.id(),
                    radius: body.radius(),
                    layers: body.layers(),
                    start: body.position(),
                    travel: 0.0,
                })
                .collect();

            // Energy is checked after each event at first, and ever less often in a long pile-up.
            let stretch = limit.events(1 + spent / 200);
            self.recording.clear();
            let clock = Instant::now();
            let ending = self.world.record(stretch, &mut self.recording);
            self.engine_time += clock.elapsed();

            watch(&self.recording)?;
            let ending = ending.map_err(stopped)?;
            self.note_contacts();
            self.check_energy()?;
            for track in &mut tracks {
                track.travel = self.check_path(track, time)?;
            }
            self.check_clearances(&tracks)?;
            self.rattles_on =
                spent > PATIENCE && is_true_rattle(&self.world, self.recording.events());
            if ending != Ending::Events || self.rattles_on {
                return Ok(());
            }
        }
    }

    fn note_contacts(&mut self) {
        self.piled.extend(self.world.bodies().filter(|b| b.is_in_contact()).map(|b| b.id()));
        for event in self.recording.events() {
            if let EventKind::ContactBegin { other, .. } = event.kind {
                self.piled.insert(event.body);
                if let Obstacle::Body(other) = other {
                    self.piled.insert(other);
                }
            }
        }
    }

    fn check_energy(&mut self) -> Result<(), Fault> {
        let (now, time) = (energy(&self.world), self.world.time());
        require!(now.is_finite(), FaultKind::NotFinite, "energy is {now} at {time}");
        let gain = now - self.least_energy;
        require!(
            gain <= ENERGY_ROUNDING * self.launch_energy,
            FaultKind::EnergyGain,
            "up by {gain:.3e} to {now:.3e} at {time}, from {:.3e} at launch",
            self.launch_energy
        );
        self.least_energy = self.least_energy.min(now);
        Ok(())
    }

    /// Checks that a path runs unbroken from where the body was to where it is, and bounds how far
    /// it goes.
    fn check_path(&self, track: &Track, mut time: f64) -> Result<f64, Fault> {
        let id = track.id;
        let body = self.world.body(id).map_err(stopped)?;
        let (mut place, mut travel) = (track.start, 0.0);
        let mut speed = body.velocity().length();
        let joins = |place: Vec2, next: Vec2, time: f64, speed: f64| {
            let jump = place.distance(next);
            require!(jump.is_finite(), FaultKind::NotFinite, "{id} is at {next:?} at {time}");
            // Reported times are rounded to one f64, which moves a body by this much.
            let slack = 4.0 * f64::EPSILON * time * speed;
            let radii = (jump - slack) / track.radius;
            require!(radii <= RESOLUTION, FaultKind::Jump, "{id}, by {radii:.3e} radii at {time}");
            Ok(())
        };
        for piece in self.recording.path(id) {
            let is_in_order = piece.start == time && piece.end >= time;
            require!(is_in_order, FaultKind::Jump, "{id} has {piece:?} after {time}");
            speed = speed.max(piece.velocity.length());
            joins(place, piece.position, time, speed)?;
            let duration = piece.end - piece.start;
            travel += duration * (piece.velocity.length() + duration * piece.acceleration.length());
            (place, time) = (piece.position_at(piece.end), piece.end);
        }
        joins(place, body.position(), time, speed)?;
        Ok(travel)
    }

    fn check_clearances(&self, tracks: &[Track]) -> Result<(), Fault> {
        for (index, track) in tracks.iter().enumerate().filter(|(_, track)| track.travel > 0.0) {
            self.check_walls(track)?;
            for (other_index, other) in tracks.iter().enumerate() {
                let reach = track.radius + track.travel + other.radius + other.travel;
                if (other_index > index || other.travel == 0.0)
                    && (track.start - other.start).length_squared() < reach * reach
                    && collide(track.layers, other.layers)
                {
                    self.check_pair(track, other)?;
                }
            }
        }
        Ok(())
    }

    fn allowance(&self, bodies: &[BodyId]) -> f64 {
        let is_piled = bodies.iter().any(|body| self.piled.contains(body));
        if self.may_pile && is_piled { PILE_OVERLAP } else { OVERLAP }
    }

    fn check_walls(&self, track: &Track) -> Result<(), Fault> {
        let Track { id, radius, .. } = *track;
        let least = radius * (1.0 - self.allowance(&[id]));
        let walls = self.walls.iter().filter(|wall| collide(track.layers, wall.1));
        for (wall, part) in walls.flat_map(|wall| wall.2.iter().map(|part| (wall.0, part))) {
            if part.distance_to(track.start) > radius + track.travel {
                continue;
            }
            for piece in self.recording.path(id) {
                let path = Parabola::of(piece, piece.start, piece.end);
                if let Some((t, distance)) = path.comes_within(least, part, RESOLUTION * radius) {
                    let (depth, time) = (1.0 - distance / radius, piece.start + t);
                    let kind = if depth > 0.5 { FaultKind::Escape } else { FaultKind::Overlap };
                    let detail = format!("{id} is {depth:.3e} radii into {wall} near {time}");
                    return Err(Fault { kind, detail });
                }
            }
        }
        Ok(())
    }

    fn check_pair(&self, a: &Track, b: &Track) -> Result<(), Fault> {
        let (reach, smaller) = (a.radius + b.radius, a.radius.min(b.radius));
        let least = reach - smaller * self.allowance(&[a.id, b.id]);
        let centre = Feature::Point(Vec2::ZERO);
        let mut paths: [&[Piece]; 2] = [self.recording.path(a.id), self.recording.path(b.id)];
        while let [[p, ..], [q, ..]] = paths {
            let (start, end) = (p.start.max(q.start), p.end.min(q.end));
            let path = Parabola::of(p, start, end).seen_from(Parabola::of(q, start, end));
            if let Some((t, distance)) = path.comes_within(least, &centre, RESOLUTION * smaller) {
                let (depth, time) = ((reach - distance) / smaller, start + t);
                let detail = format!("{} is {depth:.3e} radii into {} near {time}", a.id, b.id);
                return Err(Fault { kind: FaultKind::Overlap, detail });
            }
            let ended = usize::from(q.end < p.end);
            paths[ended] = &paths[ended][1..];
        }
        Ok(())
    }
}

fn collide(a: Layers, b: Layers) -> bool {
    a.member_of() & b.collides_with() != 0 && b.member_of() & a.collides_with() != 0
}

fn stopped(error: Error) -> Fault {
    let is_budget = matches!(error, Error::BudgetSpent { .. });
    let kind = if is_budget { FaultKind::Budget } else { FaultKind::Refusal };
    Fault { kind, detail: error.to_string() }
}
