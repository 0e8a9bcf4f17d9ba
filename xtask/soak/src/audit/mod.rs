//! Plays a trial and checks every moment of it.

mod carriage;
mod clearance;
mod contacts;
mod dribble;
mod gates;
mod ledger;
mod rattle;
mod rest;
mod squeeze;
mod thrust;
mod walls;

pub use ledger::energy;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use masatsu::{
    BodyId, BodyView, Ending, Error, EventKind, Layers, Limit, Obstacle, Piece, Recording, State,
    Vec2, WallId, World,
};

use crate::fault::{Fault, FaultKind, require, stopped};
use crate::{Edit, Trial};
use clearance::{Curve, Feature, Parabola};
use contacts::Contacts;
use dribble::Dribble;
use ledger::Ledger;
use rattle::is_true_rattle;
use squeeze::{Disc, check_crush};
use thrust::Thrust;
use walls::Walls;

/// The deepest overlap allowed, in the smaller radius.
const OVERLAP: f64 = 2e-6;
/// The same, for bodies of a hostile scene that have been in lasting contact.
const PILE_OVERLAP: f64 = 1e-3;
/// The finest distance that the audit tells apart, in radii. A longer jump is a fault.
const RESOLUTION: f64 = 1e-8;
/// The widest gap across which things at rest count as touching, in the larger radius.
const TOUCH: f64 = 1e-2;
/// The events after which a true rattle is followed no further.
const PATIENCE: u64 = 2_000_000;
/// The longest after rest that the moving walls are followed, to see that they reach nobody.
const VIGIL: f64 = 20.0;

/// A trial being played under watch.
pub struct Audit {
    world: World,
    recording: Recording,
    walls: Walls,
    piled: HashSet<BodyId>,
    may_pile: bool,
    rattles_on: bool,
    ledger: Ledger,
    contacts: Contacts,
    dribble: Dribble,
    crushes: u64,
    engine_time: Duration,
}

/// One body's part in a stretch of the run.
struct Track {
    id: BodyId,
    radius: f64,
    layers: Layers,
    start: Vec2,
    velocity: Vec2,
    /// The farthest that it gets from `start`.
    travel: f64,
}

impl Track {
    fn of(body: BodyView) -> Self {
        Self {
            id: body.id(),
            radius: body.radius(),
            layers: body.layers(),
            start: body.position(),
            velocity: body.velocity(),
            travel: 0.0,
        }
    }
}

impl Audit {
    /// Ready to play a trial from its start.
    pub fn new(trial: &Trial) -> Self {
        let mut walls = Walls::default();
        walls.read(&trial.world);
        Self {
            world: trial.world.clone(),
            recording: Recording::new(),
            walls,
            piled: HashSet::new(),
            may_pile: trial.may_pile,
            rattles_on: false,
            ledger: Ledger::new(&trial.world),
            contacts: Contacts::default(),
            dribble: Dribble::default(),
            crushes: 0,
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
            self.contacts.note(self.world.step_to(*time).map_err(stopped)?)?;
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

    /// Whether it was called off, clean so far, in an elastic rattle or a bounce on a bumper that is
    /// truly all but endless.
    pub fn rattles_on(&self) -> bool {
        self.rattles_on
    }

    /// How many times a moving wall crushed a body.
    pub fn crushes(&self) -> u64 {
        self.crushes
    }

    /// The time spent in the engine, recording included.
    pub fn engine_time(&self) -> Duration {
        self.engine_time
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), Fault> {
        let before = self.world.state_hash();
        match edit.apply(&mut self.world) {
            Ok(()) => self.ledger.note_edit(&self.world, edit.may_add_energy()),
            Err(error) => {
                let is_expected = matches!(
                    error,
                    Error::Overlap { .. }
                        | Error::StaleHandle { .. }
                        | Error::Sunk { .. }
                        | Error::NoRoom { .. }
                );
                require!(is_expected, FaultKind::Refusal, "{edit:?}: {error}");
                let is_unchanged = self.world.state_hash() == before;
                require!(is_unchanged, FaultKind::Refusal, "{edit:?} was refused but took effect");
            }
        }
        self.walls.read(&self.world);
        self.walls.check_poses(&self.world)?;
        self.ledger.check(&self.world)
    }

    fn advance(
        &mut self,
        limit: Limit,
        watch: &mut impl FnMut(&Recording) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let first_event = self.world.event_count();
        loop {
            let spent = self.world.event_count() - first_event;
            let time = self.world.time();
            let mut tracks = self.tracks();

            // Energy is checked after each event at first, and ever less often in a long pile-up.
            let events = 1 + spent / 200;
            let pushed: Vec<BodyId> =
                self.world.bodies().filter(|b| b.is_in_contact()).map(|b| b.id()).collect();
            self.recording.clear();
            let clock = Instant::now();
            let ending = self.world.record(limit.events(events), &mut self.recording);
            self.engine_time += clock.elapsed();

            watch(&self.recording)?;
            let ending = ending.map_err(stopped)?;
            self.note_contacts();
            self.contacts.note(self.recording.events())?;
            // In a longer stretch, a body may join an island and leave it unseen.
            let is_alone = |body| events == 1 && !pushed.contains(&body);
            self.ledger.add_work(&self.world, &self.recording, is_alone);
            if self.walls.any_moves() {
                self.walls.check_poses(&self.world)?;
                self.add_thrust(&tracks, time, events == 1 && pushed.is_empty());
            }
            self.ledger.check(&self.world)?;
            for track in &mut tracks {
                track.travel = self.check_path(track, time)?;
            }
            self.check_crushes(&tracks)?;
            self.check_walls(&tracks)?;
            self.check_pairs(&tracks)?;
            self.dribble.note(&self.world, self.recording.events());
            self.rattles_on = self.dribble.is_endless()
                || (spent > PATIENCE && is_true_rattle(&self.world, self.recording.events()));
            if ending == Ending::Rest {
                return self.check_rest();
            } else if ending != Ending::Events || self.rattles_on {
                return Ok(());
            }
        }
    }

    fn tracks(&self) -> Vec<Track> {
        self.world.bodies().filter(|body| body.state() != State::Sunk).map(Track::of).collect()
    }

    /// `began_free` says that the stretch was one event, before which there was no lasting contact.
    fn add_thrust(&mut self, tracks: &[Track], start: f64, began_free: bool) {
        let Self { world, recording: stretch, walls, ledger, .. } = &*self;
        let is_push =
            |kind| matches!(kind, EventKind::ContactBegin { .. } | EventKind::ContactEnd { .. });
        let stayed_free = began_free
            && !world.bodies().any(|body| body.is_in_contact())
            && !stretch.events().iter().any(|event| is_push(event.kind));
        let is_free = stayed_free || self.piled.is_empty();
        let thrust = Thrust { world, stretch, tracks, walls, ledger };
        let work = if is_free { thrust.work_of_impacts() } else { thrust.virtual_work(start) };
        self.ledger.add_thrust(work + thrust.work_of_crushes(), !is_free);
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

    fn check_rest(&self) -> Result<(), Fault> {
        let (world, is_driven) = (&self.world, self.ledger.is_driven());
        self.contacts.check_at_rest(world, is_driven, |body, other| self.touches(body, other))?;
        rest::check_that_it_lasts(world, self.walls.passages())?;
        if self.walls.any_moves() {
            self.check_that_no_wall_comes()?;
        }
        let in_play = world.bodies().filter(|body| body.state() != State::Sunk);
        for body in in_play.clone().filter(|_| is_driven) {
            let others = in_play.clone().map(|it| it.id()).filter(|&other| other != body.id());
            let walls = self.walls.all().iter().map(|wall| Obstacle::Wall(wall.id));
            if !others.map(Obstacle::Body).chain(walls).any(|other| self.touches(body.id(), other))
            {
                rest::check_that_friction_holds(world, body)?;
            }
        }
        Ok(())
    }

    fn check_that_no_wall_comes(&self) -> Result<(), Fault> {
        let (mut walls, time) = (self.walls.clone(), self.world.time());
        // A wall may spend one round in passing over a body.
        let rounds = walls.all().iter().map(|wall| 2.0 * wall.carriage.period());
        let end = time + rounds.fold(0.0, f64::max).min(VIGIL);
        for track in self.tracks() {
            let path = [Parabola::still(track.start, time, end)].into_iter();
            walls.check(&track, path, &[], self.allowance(&[track.id])).map_err(|fault| Fault {
                kind: FaultKind::Restless,
                detail: format!("at rest at {time}, and then {}", fault.detail),
            })?;
        }
        Ok(())
    }

    fn touches(&self, body: BodyId, other: Obstacle) -> bool {
        let Ok(body) = self.world.body(body) else { return false };
        let (place, radius) = (body.position(), body.radius());
        match other {
            Obstacle::Body(other) => self.world.body(other).is_ok_and(|other| {
                let gap = other.position().distance(place) - radius - other.radius();
                gap <= TOUCH * radius.max(other.radius())
            }),
            Obstacle::Wall(wall) => self.walls.get(wall).is_some_and(|wall| {
                let is_near = |foot: Vec2| foot.distance(place) <= radius * (1.0 + TOUCH);
                wall.meets(body.layers()) && wall.feet(place, self.world.time()).any(is_near)
            }),
            _ => false,
        }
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

    fn check_pairs(&self, tracks: &[Track]) -> Result<(), Fault> {
        for (index, track) in tracks.iter().enumerate().filter(|(_, track)| track.travel > 0.0) {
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

    fn check_crushes(&mut self, tracks: &[Track]) -> Result<(), Fault> {
        for event in self.recording.events() {
            if let EventKind::Crush { wall, .. } = event.kind {
                self.crushes += 1;
                let discs = discs_at(event.time, tracks, &self.recording);
                check_crush((event.body, wall), event.time, &discs, &self.walls)?;
            }
        }
        Ok(())
    }

    fn check_walls(&mut self, tracks: &[Track]) -> Result<(), Fault> {
        for track in tracks {
            let own = self.recording.events().iter().filter(|event| event.body == track.id);
            let crushes: Vec<(WallId, f64)> = own
                .filter_map(|event| match event.kind {
                    EventKind::Crush { wall, .. } => Some((wall, event.time)),
                    _ => None,
                })
                .collect();
            let path = self.recording.path(track.id).iter().map(Parabola::of);
            self.walls.check(track, path, &crushes, self.allowance(&[track.id]))?;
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
            let [own, others] = [p, q].map(|piece| Parabola::of(piece).between(start, end));
            let path = own.seen_from(others);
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

/// The bodies that are in play at a moment of a stretch.
fn discs_at(time: f64, tracks: &[Track], stretch: &Recording) -> Vec<Disc> {
    let discs = tracks.iter().filter_map(|&Track { id, radius, layers, .. }| {
        Some(Disc { id, place: stretch.position_at(id, time)?, radius, layers })
    });
    discs.collect()
}

fn collide(a: Layers, b: Layers) -> bool {
    a.member_of() & b.collides_with() != 0 && b.member_of() & a.collides_with() != 0
}
