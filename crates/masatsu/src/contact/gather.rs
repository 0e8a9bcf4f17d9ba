//! Finding who belongs in an island.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::detector::Detector;
use super::throng::Throng;
use crate::bodies::{BodyPiece, Record};
use crate::collide::{Element, Nearest};
use crate::math::tolerance::{
    CLOSED, CROWD, HEAD_ON, LOWEST_BOUNCE, NO_ROOM, PILE, RATTLING, SKIN, SLIDING, SMOOTH_JOINT,
    TOUCHING,
};
use crate::math::{Frame, NONE, Parabola, larger, smaller};
use crate::pair::Pair;
use crate::solver::{Contact, Member, Problem, WallSide};
use crate::sqrt::sqrt;
use crate::vec2::Vec2;

/// What an island takes in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    /// The pair that set it off, which always belongs.
    pub trigger: Option<Pair>,
    /// Whether some pair set off this round, so that no piece has ended or been changed.
    pub replans: bool,
    /// Whether a rattle set it off, and not a push.
    pub collapses: bool,
    /// Whether it was one, or a crowd is to become one.
    pub was_pile: bool,
    /// How long its pieces were, if they have run to their end. Otherwise zero.
    pub last_step: f64,
}

impl Rule {
    /// For an island that is yet to form.
    pub const NEW: Self =
        Self { trigger: None, replans: false, collapses: false, was_pile: false, last_step: 0.0 };
}

/// Which contacts are taken in. Each of the first four takes in all that the one before does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Intake {
    /// Those too slow to bounce. Real impacts are left to be impacts.
    Pressing,
    /// In a small collapse, those between bodies that rattle.
    Rattling,
    /// In a large one, all that touch, since adding them one by one would cost too much.
    Closed,
    /// In a pile, near misses too, but for a bumper's.
    Near,
    /// In the test for a crush, all that leave no room.
    Squeezed,
}

/// Where each body stands in the round of planning.
#[derive(Debug, Default)]
pub(super) struct Marks {
    /// By slot: `NONE`, `PLANNED`, or a place in the problem being gathered.
    pub places: Vec<u32>,
    pub near: Vec<u32>,
    pub throng: Throng,
}

pub(super) const PLANNED: u32 = NONE - 1;

impl Detector<'_> {
    /// Fills `problem` with everything joined to `seed` that is not yet planned, in a fixed order.
    pub(super) fn gather(&self, seed: u32, rule: Rule, problem: &mut Problem, marks: &mut Marks) {
        let mut is_pile = rule.was_pile && {
            self.gather_pile(seed, rule, problem, marks);
            let size = problem.members.len();
            size >= CROWD || (size >= PILE && slides(problem))
        };
        if !is_pile {
            let intake = if rule.collapses { Intake::Closed } else { Intake::Pressing };
            self.flood(seed, rule, intake, problem, marks);
            let size = problem.members.len();
            let is_large = size >= if rule.collapses { PILE } else { CROWD };
            let is_crowded =
                !is_large && self.is_jostled(seed) && slides(problem) && self.is_in_crowd(seed);
            is_pile = is_crowded || (is_large && slides(problem));
            if is_pile {
                self.gather_pile(seed, rule, problem, marks);
            } else if rule.collapses
                && !is_large
                && problem.contacts.iter().all(|it| it.frame().is_none())
            {
                // A moving wall could renew for ever any impact that was left out.
                self.flood(seed, rule, Intake::Rattling, problem, marks);
            }
        }
        (problem.is_pile, problem.collapses) = (is_pile, is_pile || rule.collapses);
        problem.last_step = rule.last_step;
        self.arrange(rule, problem, marks);
    }

    /// Fills `problem` with everything that may be in the way of `seed`. It leaves no marks.
    pub(super) fn gather_squeezed(&self, seed: u32, problem: &mut Problem, marks: &mut Marks) {
        let rule = Rule { collapses: true, ..Rule::NEW };
        self.flood(seed, rule, Intake::Squeezed, problem, marks);
        self.arrange(rule, problem, marks);
        problem.members.iter().for_each(|member| marks.places[member.body as usize] = NONE);
    }

    fn arrange(&self, rule: Rule, problem: &mut Problem, marks: &mut Marks) {
        drop_hidden_ends(&mut problem.contacts, |pair| self.must_hold(pair, rule));
        for (place, member) in (0..).zip(&problem.members) {
            marks.places[member.body as usize] = place;
        }
        let wall = problem.members.len() as u32;
        for contact in &mut problem.contacts {
            let place = |body: u32| marks.places[body as usize];
            contact.sides =
                [place(contact.pair.body), contact.pair.other_body().map_or(wall, place)];
        }
        problem.measure_walls();
    }

    /// A pair, and all that touches it or touches that.
    pub(super) fn touching(&self, pair: Pair) -> Problem {
        let rule = Rule { trigger: Some(pair), collapses: true, ..Rule::NEW };
        let mut marks =
            Marks { places: alloc::vec![NONE; self.bodies.slots()], ..Marks::default() };
        let mut problem = Problem::default();
        self.flood(pair.body, rule, Intake::Closed, &mut problem, &mut marks);
        problem
    }

    fn flood(
        &self,
        seed: u32,
        rule: Rule,
        intake: Intake,
        problem: &mut Problem,
        marks: &mut Marks,
    ) {
        let Problem { members, contacts, .. } = problem;
        let sight = if intake == Intake::Squeezed { NO_ROOM } else { 2.0 * CLOSED };
        contacts.clear();
        members.clear();
        members.push(self.member(seed));
        marks.places[seed as usize] = 0;
        let mut next = 0;
        while let Some(&mine) = members.get(next) {
            let (center, piece) = (mine.state.position, self.bodies.piece(mine.body));
            self.broad_phase.neighbours(mine.body, &mut marks.near);
            for &other in &marks.near {
                let place = marks.places[other as usize];
                if place == PLANNED
                    || place as usize <= next
                    || !self.is_near(piece, center, other, sight)
                {
                    continue;
                }
                let theirs =
                    members.get(place as usize).copied().unwrap_or_else(|| self.member(other));
                let (first, second) =
                    if mine.body < other { (&mine, &theirs) } else { (&theirs, &mine) };
                let contact =
                    self.contact(Pair::of_bodies(mine.body, other), first, Some(second), None);
                if self.belongs(&contact, first, Some(second), rule, intake) {
                    contacts.push(contact);
                    if place == NONE {
                        marks.places[other as usize] = members.len() as u32;
                        members.push(theirs);
                    }
                }
            }
            self.add_walls(&mine, sight, rule, intake, contacts);
            next += 1;
        }
        members.iter().for_each(|member| marks.places[member.body as usize] = NONE);
        crate::sort::by_key(members, |member| member.body);
        crate::sort::by_key(contacts, |contact| contact.pair);
    }

    /// Whether `other` is within `sight` radii of a body at `center`, and could touch it.
    #[inline]
    pub(super) fn is_near(&self, mine: &BodyPiece, center: Vec2, other: u32, sight: f64) -> bool {
        let theirs = self.bodies.piece(other);
        let furthest = mine.radius + theirs.radius + sight * smaller(mine.radius, theirs.radius);
        mine.layers.meets(theirs.layers)
            && (theirs.position(self.now) - center).length_squared() <= furthest * furthest
    }

    /// Appends a member's contacts with the walls within `sight` radii.
    pub(super) fn add_walls(
        &self,
        mine: &Member,
        sight: f64,
        rule: Rule,
        intake: Intake,
        contacts: &mut Vec<Contact>,
    ) {
        let (furthest, layers) = ((1.0 + sight) * mine.radius, self.bodies.piece(mine.body).layers);
        self.scenery.visit_walls_near(
            mine.state.position,
            furthest,
            layers,
            self.now,
            |wall, part, element| {
                let contact =
                    self.contact(Pair::of_wall(mine.body, wall, part), mine, None, Some(*element));
                if contact.gap() <= sight * mine.radius
                    && self.belongs(&contact, mine, None, rule, intake)
                {
                    contacts.push(contact);
                }
            },
        );
    }

    pub(super) fn member(&self, body: u32) -> Member {
        let Record { properties, footing, .. } = self.bodies.record(body);
        let state = self.islands.state(self.bodies, self.scenery, body, self.now);
        Member::new(
            body,
            properties.mass,
            state,
            self.bodies.slider(body),
            footing.ground,
            self.scenery,
        )
    }

    /// A pair that set the island off stays for the step. So does one that was held when this very
    /// moment was last planned, or two pairs could take turns to press for ever.
    fn must_hold(&self, pair: Pair, rule: Rule) -> bool {
        let just_planned =
            || self.bodies.age(pair.body, self.now) == 0.0 && self.islands.holds(self.bodies, pair);
        rule.trigger == Some(pair) || (rule.replans && just_planned())
    }

    #[inline]
    pub(super) fn contact(
        &self,
        pair: Pair,
        first: &Member,
        second: Option<&Member>,
        wall: Option<Element>,
    ) -> Contact {
        let frame = pair.wall().and_then(|wall| self.scenery.frame(wall, self.now));
        let theirs = second.map(|second| second.state).unwrap_or_default();
        let reach = first.radius + second.map_or(0.0, |second| second.radius);
        let at_start =
            Contact::measure(wall.as_ref(), first.state.position - theirs.position, reach);
        let link = self.islands.link(self.bodies, pair);
        Contact {
            pair,
            wall: wall.map(|element| Box::new(WallSide { element, frame })),
            sides: [0; 2],
            reach,
            unit: smaller(first.radius, second.unwrap_or(first).radius),
            at_start,
            sliding: at_start
                .normal
                .perp_dot(relative_velocity(first, second, frame.as_ref()))
                .abs(),
            force: link.map_or(0.0, |link| link.force),
            was_busy: link.is_some_and(|link| link.busy),
            restitution: 0.0,
            kicked: false,
            reported: link.is_some_and(|link| link.reported),
        }
    }

    /// An island has no grip. So a collapse leaves a pair with grip to its impact, if it closes
    /// faster than the pair that rattles.
    fn keeps_its_impact(&self, pair: Pair, rattle: Pair) -> bool {
        pair.grips(self.bodies, self.scenery) && self.closing(pair) > self.closing(rattle)
    }

    fn closing(&self, pair: Pair) -> f64 {
        let (first, second) = (self.member(pair.body), pair.other_body().map(|it| self.member(it)));
        let wall = pair.wall().map(|wall| self.scenery.element_at(wall, pair.part, self.now));
        let contact = self.contact(pair, &first, second.as_ref(), wall);
        -relative_velocity(&first, second.as_ref(), contact.frame()).dot(contact.at_start.normal)
    }

    /// Whether the island takes in a contact that is within its sight.
    fn belongs(
        &self,
        contact: &Contact,
        first: &Member,
        second: Option<&Member>,
        rule: Rule,
        intake: Intake,
    ) -> bool {
        let (pair, Nearest { distance: gap, normal, curvature, .. }) =
            (contact.pair, contact.at_start);
        let velocity = relative_velocity(first, second, contact.frame());
        let was_busy = contact.was_busy;
        if self.must_hold(pair, rule) {
            return true;
        }
        if let Some(wall) = pair.wall()
            && (self.bodies.passings().passes(pair.body, wall)
                || !self.scenery.stops(
                    wall,
                    pair.part,
                    first.state.position,
                    first.radius,
                    self.now,
                ))
        {
            return false;
        }
        let is_closed = was_busy || gap <= CLOSED * contact.unit;
        let is_dead = match intake {
            Intake::Pressing => false,
            Intake::Rattling => {
                is_closed
                    && pair.bodies().all(|body| self.bodies.record(body).chatter >= 0.5 * RATTLING)
                    && !rule.trigger.is_some_and(|rattle| self.keeps_its_impact(pair, rattle))
            }
            Intake::Closed => is_closed,
            Intake::Squeezed => true,
            Intake::Near => is_closed || pair.kick(self.scenery) == 0.0,
        };
        if is_dead {
            return true;
        }
        let is_as_planned = |body: u32| {
            !self.bodies.piece(body).is_free() && self.bodies.piece(body).duration > 0.0
        };
        // Too slow to bounce against any push that there could be.
        let coasting =
            Parabola { velocity: first.state.velocity, ..Parabola::still(first.state.position) };
        let push = first.forces.strongest()
            + second.map_or(0.0, |it| it.forces.strongest())
            + contact.sliding * contact.sliding * curvature.abs()
            + contact.frame().map_or(0.0, |frame| frame.view(&coasting).acceleration.length());
        let slow = sqrt(2.0 * LOWEST_BOUNCE * SKIN * contact.unit * push)
            + HEAD_ON * first.state.velocity.length();
        let is_slow = velocity.dot(normal).abs() <= slow;
        if was_busy {
            is_slow || pair.bodies().all(is_as_planned)
        } else {
            is_slow && gap <= TOUCHING * contact.unit
        }
    }
}

/// Of the first side, as seen from the second, or from a wall that may move with a `frame`.
pub(super) fn relative_velocity(
    first: &Member,
    second: Option<&Member>,
    frame: Option<&Frame>,
) -> Vec2 {
    let wall = || frame.map_or(Vec2::ZERO, |frame| frame.velocity_at(first.state.position));
    first.state.velocity - second.map_or_else(wall, |second| second.state.velocity)
}

/// Whether bodies slide past each other. A straight row, however long, has an exact answer that a
/// pile's long steps would blur.
fn slides(problem: &Problem) -> bool {
    let speeds = problem.members.iter().map(|member| member.state.velocity.magnitude());
    let least = SLIDING * speeds.fold(0.0, larger);
    problem.contacts.iter().any(|contact| contact.wall.is_none() && contact.sliding > least)
}

/// Keeps one contact where a body lies on the face of a wall's part, beside the end of another.
/// That end is not the nearest point of the walls, and the body must not catch on it, unless
/// the two move differently.
fn drop_hidden_ends(contacts: &mut Vec<Contact>, must_hold: impl Fn(Pair) -> bool) {
    let mut at = 0;
    while let Some(end) = contacts.get(at) {
        let same_body = |other: &&Contact| other.pair.body == end.pair.body;
        let hides = |face: &Contact| {
            face.wall.is_some()
                && face.frame() == end.frame()
                && !face.at_start.at_end
                && face.at_start.normal.dot(end.at_start.normal) > SMOOTH_JOINT
                && face.gap() <= end.gap() + SKIN * end.unit
        };
        let (before, after) = contacts.split_at(at);
        let mut others =
            before.iter().rev().take_while(same_body).chain(after.iter().take_while(same_body));
        if end.at_start.at_end && !must_hold(end.pair) && others.any(hides) {
            contacts.remove(at);
        } else {
            at += 1;
        }
    }
}
