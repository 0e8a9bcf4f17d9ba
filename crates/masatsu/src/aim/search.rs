//! A best-first search over the gaps between rays.

use alloc::collections::BinaryHeap;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::f64::consts::{PI, TAU};

use super::directions::turn;
use super::fan::{Fan, GOLDEN, plain_fans, rung, tips};
use super::polish::{creep_nearer, polish};
use super::problem::Problem;
use super::question::Aimed;
use super::ray::{Pass, Ray};
use super::trial::{Polar, Simulator, Trial};
use super::{chance, margin, position};
use crate::sqrt::sqrt;
use crate::{Recording, Vec2};

/// The rays that open a fan.
const RAYS: u32 = 24;
/// Gaps narrower than this many radians are left alone.
const FINEST: f64 = 1e-10;
/// Once there is an answer, the further effort to spend for each one wanted.
const PATIENCE: f64 = 80.0;
/// The simulations kept back for improving the nearest miss.
const CREEP: u32 = 200;
/// Those kept back for rating a shot that is found late.
const RATING: u32 = 800;
/// Bounds the memory of a long search, which forgets its least promising tasks.
const MOST_TASKS: usize = 1 << 18;

/// How much more a gap is worth splitting than an empty one of its width.
const PARTING: f64 = 8.0;
const NEAR_GOAL: f64 = 64.0;

/// A launch that should come close to a goal after `ray`'s first `pass.leg` turns.
struct Lead {
    subject: usize,
    ray: Rc<Ray>,
    pass: Pass,
    guess: Polar,
}

enum Task {
    Open(Fan),
    /// Opens this rung of the ladder, and queues the next.
    Climb {
        subject: usize,
        tip: ([f64; 2], f64),
        rung: u32,
    },
    Split(Fan, Rc<Ray>, Rc<Ray>),
    Follow(Lead),
}

struct Queued {
    priority: f64,
    /// Breaks ties, first come first served.
    serial: u64,
    task: Task,
}

impl Ord for Queued {
    fn cmp(&self, other: &Self) -> Ordering {
        self.priority.total_cmp(&other.priority).then(other.serial.cmp(&self.serial))
    }
}

impl PartialOrd for Queued {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Queued {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Queued {}

struct Search<'a> {
    problems: &'a [Problem<'a>],
    simulator: Simulator<'a>,
    recording: Recording,
    queue: BinaryHeap<Queued>,
    serial: u64,
    /// How many fans have been opened. Each subject's first comes before any one's second.
    opened: usize,
    found: Vec<Trial>,
    /// How near a ray came to a goal, at best, with its subject and launch.
    closest: Option<(f64, usize, Polar)>,
}

#[derive(Default)]
pub(super) struct Findings {
    pub found: Vec<Trial>,
    pub nearest: Option<Trial>,
    pub simulations: u32,
    pub spent: u64,
}

impl Findings {
    pub fn answer(self) -> Aimed {
        let shots: Vec<_> = self.found.iter().map(|trial| trial.shot).collect();
        let nearest_miss = self.nearest.filter(|_| shots.is_empty()).map(|trial| trial.shot);
        Aimed { shots, nearest_miss, simulations: self.simulations }
    }
}

/// Finds shots and, if it `chooses`, keeps only those to offer, rated and in order.
pub(super) fn run(problems: &[Problem<'_>], chooses: bool) -> Findings {
    let mut search = Search {
        problems,
        simulator: Simulator::new(problems),
        recording: Recording::new(),
        queue: BinaryHeap::new(),
        serial: 0,
        opened: 0,
        found: Vec::new(),
        closest: None,
    };
    search.begin();
    let first = &problems[0];
    let (aim, effort) = (first.aim, u64::from(first.aim.effort));
    // More than were asked for, so that the best is not merely the first. Level putts are cheap
    // to play, and the kindest is often a long one round a curve, which is found late.
    let is_cheap = first.is_sink() && !first.is_cut() && first.is_plain;
    let wanted = aim.shots.max(if is_cheap { 24 } else { 3 });
    let positions = problems.iter().all(Problem::is_cut) && (aim.leave.is_some() || aim.spin);
    // A second quarter of the effort is kept to place a shot.
    let deadline = deadline(aim.effort, true);
    search.explore(wanted, if positions { effort / 2 } else { deadline });
    if search.found.is_empty() {
        search.settle_for_nearest();
    }
    let mut found = if positions { search.position(wanted, deadline) } else { search.found };
    let mut simulator = search.simulator;
    if chooses {
        chance::choose(aim, &mut found, &mut |trial, launch, _| {
            simulator.turn_to(trial.subject);
            simulator.play(launch)
        });
        // Those that stop at a point were measured as they were found.
        for trial in found.iter_mut().filter(|_| problems[0].is_sink()) {
            simulator.turn_to(trial.subject);
            margin::measure(&mut simulator, trial);
        }
    }
    let Simulator { nearest, simulations, spent, .. } = simulator;
    Findings { found, nearest, simulations, spent }
}

/// The effort at which to stop looking, so that what is found can be rated.
pub(super) fn deadline(effort: u32, has_shot: bool) -> u64 {
    u64::from(effort - if has_shot { effort / 4 } else { RATING.min(effort / 4) })
}

/// From zero for a sure shot, without bound. The worse the best shot so far, the longer it is
/// worth looking for another.
pub(super) fn doubt(ease: f64) -> f64 {
    1.0 / sqrt(sqrt(ease)) - 1.0
}

impl Search<'_> {
    fn begin(&mut self) {
        let first = &self.problems[0];
        // The goal may be met with no launch at all, and failing that this is a miss to beat.
        let still = self.simulator.play_allowed(Polar { angle: 0.0, speed: 0.0, tip: Vec2::ZERO });
        if let Some(still) = still.filter(|trial| trial.succeeds(first, first.tolerance)) {
            self.found.push(still);
        }
        for &tip in tips(first) {
            for problem in self.problems {
                if problem.is_plain {
                    for fan in plain_fans(problem, tip) {
                        self.push(fan.weight, Task::Open(fan));
                    }
                } else {
                    self.push(tip.1, Task::Climb { subject: problem.index, tip, rung: 0 });
                }
            }
        }
    }

    /// Looks for `wanted` shots, but once it has one, no later than `deadline`.
    fn explore(&mut self, wanted: u32, deadline: u64) {
        let first = &self.problems[0];
        let last = self::deadline(first.aim.effort, false);
        let mut first_find = None;
        while self.simulator.spent < if self.found.is_empty() { last } else { deadline }
            && self.found.len() < first.most_routes() as usize
        {
            if !self.found.is_empty() && self.opened >= self.problems.len() {
                let best = self.found.iter().map(|trial| trial.ease).fold(0.0, f64::max);
                let lack = if self.found.len() < wanted as usize { f64::from(wanted) } else { 0.0 };
                let since = self.simulator.spent - *first_find.get_or_insert(self.simulator.spent);
                if since as f64 >= PATIENCE * (lack + 2.0 * doubt(best)) {
                    break;
                }
            }
            let Some(Queued { task, .. }) = self.queue.pop() else { break };
            match task {
                Task::Open(fan) => self.open(fan),
                Task::Climb { subject, tip, rung: index } => {
                    let problem = &self.problems[subject];
                    self.open(rung(problem, tip, index));
                    let next = Task::Climb { subject, tip, rung: index + 1 };
                    self.push(rung(problem, tip, index + 1).weight, next);
                }
                Task::Split(fan, left, right) => self.split(fan, left, right),
                Task::Follow(lead) => self.follow(&lead),
            }
        }
    }

    /// The best variants of the pots. If none leaves the striker well, it looks for more pots:
    /// once, or with a margin that must be met, for as long as the effort lasts.
    fn position(&mut self, mut wanted: u32, deadline: u64) -> Vec<Trial> {
        let (mut variants, mut done) = (Vec::new(), 0);
        loop {
            position::improve(
                &mut self.simulator,
                &mut self.found[done..],
                &mut variants,
                deadline,
            );
            let gives_up = done > 0 && self.simulator.problem.aim.margin.is_none();
            if gives_up || done == self.found.len() || variants.iter().any(|it| it.is_placed) {
                return variants;
            }
            (done, wanted) = (self.found.len(), wanted.saturating_mul(3));
            self.explore(wanted, self.simulator.spent.midpoint(deadline).min(deadline));
        }
    }

    fn settle_for_nearest(&mut self) {
        if let Some((_, subject, launch)) = self.closest {
            self.simulator.turn_to(subject);
            self.simulator.play_allowed(launch);
        }
        creep_nearer(&mut self.simulator, CREEP.min(self.problems[0].aim.effort / 4));
        let Some(nearest) = self.simulator.nearest.clone() else { return };
        self.simulator.turn_to(nearest.subject);
        if nearest.succeeds(self.simulator.problem, self.simulator.problem.tolerance) {
            self.found.push(margin::settle(&mut self.simulator, nearest));
        }
    }

    fn push(&mut self, priority: f64, task: Task) {
        if self.queue.len() == MOST_TASKS {
            let mut tasks = core::mem::take(&mut self.queue).into_sorted_vec();
            self.queue = tasks.split_off(MOST_TASKS / 2).into();
        }
        self.serial += 1;
        self.queue.push(Queued { priority, serial: self.serial, task });
    }

    fn cast(&mut self, fan: Fan, angle: f64) -> Option<Rc<Ray>> {
        let (subject, problem) = (fan.subject, &self.problems[fan.subject]);
        self.simulator.turn_to(subject);
        let launch = Polar { angle, speed: fan.speed, tip: fan.tip };
        let ray = Ray::cast(&mut self.simulator, &mut self.recording, launch, fan.spare_turns)?;
        let ray = Rc::new(ray);
        for &pass in &ray.passes {
            let guess = Polar { speed: pass.speed, ..launch };
            let miss = pass.distance - problem.goals[pass.goal].radius;
            if self.closest.is_none_or(|(least, ..)| miss < least) {
                self.closest = Some((miss, subject, guess));
            }
            if miss <= problem.tolerance {
                self.suggest(
                    Lead { subject, ray: Rc::clone(&ray), pass, guess },
                    fan.weight * NEAR_GOAL,
                );
            }
        }
        Some(ray)
    }

    fn open(&mut self, fan: Fan) {
        let problem = &self.problems[fan.subject];
        self.opened += 1;
        let mut angles = problem.likely_angles();
        angles.truncate(RAYS as usize);
        // The likeliest shot is tried at once, so that a small effort still finds it.
        let mut rays = Vec::new();
        let allowance = self.allowance_for_break(fan);
        for angle in angles {
            // Within the range of the rest, since they are sorted.
            let mut angle = libm::remainder(angle + allowance, TAU);
            if let Some(directions) = problem.directions {
                if directions.nearest(angle) != angle {
                    continue;
                }
                angle = directions.unwound(angle);
            }
            rays.extend(self.cast(fan, angle));
            if let Some(Queued { task: Task::Follow(_), .. }) = self.queue.peek()
                && let Some(Queued { task: Task::Follow(lead), .. }) = self.queue.pop()
            {
                self.follow(&lead);
            }
        }
        // Off the axes, where tables are symmetric, and different for each fan.
        let phase = libm::fmod(0.3 + GOLDEN * self.serial as f64, 1.0);
        for index in 0..RAYS {
            let place = f64::from(index) + phase;
            let angle = problem.directions.map_or(TAU * place / f64::from(RAYS) - PI, |it| {
                // The first and last are on the ends of the range.
                it.start + it.span * ((place - 1.0) / f64::from(RAYS - 2)).clamp(0.0, 1.0)
            });
            rays.extend(self.cast(fan, angle));
        }
        crate::sort::stably(&mut rays, |a, b| a.launch.angle.total_cmp(&b.launch.angle));
        for index in usize::from(problem.directions.is_some())..rays.len() {
            let left = &rays[(index + rays.len() - 1) % rays.len()];
            self.examine(fan, Rc::clone(left), Rc::clone(&rays[index]));
        }
    }

    /// The turn that brings the striker's curved path onto the subject of a cut, which is too small
    /// a mark for a fan to find.
    fn allowance_for_break(&mut self, fan: Fan) -> f64 {
        let problem @ Problem { striker, subject, is_plain, .. } = &self.problems[fan.subject];
        let straight = (subject.position - striker.position).to_angle();
        let mut allowance = 0.0;
        for _ in 0..if problem.is_cut() && !problem.is_combination() && !is_plain { 5 } else { 0 } {
            let Some(ray) = self.cast(fan, straight + allowance) else { break };
            let (offset, travelled) = ray.approach(problem, &self.recording);
            allowance += libm::atan2(offset, travelled);
            if offset.abs() < 0.1 * subject.radius {
                break;
            }
        }
        allowance
    }

    fn split(&mut self, fan: Fan, left: Rc<Ray>, right: Rc<Ray>) {
        if let Some(middle) = self.cast(fan, left.launch.angle + width(&left, &right) / 2.0) {
            self.examine(fan, left, Rc::clone(&middle));
            self.examine(fan, middle, right);
        }
    }

    /// Queues the leads that lie between two neighbouring rays, and the gap itself.
    fn examine(&mut self, fan: Fan, left: Rc<Ray>, right: Rc<Ray>) {
        let width = width(&left, &right);
        let shared = left.route.shared_turns(&right.route);
        let mut interest = if left.route.is_like(&right.route) { 1.0 } else { PARTING };
        if left.passes.is_empty() && right.passes.is_empty() {
            interest /= 4.0;
        }
        for (ray, neighbour, is_left) in [(&left, &right, true), (&right, &left, false)] {
            for &pass in &ray.passes {
                let mut guess = Polar { speed: pass.speed, ..ray.launch };
                match neighbour.pass_like(&pass).filter(|_| pass.leg <= shared) {
                    Some(other) if is_left && straddle(&pass, other) => {
                        let part = pass.offset / (pass.offset - other.offset);
                        guess.angle += width * part;
                        guess.speed += (other.speed - pass.speed) * part;
                    }
                    // The leg ends somewhere in the gap, but might reach the goal first.
                    None if pass.distance < width * pass.travelled => {}
                    _ => continue,
                }
                let lead = Lead { subject: fan.subject, ray: Rc::clone(ray), pass, guess };
                if !self.is_known(&lead) {
                    interest = NEAR_GOAL;
                    let is_bracketed = pass.leg <= shared;
                    let promise = if is_bracketed { 4.0 * NEAR_GOAL } else { PARTING };
                    self.suggest(lead, fan.weight * width * promise);
                }
            }
        }
        if width > FINEST {
            self.push(fan.weight * width * interest, Task::Split(fan, left, right));
        }
    }

    /// Simple shots go first, since they tend to be the most forgiving.
    fn suggest(&mut self, lead: Lead, priority: f64) {
        self.push(priority / (1 + lead.pass.leg) as f64, Task::Follow(lead));
    }

    fn is_known(&self, lead: &Lead) -> bool {
        self.found.iter().any(|known| {
            is_kin(known, lead.subject, lead.guess)
                && known.shot.hole == self.problems[lead.subject].goals[lead.pass.goal].hole
                && known.route.turns.len() == lead.pass.leg
                && known.route.shared_turns(&lead.ray.route) == lead.pass.leg
        })
    }

    fn follow(&mut self, lead: &Lead) {
        if self.is_known(lead) {
            return;
        }
        self.simulator.turn_to(lead.subject);
        let goal = self.simulator.problem.goals[lead.pass.goal];
        let Some(trial) = polish(&mut self.simulator, lead.guess, lead.ray.launch.speed, goal)
        else {
            return;
        };
        if self.is_distinct(&trial) {
            let trial = margin::settle(&mut self.simulator, trial);
            if self.is_distinct(&trial) {
                self.found.push(trial);
            }
        }
    }

    /// Whether it takes a new route, and is more than a known shot played a little off.
    fn is_distinct(&self, trial: &Trial) -> bool {
        !self.found.iter().any(|known| {
            let turn = libm::remainder(trial.launch.angle - known.launch.angle, TAU);
            let change = trial.launch.speed - known.launch.speed;
            let is_within = turn.abs().to_degrees() <= known.shot.angle_tolerance
                && change.abs() <= known.shot.speed_tolerance * known.launch.speed;
            is_kin(known, trial.subject, trial.launch)
                && known.shot.hole == trial.shot.hole
                && (is_within || known.route.is_like(&trial.route))
        })
    }
}

/// Whether a launch is for the same subject as a known shot, and not with the opposite side.
pub(super) fn is_kin(known: &Trial, subject: usize, launch: Polar) -> bool {
    known.subject == subject && known.launch.tip.x * launch.tip.x >= 0.0
}

fn width(left: &Ray, right: &Ray) -> f64 {
    turn(left.launch.angle, right.launch.angle)
}

/// Whether the goal lies between the same leg of two rays, and not far off the end of both.
fn straddle(a: &Pass, b: &Pass) -> bool {
    (a.offset > 0.0) != (b.offset > 0.0) && a.beyond.min(b.beyond) < (a.offset - b.offset).abs()
}
