//! Resolving an impact, or several that tie.

use alloc::vec::Vec;

use super::{Workspace, World};
use crate::contact::Rattle;
use crate::journal::EventKind;
use crate::math::Parabola;
use crate::math::tolerance::HEAD_ON;
use crate::model::{BodyState, Hit, ImpactBody, Truth};
use crate::pair::Pair;
use crate::solver::TiedHit;
use crate::vec2::Vec2;

impl World {
    /// `holder` is the body whose agenda it was on.
    pub(super) fn impact(&mut self, pair: Pair, holder: u32) {
        let (hit, [mut first, mut second]) = self.hit(pair);
        let travel = self.detector().travel(pair, &hit);
        if (self.detector().begins_cascade(pair, &hit, travel) && self.cascade(pair.body))
            || (self.schedule.may_tie(holder, pair, &self.bodies, &self.broad_phase)
                && self.impact_with_ties(pair))
        {
            return;
        }
        if let Some(rattle) = self.detector().rattles(pair, &hit, [&first, &second], travel) {
            return self.collapse(pair, rattle);
        }
        if hit.closing > 0.0 {
            let impulse = hit.collide(&mut first, &mut second);
            self.count_impact(pair, &hit, impulse);
        }
        self.start_piece(&self.bodies.restarted(pair.body, &first.state));
        if let Some(other) = pair.other_body() {
            self.start_piece(&self.bodies.restarted(other, &second.state));
            self.look_ahead(other);
        }
        self.look_ahead(pair.body);
    }

    /// Resolves `first` and all that tie with it, if any do. Says whether they did.
    #[inline(never)]
    fn impact_with_ties(&mut self, first: Pair) -> bool {
        let mut work = self.workspace.take().unwrap_or_default();
        self.find_tied_impacts(first, &mut work.pairs);
        if work.pairs.len() > 1 {
            self.keep_distinct_hits(&mut work.pairs);
        }
        let is_tie = work.pairs.len() > 1;
        let collides = is_tie && !(self.scenery.has_moving_walls() && self.crush_at(&work.pairs));
        let rattling = if collides { self.collide_together(&mut work) } else { None };
        *self.workspace = Some(work);
        if let Some((pair, rattle)) = rattling {
            self.collapse(pair, rattle);
        }
        is_tie
    }

    /// Drops pairs that do not close, and a second wall at the place of a first, as at a corner.
    fn keep_distinct_hits(&self, pairs: &mut Vec<Pair>) {
        let mut kept = 0;
        for at in 0..pairs.len() {
            let (pair, (hit, _)) = (pairs[at], self.hit(pairs[at]));
            let is_same = |other: &Pair| {
                other.other_body().or(pair.other_body()).is_none()
                    && (self.hit(*other).0.normal - hit.normal).magnitude() <= HEAD_ON
            };
            let mut earlier =
                pairs[..kept].iter().rev().take_while(|other| other.body == pair.body);
            if hit.closing > 0.0 && !earlier.any(is_same) {
                pairs[kept] = pair;
                kept += 1;
            }
        }
        pairs.truncate(kept);
    }

    /// Resolves the impacts of `work.pairs`, unless one of them rattles. It returns that one.
    fn collide_together(&mut self, work: &mut Workspace) -> Option<(Pair, Rattle)> {
        let Workspace { pairs, tie, changes, .. } = work;
        let mut bodies: Vec<u32> = pairs.iter().flat_map(|pair| pair.bodies()).collect();
        crate::sort::ascending(&mut bodies);
        bodies.dedup();
        let place = |body: u32| bodies.partition_point(|&other| other < body);
        tie.bodies.clear();
        tie.bodies.extend(bodies.iter().map(|&body| self.impact_body(body)));
        tie.hits.clear();
        let mut rattling = None;
        for &pair in pairs.iter() {
            let (hit, landed) = self.hit(pair);
            let sides = [place(pair.body), pair.other_body().map_or(bodies.len(), place)];
            for (body, landed) in pair.bodies().zip(landed).filter(|it| self.is_drawn(it.0)) {
                tie.bodies[place(body)].state.velocity +=
                    landed.state.velocity - self.state(body).velocity;
            }
            let wall = pair.wall().map(|_| landed[1]).unwrap_or_default();
            tie.hits.push(TiedHit { hit, sides, wall, impulse: 0.0 });
            let travel = self.detector().travel(pair, &hit);
            if let Some(rattle) = self.detector().rattles(pair, &hit, landed.each_ref(), travel) {
                rattling = Some((pair, rattle));
            }
        }
        if rattling.is_none() {
            tie.solve();
            for (&pair, tied) in pairs.iter().zip(&tie.hits).filter(|it| it.1.impulse > 0.0) {
                self.count_impact(pair, &tied.hit, tied.impulse);
            }
            let solved = bodies.iter().zip(&tie.bodies);
            changes.clear();
            changes.extend(solved.map(|(&body, it)| self.bodies.restarted(body, &it.state)));
            self.commit(changes);
        }
        rattling
    }

    #[cold]
    pub(super) fn collapse(&mut self, pair: Pair, rattle: Rattle) {
        self.replan(|detector, round| detector.begin_contact(pair, Some(rattle), round));
    }

    #[inline(always)]
    pub(crate) fn impact_body(&self, body: u32) -> ImpactBody {
        ImpactBody::new(self.state(body), &self.bodies.record(body).properties)
    }

    /// How a pair that touches meets, and its two sides.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn hit(&self, pair: Pair) -> (Hit, [ImpactBody; 2]) {
        let on_curve =
            self.is_drawn(pair.body) || pair.other_body().is_some_and(|it| self.is_drawn(it));
        let mut first = self.impact_body(pair.body);
        let (mut second, normal) = match pair.other_body() {
            Some(other) => {
                let second = self.impact_body(other);
                let normal = (first.state.position - second.state.position).normalize_or_zero();
                (second, normal)
            }
            None if pair.travel(&self.scenery).is_some() => self.moving_side(pair),
            None => {
                let element = self.scenery.element(pair.other, pair.part);
                let normal = element.nearest(first.state.position).normal;
                (ImpactBody::default(), normal)
            }
        };
        if on_curve {
            [first.state, second.state] = self.landed(pair, [&first, &second], normal);
        }
        (self.meeting(pair, [&first, &second], normal), [first, second])
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn meeting(
        &self,
        pair: Pair,
        [first, second]: [&ImpactBody; 2],
        normal: Vec2,
    ) -> Hit {
        let (bodies, scenery) = (&self.bodies, &*self.scenery);
        let hit = Hit::new(first, second, normal, pair.tilt(bodies, scenery));
        let restitution = pair.restitution(bodies, scenery, hit.closing);
        let grip = pair.grip(bodies, scenery, || hit.slip(first, second).length());
        Hit { restitution, grip, kick: pair.kick(scenery), ..hit }
    }

    #[inline(never)]
    fn moving_side(&self, pair: Pair) -> (ImpactBody, Vec2) {
        let (piece, now) = (self.bodies.piece(pair.body), self.clock.now);
        let center = piece.position(now);
        let normal = self.scenery.element_at(pair.other, pair.part, now).nearest(center).normal;
        let frame = self.scenery.frame(pair.other, now).unwrap_or_default();
        (ImpactBody::wall(frame.velocity_at(center - normal * piece.radius)), normal)
    }

    #[inline(never)]
    fn landed(&self, pair: Pair, sides: [&ImpactBody; 2], normal: Vec2) -> [BodyState; 2] {
        let theirs = match pair.other_body() {
            Some(other) => self.truth(other),
            None => {
                // A wall that turns gains on the body as if it had this acceleration.
                let BodyState { position, velocity, .. } = sides[0].state;
                let frame = self.scenery.frame(pair.other, self.clock.now).unwrap_or_default();
                let seen = frame.view(&Parabola { velocity, ..Parabola::still(position) });
                Truth::exact(sides[1].state, -seen.acceleration)
            }
        };
        Truth::landed([self.truth(pair.body), theirs], sides.map(|it| it.inverse_mass), normal)
    }

    #[inline(always)]
    pub(super) fn count_impact(&mut self, pair: Pair, hit: &Hit, impulse: f64) {
        self.clock.impacts += 1;
        if self.journal.keeps_events() {
            let (piece, normal) = (self.bodies.piece(pair.body), hit.normal);
            let point = piece.position(self.clock.now) - normal * piece.radius;
            let other = pair.obstacle(&self.bodies, &self.scenery);
            self.report(pair.body, EventKind::Impact { other, impulse, point, normal });
        }
    }
}
