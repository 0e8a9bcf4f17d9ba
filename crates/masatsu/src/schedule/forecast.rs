//! Finding one body's next event.
//!
//! An event's time depends only on the pieces involved: never on the present, the grid or what
//! else was tried first.

use alloc::vec::Vec;

use super::approach::Approach;
use super::encounter::{wall_touch, zone_crossing};
use super::moving_wall;
use super::pending::{Agenda, Due, Pending};
use super::ties::window;
use crate::bodies::{Bodies, BodyPiece};
use crate::broad_phase::{BroadPhase, Sweep};
use crate::collide::{Seeker, Sighting, Strip, Touch};
use crate::math::{Bounds, Instant, Parabola, larger, smaller};
use crate::model::PieceEnd;
use crate::pair::Pair;
use crate::scenery::{Feature, Scenery};
use crate::vec2::Vec2;

/// What a forecast reads. It leaves the body's sweep in the broad phase.
pub(crate) struct Forecaster<'a, H> {
    pub bodies: &'a Bodies,
    pub scenery: &'a Scenery,
    pub broad_phase: &'a mut BroadPhase,
    /// Whether an island keeps a pair apart, so that no touch is forecast for it.
    pub is_held: H,
}

#[derive(Debug, Default)]
pub(super) struct Buffers {
    pub near: Vec<u32>,
    pub cuts: Vec<f64>,
    /// The bodies of a tie, and by slot whether each is among them.
    pub joined: Vec<u32>,
    pub is_joined: Vec<bool>,
}

/// The soonest event found so far for a body, and where the body can be until then.
struct Forecast {
    start: Instant,
    /// From `start`.
    path: Parabola,
    /// The body's radius, and room for rounding.
    reach: f64,
    agenda: Agenda,
    area: Bounds,
    sweep: Sweep,
    /// Of all the touches found, the two earliest times with which one could tie.
    earliest: [f64; 2],
}

impl Forecast {
    #[inline(always)]
    fn new(start: Instant, path: Parabola, reach: f64, agenda: Agenda) -> Self {
        let area = path.bounds(horizon(agenda.time(), start)).grown(reach);
        let sweep = Sweep::new(&area, agenda.rounded_time());
        Self { start, path, reach, agenda, area, sweep, earliest: [f64::INFINITY; 2] }
    }

    /// Puts an event on the agenda if it is the soonest, and shrinks the area and the sweep to it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn offer(&mut self, body: u32, time: Instant, due: Due) {
        if self.agenda.pending.keep_sooner(body, time, due) {
            *self = Self {
                earliest: self.earliest,
                ..Self::new(self.start, self.path, self.reach, self.agenda)
            };
        }
    }

    #[inline(always)]
    fn note_touch(&mut self, early: f64) {
        let [first, second] = self.earliest;
        self.earliest = [smaller(first, early), smaller(second, larger(first, early))];
    }
}

/// The earliest time, rounded down, with which a touch at `time` could tie.
#[inline(always)]
fn early(mine: &BodyPiece, theirs: Option<&BodyPiece>, time: Instant) -> f64 {
    time.0 * (1.0 - 4.0 * f64::EPSILON) - window(mine, theirs, time)
}

/// How long after `start` an event could still come before `soonest`, with room for rounding.
#[inline]
fn horizon(soonest: Instant, start: Instant) -> f64 {
    soonest.since(start) * (1.0 + 1e-12)
}

impl<H: Fn(Pair) -> bool> Forecaster<'_, H> {
    /// The body's first event from `time` until it leaves its cell.
    ///
    /// It is forecast again by then at the latest, so its sweep need reach no further. Of two
    /// bodies that will meet, the one forecast later finds the other's sweep in its own.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn forecast(
        &mut self,
        body: u32,
        time: Instant,
        seeks_bodies: bool,
        buffers: &mut Buffers,
    ) -> Agenda {
        let mut forecast = self.piece_alone(body, time);
        if self.bodies.piece(body).duration > 0.0 {
            if seeks_bodies {
                self.try_bodies(body, &mut forecast, &mut buffers.near);
            }
            if self.scenery.may_meet(&forecast.area) || !self.bodies.zones(body).is_empty() {
                self.try_scenery(body, &mut forecast, &mut buffers.cuts);
            }
            if self.scenery.has_moving_walls() || !self.bodies.passings().is_empty() {
                self.try_moving_walls(body, &mut forecast);
            }
        }
        self.broad_phase.set_sweep(body, forecast.sweep);
        let Agenda { pending: Pending { time, due, .. }, crossing } = forecast.agenda;
        Agenda { pending: Pending { time, due, may_tie: forecast.earliest[1] <= time.0 }, crossing }
    }

    #[inline(always)]
    fn piece_alone(&self, body: u32, time: Instant) -> Forecast {
        let piece = self.bodies.piece(body);
        let path = piece.path_from(time);
        let crossing = match piece.duration > 0.0 {
            true => self.broad_phase.next_crossing(body, time, &path),
            false => Instant::NEVER,
        };
        let pending = Pending { time: piece.end(), due: Due::PieceEnd, may_tie: false };
        let reach = 1.0001 * piece.radius
            + 1e-14 * (path.position.magnitude() + piece.path.position.magnitude());
        let reach = if self.broad_phase.tries_everything() { f64::INFINITY } else { reach };
        Forecast::new(time, path, reach, Agenda { pending, crossing })
    }

    #[inline(always)]
    fn try_bodies(&mut self, body: u32, forecast: &mut Forecast, near: &mut Vec<u32>) {
        // Its own sweep is about to be replaced, and this keeps it from meeting itself.
        self.broad_phase.set_sweep(body, Sweep::NOWHERE);
        let mine = self.bodies.piece(body);
        let mut probe = forecast.sweep.bounds.probe();
        self.broad_phase.visit_swept(body, forecast.area, near, |other| {
            // A touch that was just found may have put this one out of reach.
            let sweep = self.broad_phase.sweep(other);
            if !sweep.bounds.meets(&probe) {
                return;
            }
            let theirs = self.bodies.piece(other);
            let Some(approach) = Approach::new(mine, theirs) else { return };
            let held = !mine.is_free()
                && mine.island == theirs.island
                && (self.is_held)(Pair::of_bodies(body, other));
            // Anything after the other's own next event is for it to find then.
            let latest = smaller(forecast.sweep.until, sweep.until);
            if mine.layers.meets(theirs.layers)
                && !held
                && let Some((time, presses)) =
                    approach.touch(latest, || self.are_bouncing(body, other))
                && let early = early(mine, Some(theirs), time)
                && early <= latest
            {
                forecast.note_touch(early);
                forecast.offer(
                    body,
                    time,
                    Due::TouchBody { other, version: theirs.version, presses },
                );
                probe = forecast.sweep.bounds.probe();
            }
        });
    }

    pub(super) fn are_bouncing(&self, body: u32, other: u32) -> bool {
        [body, other].iter().all(|&body| self.bodies.record(body).chatter > 0.0)
    }

    fn try_scenery(&self, body: u32, forecast: &mut Forecast, cuts: &mut Vec<f64>) {
        // A body that was moved by hand has yet to leave its zones, however far off they are.
        for &zone in self.bodies.zones(body) {
            if !self.scenery.region(zone).surely_holds(&forecast.area) {
                self.try_feature(body, Feature::Zone(zone), forecast, cuts);
            }
        }
        self.scenery.search(&mut ScenerySearch { forecaster: self, body, forecast, cuts });
    }

    /// The forecast's area culls nothing here, since where a search gives up must not depend on it.
    #[inline(never)]
    fn try_moving_walls(&self, body: u32, forecast: &mut Forecast) {
        let (bodies, scenery, piece) = (self.bodies, self.scenery, self.bodies.piece(body));
        for passing in bodies.passings().over(body) {
            let (elapsed, due) = match moving_wall::clearance(bodies, scenery, passing) {
                Some(Sighting::Found(time)) => (time, Due::Clear { wall: passing.wall }),
                Some(Sighting::NothingUntil(time, work)) => (time, Due::LookAgain { work }),
                None => continue,
            };
            forecast.offer(body, piece.start.after(elapsed), due);
        }
        for (wall, travel) in scenery.moving_walls() {
            if bodies.passings().passes(body, wall) {
                continue;
            }
            for part in moving_wall::parts_in_reach(piece, &scenery.walls()[wall], travel) {
                if !piece.is_free() && (self.is_held)(Pair::of_wall(body, wall, part)) {
                    if bodies.record(body).end == PieceEnd::Replan {
                        forecast.offer(body, travel.leg(piece.start).end, Due::Reversal { wall });
                    }
                    continue;
                }
                let horizon = horizon(forecast.agenda.time(), piece.start);
                let sighting = moving_wall::first_touch(
                    bodies,
                    scenery,
                    body,
                    [wall, part],
                    piece.start,
                    horizon,
                );
                let (elapsed, due) = match sighting {
                    Some(Sighting::Found(Touch { time, pressed })) => {
                        forecast.note_touch(early(piece, None, piece.start.after(time)));
                        (time, Due::TouchWall { wall, part, presses: pressed })
                    }
                    Some(Sighting::NothingUntil(time, work)) => (time, Due::LookAgain { work }),
                    None => continue,
                };
                forecast.offer(body, piece.start.after(elapsed), due);
            }
        }
    }

    fn try_feature(
        &self,
        body: u32,
        feature: Feature,
        forecast: &mut Forecast,
        cuts: &mut Vec<f64>,
    ) {
        let piece = self.bodies.piece(body);
        let horizon = horizon(forecast.agenda.time(), piece.start);
        let found = match feature {
            Feature::Wall { wall, part } => {
                if !piece.is_free() && (self.is_held)(Pair::of_wall(body, wall, part)) {
                    return;
                }
                wall_touch(self.bodies, self.scenery, body, wall, part, horizon).map(|touch| {
                    forecast.note_touch(early(piece, None, piece.start.after(touch.time)));
                    (touch.time, Due::TouchWall { wall, part, presses: touch.pressed })
                })
            }
            Feature::Zone(zone) => zone_crossing(self.bodies, self.scenery, body, zone, cuts)
                .map(|time| (time, Due::CrossZone { zone })),
            Feature::Hole(hole) => {
                let miss = self.bodies.entries().miss(body, hole);
                (self.scenery.holes()[hole])
                    .capture_time(&piece.path, piece.duration, horizon, miss, cuts)
                    .map(|time| (time, Due::Sink { hole }))
            }
        };
        if let Some((elapsed, due)) = found {
            forecast.offer(body, piece.start.after(elapsed), due);
        }
    }
}

struct ScenerySearch<'a, 'b, H> {
    forecaster: &'a Forecaster<'b, H>,
    body: u32,
    forecast: &'a mut Forecast,
    cuts: &'a mut Vec<f64>,
}

impl<H: Fn(Pair) -> bool> Seeker<Feature> for ScenerySearch<'_, '_, H> {
    fn origin(&self) -> Vec2 {
        self.forecast.path.position
    }

    fn area(&self) -> &Bounds {
        &self.forecast.area
    }

    #[inline]
    fn avoids(&self, strip: &Strip) -> bool {
        let Forecast { start, path, reach, agenda, .. } = &*self.forecast;
        let duration = horizon(agenda.time(), *start);
        duration < f64::INFINITY && strip.is_clear_of(path, duration, *reach)
    }

    #[inline]
    fn found(&mut self, feature: Feature) {
        let zones = self.forecaster.bodies.zones(self.body);
        if !matches!(feature, Feature::Zone(zone) if zones.binary_search(&zone).is_ok()) {
            self.forecaster.try_feature(self.body, feature, self.forecast, self.cuts);
        }
    }
}
