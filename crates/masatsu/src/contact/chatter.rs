//! Telling a collapse or a jam from a busy but ordinary shot.
//!
//! A body's *chatter* measures the run of impacts that it is in. Each impact adds to it, the more
//! the deader it is, and the travel since the last takes away. When both sides of an impact have
//! too much, they become an island. Its *jostling* is the same with far more play, and
//! counts only in a crowd. Steering a body resets its chatter, but not that.

use super::detector::Detector;
use crate::math::tolerance::{
    CASCADE_INTERVAL, CLOSED, CROWD, DEAD_CHATTER, JOSTLE_PLAY, JOSTLED, LEAST_JOSTLE,
    MOST_CHATTER, PILE, RATTLING, SLIDING,
};
use crate::math::{larger, smaller};
use crate::model::{Hit, ImpactBody};
use crate::pair::Pair;
use crate::sqrt::sqrt;
use crate::vec2::Vec2;

/// Why impacts give way to an island.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rattle {
    /// A collapse or a jam.
    Collapse,
    /// Bodies jostle in a crowd, which becomes a pile.
    Crowd,
}

/// What an impact adds to chatter for the speed that it takes away.
#[inline]
fn loss(restitution: f64) -> f64 {
    DEAD_CHATTER * (1.0 - restitution)
}

/// What a `hit` adds to chatter, after this `travel`.
#[inline]
fn weight(hit: &Hit, travel: f64) -> f64 {
    // An island has no grip, so a rattle with grip is followed for as long as an elastic one.
    (if hit.grip > 0.0 { 0.0 } else { loss(hit.restitution) }) + 1.0 - travel / CLOSED
}

impl Detector<'_> {
    /// In radii: how far a pair has closed since either side's last event.
    #[inline]
    pub fn travel(&self, pair: Pair, hit: &Hit) -> f64 {
        let mine = self.bodies.piece(pair.body);
        let theirs = pair.other_body().map_or(mine, |other| self.bodies.piece(other));
        let since = smaller(self.now.since(mine.start), self.now.since(theirs.start));
        hit.closing.abs() * since / smaller(mine.radius, theirs.radius)
    }

    /// Whether to look round for more impacts with no travel. That is wasted in a crowd, so it is
    /// done only as a run begins, and then at intervals.
    #[inline]
    pub fn begins_cascade(&self, pair: Pair, hit: &Hit, travel: f64) -> bool {
        travel < CLOSED && {
            let chatters = pair.bodies().map(|body| self.bodies.record(body).chatter);
            let before = chatters.fold(f64::INFINITY, smaller);
            let stage = |chatter: f64| chatter as u32 / CASCADE_INTERVAL;
            before <= 1.0 || stage(before) < stage(before + weight(hit, travel))
        }
    }

    /// Counts an impact that is about to happen, and says whether it is one too many.
    #[inline]
    pub fn rattles(
        &mut self,
        pair: Pair,
        hit: &Hit,
        sides: [&ImpactBody; 2],
        travel: f64,
    ) -> Option<Rattle> {
        let Hit { closing, restitution, .. } = *hit;
        let bodies = [pair.body, pair.other_body().unwrap_or(pair.body)];
        let [first, second] = bodies.map(|body| self.bodies.record(body));
        let weight = weight(hit, travel);
        let first_is_plain = first.footing.is_plain;
        let before = [first.chatter, second.chatter];
        for (body, chatter) in bodies.into_iter().zip(before) {
            // Any at all says that the body has bounced, so that its small hops are real.
            self.bodies
                .set_chatter(body, smaller(larger(chatter + weight, restitution), MOST_CHATTER));
        }
        let least = smaller(before[0], before[1]);
        if least + weight >= RATTLING && self.is_collapse(pair, closing, least, least + weight) {
            return Some(Rattle::Collapse);
        }
        let weight = 1.0 - restitution + LEAST_JOSTLE - travel / JOSTLE_PLAY;
        (self.may_be_crowded(first_is_plain)
            && self.jostles(bodies, weight)
            && self.is_crowd(pair, hit, [sides[0].state.velocity, sides[1].state.velocity]))
        .then_some(Rattle::Crowd)
    }

    /// Looking round is dear, so it spends their jostling. A straight row is no crowd.
    #[cold]
    fn is_crowd(&mut self, pair: Pair, hit: &Hit, [first, second]: [Vec2; 2]) -> bool {
        pair.bodies().for_each(|body| self.bodies.set_jostling(body, 0.0));
        let slides = hit.normal.perp_dot(first - second).abs()
            > SLIDING * larger(first.magnitude(), second.magnitude());
        slides && self.is_in_crowd(pair.body)
    }

    /// A heavy, elastic body that pins light ones turns back after about π√(M/m) impacts, and all
    /// are real. So a rattle that loses nothing is a jam only once it has gone on for longer.
    #[cold]
    fn is_collapse(&self, pair: Pair, closing: f64, before: f64, chatter: f64) -> bool {
        let is_lossy =
            |pair: Pair| loss(pair.restitution(self.bodies, self.scenery, closing)) >= 1.0;
        // Looking round costs as much as an impact for each body, so it is seldom done.
        if is_lossy(pair) || libm::floor(before / RATTLING) == libm::floor(chatter / RATTLING) {
            return is_lossy(pair) || chatter >= MOST_CHATTER;
        }
        let touching = self.touching(pair);
        let masses = touching.members.iter().map(|member| member.mass);
        let ratio = masses.clone().fold(0.0, larger) / masses.fold(f64::INFINITY, smaller);
        chatter >= RATTLING * sqrt(ratio) || touching.contacts.iter().any(|it| is_lossy(it.pair))
    }

    /// Counts an impact, and says whether it is between two bodies that are both jostled.
    #[inline(never)]
    fn jostles(&mut self, [first, second]: [u32; 2], weight: f64) -> bool {
        for body in [first, second] {
            let jostling = self.bodies.record(body).jostling + weight;
            self.bodies.set_jostling(body, smaller(larger(jostling, 0.0), 2.0 * JOSTLED));
        }
        first != second && self.is_jostled(first) && self.is_jostled(second)
    }

    /// Whether the world has bodies enough for a crowd, round one whose footing `is_plain` or not.
    #[inline]
    pub(super) fn may_be_crowded(&self, is_plain: bool) -> bool {
        self.bodies.slots() >= if is_plain { CROWD } else { PILE }
    }

    pub(super) fn is_jostled(&self, body: u32) -> bool {
        self.bodies.record(body).jostling >= JOSTLED
    }
}
