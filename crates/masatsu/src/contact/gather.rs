//! Finding who belongs in an island.

use alloc::vec::Vec;

use super::detector::Detector;
use crate::collide::{Arc, Element, Nearest};
use crate::math::tolerance::SKIN;
use crate::math::{Bounds, NONE, larger, smaller};
use crate::pair::Pair;
use crate::solver::{Against, CLOSED, Contact, Member, Problem, TURN, stride};
use crate::vec2::Vec2;

/// The furthest that an island looks, in the smaller radius. The grid's cells allow for it.
const FURTHEST: f64 = 0.2;
/// A churning island of this many bodies is a pile.
const PILE: usize = 12;
/// In a pile, impacts this dead are taken as wholly dead.
const DULL: f64 = 0.5;

/// What an island takes in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    /// The pair that set it off, which always belongs.
    pub trigger: Option<Pair>,
    /// Whether some pair set off this round, so that no piece has ended or been changed.
    pub replans: bool,
    /// A churning island takes in all that touches. A calm one leaves real impacts to be impacts.
    pub churning: bool,
    pub was_pile: bool,
    /// A packed gas takes one step as a pile, however few its bodies.
    pub is_gas: bool,
    /// How many bodies it had, which sets how far it looks.
    pub size: usize,
}

/// Where each body stands in the round of planning.
#[derive(Debug, Default)]
pub(super) struct Marks {
    /// By slot: `NONE`, `PLANNED`, or a place in the problem being gathered.
    pub places: Vec<u32>,
    near: Vec<u32>,
}

pub(super) const PLANNED: u32 = NONE - 1;

impl Detector<'_> {
    /// Fills `problem` with everything joined to `seed` that is not yet planned, in a fixed order.
    pub(super) fn gather(&self, seed: u32, rule: Rule, problem: &mut Problem, marks: &mut Marks) {
        self.flood(seed, rule, rule.churning && rule.was_pile, problem, marks);
        // A straight row, however long, has an exact answer that a pile's long steps would blur.
        let speed = problem
            .members
            .iter()
            .fold(0.0, |top, member| larger(top, member.state.velocity.magnitude()));
        let slides = problem
            .contacts
            .iter()
            .any(|contact| contact.sliding > 1e-4 * speed && contact.pair.other_body().is_some());
        let is_pile = rule.is_gas || (rule.churning && problem.members.len() >= PILE && slides);
        if is_pile != problem.is_pile {
            self.flood(
                seed,
                Rule { size: rule.size.max(problem.members.len()), ..rule },
                is_pile,
                problem,
                marks,
            );
        }
        let size = if rule.is_gas { rule.size } else { problem.members.len() };
        problem.stride = stride(size, rule.churning);
        problem.members.sort_unstable_by_key(|member| member.body);
        // Stable, since the sides of a socket or a mouth share one pair.
        problem.contacts.sort_by_key(|contact| contact.pair);
        drop_hidden_joints(&mut problem.contacts, |pair| self.must_hold(pair, rule));
        for (place, member) in (0..).zip(&problem.members) {
            marks.places[member.body as usize] = place;
        }
        let wall = problem.members.len() as u32;
        for contact in &mut problem.contacts {
            let place = |body: u32| marks.places[body as usize];
            contact.sides =
                [place(contact.pair.body), contact.pair.other_body().map_or(wall, place)];
        }
    }

    fn flood(
        &self,
        seed: u32,
        rule: Rule,
        is_pile: bool,
        problem: &mut Problem,
        marks: &mut Marks,
    ) {
        problem.is_pile = is_pile;
        problem.contacts.clear();
        problem.members.clear();
        problem.members.push(self.member(seed));
        marks.places[seed as usize] = 0;
        let mut next = 0;
        while let Some(&mine) = problem.members.get(next) {
            let layers = self.bodies.piece(mine.body).layers;
            self.broad_phase.neighbours(mine.body, &mut marks.near);
            for &other in &marks.near {
                let (piece, place) = (self.bodies.piece(other), marks.places[other as usize]);
                if place == PLANNED || place as usize <= next || !layers.meets(piece.layers) {
                    continue;
                }
                let furthest =
                    mine.radius + piece.radius + FURTHEST * smaller(mine.radius, piece.radius);
                if (piece.position(self.now) - mine.state.position).length_squared()
                    > furthest * furthest
                {
                    continue;
                }
                let theirs = problem
                    .members
                    .get(place as usize)
                    .copied()
                    .unwrap_or_else(|| self.member(other));
                let (first, second) =
                    if mine.body < other { (&mine, &theirs) } else { (&theirs, &mine) };
                let pair = Pair::of_bodies(mine.body, other);
                if let Some(contact) =
                    self.contact(pair, first, Some(second), Against::Member, rule, is_pile)
                {
                    problem.contacts.push(contact);
                    if place == NONE {
                        marks.places[other as usize] = problem.members.len() as u32;
                        problem.members.push(theirs);
                    }
                }
            }
            let area = Bounds::point(mine.state.position).grown((1.0 + FURTHEST) * mine.radius);
            self.scenery.visit_walls(&area, layers, |wall, part, element| {
                let pair = Pair::of_wall(mine.body, wall, part);
                if let Some(contact) =
                    self.contact(pair, &mine, None, Against::Wall(*element), rule, is_pile)
                {
                    match element {
                        Element::Arc(arc) if fits_exactly(arc, &mine) => {
                            problem.contacts.extend(socket(arc, mine.state.position, contact));
                        }
                        Element::Arc(arc) => match in_mouth(arc, mine.state.position, contact) {
                            Some(ends) => problem.contacts.extend(ends),
                            None => problem.contacts.push(contact),
                        },
                        Element::Segment(_) => problem.contacts.push(contact),
                    }
                }
            });
            next += 1;
        }
        for member in &problem.members {
            marks.places[member.body as usize] = NONE;
        }
    }

    pub(super) fn member(&self, body: u32) -> Member {
        let (record, piece) = (self.bodies.record(body), self.bodies.piece(body));
        let mut member = Member {
            body,
            radius: piece.radius,
            mass: record.properties.mass,
            kind: record.properties.kind,
            decelerations: record.decelerations,
            state: self.bodies.state(body, self.now),
            jolted: false,
        };
        if let Some(island) = self.islands.get(piece.island)
            && !island.resume.is_empty()
            && piece.duration > 0.0
            && self.now >= piece.end()
            && let Ok(at) = island.members.binary_search(&body)
        {
            member.state = member.moving_with(island.resume[at]);
        }
        if piece.island != NONE {
            let began = Member { state: self.bodies.motion(body).at(0.0), ..member };
            member.stop_if_held_back(began.split()[0], self.bodies.age(body, self.now));
        }
        member
    }

    /// A pair that set the island off stays for the step. So does one that was held when this very
    /// moment was last planned, or two pairs could take turns to press for ever.
    fn must_hold(&self, pair: Pair, rule: Rule) -> bool {
        let just_planned =
            || self.bodies.age(pair.body, self.now) == 0.0 && self.islands.holds(self.bodies, pair);
        rule.trigger == Some(pair) || (rule.replans && just_planned())
    }

    /// The contact between two things, if it belongs in the island.
    fn contact(
        &self,
        pair: Pair,
        first: &Member,
        second: Option<&Member>,
        against: Against,
        rule: Rule,
        is_pile: bool,
    ) -> Option<Contact> {
        let theirs = second.map(|second| second.state).unwrap_or_default();
        let reach = first.radius + second.map_or(0.0, |second| second.radius);
        let unit = smaller(first.radius, second.unwrap_or(first).radius);
        let at_start = Contact::measure(&against, first.state.position - theirs.position, reach);
        let Nearest { distance: gap, normal, curvature, .. } = at_start;
        let velocity = first.state.velocity - theirs.velocity;
        let (link, across) =
            (self.islands.link(self.bodies, pair), normal.perp_dot(velocity).abs());
        let stride = stride(rule.size, rule.churning);
        // A step along a tangent opens a gap, which must not end the contact.
        let held =
            smaller(larger(2.0 * CLOSED * unit, 2.0 * stride * stride * reach), FURTHEST * unit);
        let belongs = if self.must_hold(pair, rule) {
            true
        } else if rule.churning {
            let plastic = || {
                let mut sides = [Some(first), second].into_iter().flatten();
                pair.restitution(self.bodies, self.scenery) <= DULL
                    || sides.any(|side| self.is_rattling(side.body, velocity.length()))
            };
            gap <= CLOSED * unit
                || (gap <= held && link.is_some_and(|link| link.busy))
                || (is_pile && gap <= smaller(2.0 * stride, FURTHEST) * unit && plastic())
        } else {
            // Too slow to bounce clear of the skin against any push that there could be.
            let opening = velocity.dot(normal);
            let push =
                first.strongest_deceleration() + second.map_or(0.0, Member::strongest_deceleration);
            let push = push + across * across * curvature.abs();
            let slow = libm::sqrt(8.0 * SKIN * unit * push) + 1e-9 * first.state.velocity.length();
            match link {
                Some(link) if link.busy => {
                    gap <= held && opening.abs() <= slow + (2.0 * stride + TURN) * across
                }
                _ => gap <= 2.0 * SKIN * unit && opening.abs() <= slow,
            }
        };
        let (force, reported) =
            link.map_or((0.0, self.islands.is_leaning(pair)), |link| (link.force, link.reported));
        belongs.then_some(Contact {
            pair,
            against,
            sides: [0; 2],
            reach,
            unit,
            at_start,
            sliding: across,
            force,
            kicked: false,
            reported,
        })
    }
}

fn fits_exactly(arc: &Arc, member: &Member) -> bool {
    let play = 1e-3 * member.radius;
    (arc.radius - member.radius).abs() < play
        && member.state.position.distance(arc.center) < 2.0 * play
}

/// A contact with each end, for a body that is caught in an arc's opening.
fn in_mouth(arc: &Arc, center: Vec2, contact: Contact) -> Option<[Contact; 2]> {
    let ends = arc.ends().filter(|_| contact.at_start.at_end)?.map(|end| {
        let against = Against::End(end);
        Contact {
            against,
            at_start: Contact::measure(&against, center, contact.reach),
            force: 0.0,
            ..contact
        }
    });
    ends.iter().all(|end| end.gap() <= 2.0 * CLOSED * end.unit).then_some(ends)
}

/// Flat sides, at most a quarter turn apart, that hold a body where it sits in a socket.
fn socket(arc: &Arc, center: Vec2, contact: Contact) -> impl Iterator<Item = Contact> {
    let first = arc.limits.map_or(Vec2::new(1.0, 0.0), |limits| limits[0]);
    let between = [first.perp(), -first, -first.perp()].into_iter().filter(|&side| arc.spans(side));
    between.chain([first]).chain(arc.limits.map(|limits| limits[1])).map(move |side| {
        let against =
            Against::Side { point: center + side * (contact.reach + contact.gap()), normal: -side };
        Contact {
            against,
            at_start: Contact::measure(&against, center, contact.reach),
            force: 0.0,
            ..contact
        }
    })
}

/// Drops the end of a wall part where the body lies on the face of the next, so that it does not
/// catch on the joint. A real corner there still makes an impact.
fn drop_hidden_joints(contacts: &mut Vec<Contact>, must_hold: impl Fn(Pair) -> bool) {
    let mut at = 0;
    while let Some(end) = contacts.get(at) {
        let same_body = |other: &&Contact| other.pair.body == end.pair.body;
        let hides = |face: &Contact| {
            matches!(face.against, Against::Wall(_))
                && !face.at_start.at_end
                && face.at_start.normal.dot(end.at_start.normal) > 0.9999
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
