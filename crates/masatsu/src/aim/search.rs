//! A best-first search over the gaps between rays.

use alloc::collections::BinaryHeap;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::f64::consts::{PI, TAU};

use super::fan::{Fan, GOLDEN, plain_fans, rung};
use super::margin;
use super::polish::{creep_nearer, polish};
use super::problem::Problem;
use super::question::{Aim, Aimed, Shot};
use super::ray::{Pass, Ray};
use super::trial::{Polar, Simulator, Trial};
use crate::Recording;

/// The rays that open a fan.
const RAYS: u32 = 24;
/// Gaps narrower than this many radians are left alone.
const FINEST: f64 = 1e-10;
/// Once there is an answer, the further effort to spend for each one wanted.
const PATIENCE: u64 = 80;
/// The simulations kept back for improving the nearest miss.
const CREEP: u32 = 200;
/// Bounds the memory of a long search, which forgets its least promising tasks.
const MOST_TASKS: usize = 1 << 18;

/// How much more a gap is worth splitting than an empty one of its width.
const PARTING: f64 = 8.0;
const NEAR_GOAL: f64 = 64.0;

/// A launch that should come close to a goal after `ray`'s first `pass.leg` turns.
struct Lead {
    ray: Rc<Ray>,
    pass: Pass,
    guess: Polar,
}

enum Task {
    Open(Fan),
    /// Opens this rung of the ladder, and queues the next.
    Climb(u32),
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
    problem: &'a Problem<'a>,
    simulator: Simulator<'a>,
    recording: Recording,
    queue: BinaryHeap<Queued>,
    serial: u64,
    found: Vec<Trial>,
    /// The launch whose ray came nearest a goal, and how near.
    closest: Option<(f64, Polar)>,
}

#[derive(Default)]
pub(super) struct Findings {
    pub found: Vec<Trial>,
    pub nearest: Option<Trial>,
    pub simulations: u32,
    pub spent: u64,
}

impl Findings {
    pub fn answer(self, aim: &Aim) -> Aimed {
        let mut shots: Vec<_> = self.found.iter().map(|trial| trial.shot).collect();
        let timing = |shot: &Shot| if aim.max_wait > 0.0 { shot.wait_tolerance } else { 1.0 };
        let ease = |shot: &Shot| shot.angle_tolerance * shot.speed_tolerance * timing(shot);
        crate::sort::stably(&mut shots, |a, b| ease(b).total_cmp(&ease(a)));
        shots.truncate(aim.shots as usize);
        let nearest_miss = self.nearest.filter(|_| shots.is_empty()).map(|trial| trial.shot);
        Aimed { shots, nearest_miss, simulations: self.simulations }
    }
}

pub(super) fn run(problem: &Problem<'_>) -> Findings {
    let mut search = Search {
        problem,
        simulator: Simulator::new(problem),
        recording: Recording::new(),
        queue: BinaryHeap::new(),
        serial: 0,
        found: Vec::new(),
        closest: None,
    };
    search.explore();
    if search.found.is_empty() {
        search.settle_for_nearest();
    }
    let Simulator { nearest, simulations, spent, .. } = search.simulator;
    Findings { found: search.found, nearest, simulations, spent }
}

impl Search<'_> {
    fn explore(&mut self) {
        let problem = self.problem;
        // The goal may be met with no launch at all, and failing that this is a miss to beat.
        let still = self.simulator.play(Polar { angle: 0.0, speed: 0.0 });
        if let Some(still) = still.filter(|trial| trial.succeeds(problem, problem.tolerance)) {
            self.found.push(still);
        }
        if problem.is_plain {
            plain_fans(problem).into_iter().for_each(|fan| self.push(fan.weight, Task::Open(fan)));
        } else {
            self.push(1.0, Task::Climb(0));
        }
        // More than were asked for, so that the best is not merely the first. Level putts are cheap
        // to play, and the kindest is often a long one round a curve, which is found late.
        let is_cheap = problem.is_sink() && !problem.is_cut() && problem.is_plain;
        let wanted = problem.aim.shots.max(if is_cheap { 24 } else { 3 });
        let wanted = wanted.min(problem.most_routes());
        let effort = problem.aim.effort;
        let mut deadline = u64::from(effort - CREEP.min(effort / 4));
        while self.found.len() < wanted as usize && self.simulator.spent < deadline {
            let Some(Queued { task, .. }) = self.queue.pop() else { break };
            match task {
                Task::Open(fan) => self.open(fan),
                Task::Climb(index) => {
                    self.open(rung(problem, index));
                    self.push(rung(problem, index + 1).weight, Task::Climb(index + 1));
                }
                Task::Split(fan, left, right) => self.split(fan, left, right),
                Task::Follow(lead) => self.follow(&lead),
            }
            if !self.found.is_empty() {
                deadline = deadline.min(self.simulator.spent + PATIENCE * u64::from(wanted));
            }
        }
    }

    fn settle_for_nearest(&mut self) {
        if let Some((_, launch)) = self.closest {
            self.simulator.play_allowed(launch);
        }
        creep_nearer(&mut self.simulator, CREEP);
        let nearest = self.simulator.nearest.clone();
        if let Some(trial) = nearest.filter(|t| t.succeeds(self.problem, self.problem.tolerance)) {
            self.found.push(margin::measure(&mut self.simulator, trial));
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
        let launch = Polar { angle, speed: fan.speed };
        let ray = Ray::cast(&mut self.simulator, &mut self.recording, launch, fan.spare_turns)?;
        let ray = Rc::new(ray);
        for &pass in &ray.passes {
            let guess = Polar { angle, speed: pass.speed };
            let miss = pass.distance - self.problem.goals[pass.goal].radius;
            if self.closest.is_none_or(|(least, _)| miss < least) {
                self.closest = Some((miss, guess));
            }
            if miss <= self.problem.tolerance {
                self.suggest(Lead { ray: Rc::clone(&ray), pass, guess }, fan.weight * NEAR_GOAL);
            }
        }
        Some(ray)
    }

    fn open(&mut self, fan: Fan) {
        let mut angles = self.problem.likely_angles();
        angles.truncate(RAYS as usize);
        // The likeliest shot is tried at once, so that a small effort still finds it.
        let mut rays = Vec::new();
        let allowance = self.allowance_for_break(fan);
        for angle in angles {
            // Within the range of the rest, since they are sorted.
            rays.extend(self.cast(fan, libm::remainder(angle + allowance, TAU)));
            if let Some(Queued { task: Task::Follow(_), .. }) = self.queue.peek()
                && let Some(Queued { task: Task::Follow(lead), .. }) = self.queue.pop()
            {
                self.follow(&lead);
            }
        }
        // Off the axes, where tables are symmetric, and different for each fan.
        let phase = libm::fmod(0.3 + GOLDEN * self.serial as f64, 1.0);
        for index in 0..RAYS {
            rays.extend(self.cast(fan, TAU * (f64::from(index) + phase) / f64::from(RAYS) - PI));
        }
        crate::sort::stably(&mut rays, |a, b| a.launch.angle.total_cmp(&b.launch.angle));
        for (left, right) in rays.iter().zip(rays.iter().cycle().skip(1)) {
            self.examine(fan, Rc::clone(left), Rc::clone(right));
        }
    }

    /// The turn that brings the striker's curved path onto the subject of a cut, which is too small
    /// a mark for a fan to find.
    fn allowance_for_break(&mut self, fan: Fan) -> f64 {
        let Problem { striker, subject, is_plain, .. } = self.problem;
        let straight = (subject.position - striker.position).to_angle();
        let mut allowance = 0.0;
        for _ in 0..if self.problem.is_cut() && !is_plain { 5 } else { 0 } {
            let Some(ray) = self.cast(fan, straight + allowance) else { break };
            let (offset, travelled) = ray.approach(self.problem, &self.recording);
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
                let mut guess = Polar { angle: ray.launch.angle, speed: pass.speed };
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
                let lead = Lead { ray: Rc::clone(ray), pass, guess };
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
            known.shot.hole == self.problem.goals[lead.pass.goal].hole
                && known.route.turns.len() == lead.pass.leg
                && known.route.shared_turns(&lead.ray.route) == lead.pass.leg
        })
    }

    fn follow(&mut self, lead: &Lead) {
        if self.is_known(lead) {
            return;
        }
        let goal = self.problem.goals[lead.pass.goal];
        let Some(trial) = polish(&mut self.simulator, lead.guess, lead.ray.launch.speed, goal)
        else {
            return;
        };
        if self.is_distinct(&trial) {
            let trial = margin::measure(&mut self.simulator, trial);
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
            known.shot.hole == trial.shot.hole && (is_within || known.route.is_like(&trial.route))
        })
    }
}

/// The angle from one ray round to the next.
fn width(left: &Ray, right: &Ray) -> f64 {
    let width = libm::fmod(right.launch.angle - left.launch.angle, TAU);
    if width < 0.0 { width + TAU } else { width }
}

/// Whether the goal lies between the same leg of two rays, and not far off the end of both.
fn straddle(a: &Pass, b: &Pass) -> bool {
    (a.offset > 0.0) != (b.offset > 0.0) && a.beyond.min(b.beyond) < (a.offset - b.offset).abs()
}
