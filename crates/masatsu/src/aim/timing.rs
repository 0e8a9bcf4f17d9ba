//! Choosing when to shoot.
//!
//! Most good shots miss the moving walls, so launches are first found with those switched off, and
//! then tried at many moments. Unless one of them is sure, the whole search is run at the present,
//! so that a wait loses no shot, and then at one moment after another while the best is poor.

use alloc::vec::Vec;

use super::chance::{self, within};
use super::fan::GOLDEN;
use super::margin::{self, largest_forgiven};
use super::problem::Problem;
use super::question::{Aim, Shot};
use super::rules::ShotRules;
use super::search::{self, Findings};
use super::trial::{Polar, Simulator, Trial, WORK_PER_SIMULATION};
use crate::World;

/// The moments at which each launch is tried, after the present.
const MOMENTS: u32 = 48;
/// The shares of the effort for a search: with no moving walls, at the present, and at each later
/// moment.
const OPEN_SHARE: f64 = 0.125;
const PRESENT_SHARE: f64 = 0.7;
const LATER_SHARE: f64 = 0.0625;
/// The moments to search for each unit of [doubt](search::doubt).
const PATIENCE: f64 = 8.0;

struct Timing<'a> {
    world: &'a World,
    aim: &'a Aim,
    rules: &'a ShotRules,
    max_wait: f64,
    /// How much of the effort may be spent for now.
    limit: u64,
    findings: Findings,
}

pub(super) fn run(world: &World, aim: &Aim, rules: &ShotRules, max_wait: f64) -> Findings {
    let max_wait = period(world).map_or(max_wait, |period| max_wait.min(period));
    let mut timing =
        Timing { world, aim, rules, max_wait, limit: 0, findings: Findings::default() };
    let mut open = world.clone();
    for (wall, _) in world.scenery.moving_walls() {
        // Switching off is never refused.
        let _ = open.set_wall_enabled(world.scenery.wall_id(wall), false);
    }
    let found = timing.search(&open, 0.0, OPEN_SHARE).found;
    timing.time_all(found, None, u64::from(aim.effort / 4));
    let mut index = 0.0;
    while index < PATIENCE * search::doubt(timing.best_ease()) && timing.effort_left() > 0 {
        let wait = max_wait * libm::fmod(GOLDEN * index, 1.0);
        // The present's share shrinks with what there is left to gain.
        let share =
            if index == 0.0 { PRESENT_SHARE * (1.0 - timing.best_ease()) } else { LATER_SHARE };
        let Findings { found, nearest, .. } = timing.search(world, wait, share);
        timing.time_all(found, Some(wait), search::deadline(aim.effort, true));
        let known = &mut timing.findings.nearest;
        if let Some(trial) =
            nearest.filter(|it| known.as_ref().is_none_or(|known| it.is_nearer_than(known)))
        {
            *known = Some(Trial { shot: Shot { wait, ..trial.shot }, ..trial });
        }
        index += 1.0;
    }
    timing.limit = aim.effort.into();
    let mut found = core::mem::take(&mut timing.findings.found);
    chance::choose(aim, &mut found, &mut |trial, launch, delay| {
        timing.play(trial.subject, launch, (trial.shot.wait + delay).max(0.0), false)
    });
    Findings { found, ..timing.findings }
}

/// After how long a world at rest is as it is now, if all its walls keep one time.
fn period(world: &World) -> Option<f64> {
    let mut rounds = world.scenery.moving_walls().map(|(_, travel)| travel.round());
    let first = rounds.next()??;
    (rounds.all(|round| round == Some(first)) && world.is_at_rest()).then_some(first)
}

impl Timing<'_> {
    fn effort_left(&self) -> u32 {
        self.limit.saturating_sub(self.findings.spent) as u32
    }

    fn best_ease(&self) -> f64 {
        let placed = self.findings.found.iter().filter(|trial| trial.is_placed);
        placed.map(|trial| trial.ease).fold(0.0, f64::max)
    }

    /// Hands `work` the question as it stands in `world` after `wait`, if it can still be asked.
    fn after(
        &mut self,
        world: &World,
        wait: f64,
        effort: u32,
        work: &mut dyn FnMut(&[Problem<'_>]) -> [u64; 2],
    ) {
        let (mut later, aim) = (world.clone(), self.aim.effort(effort.min(self.effort_left())));
        let arrives = aim.effort > 0 && later.step(wait).is_ok();
        let problems = Problem::all(&later, &aim, self.rules).ok().filter(|_| arrives);
        let [simulations, spent] = problems.map_or([0, 1], |problems| work(&problems));
        self.findings.simulations += simulations as u32;
        self.findings.spent +=
            spent + (later.event_count() - world.event_count()) / WORK_PER_SIMULATION;
    }

    fn search(&mut self, world: &World, wait: f64, share: f64) -> Findings {
        let mut findings = Findings::default();
        // It keeps back enough to rate what it finds.
        self.limit = self.aim.effort.into();
        let effort = 1 + (share * f64::from(self.aim.effort)) as u32;
        self.after(world, wait, effort, &mut |problems| {
            findings = search::run(problems, false);
            [findings.simulations.into(), findings.spent]
        });
        findings
    }

    /// A launch after `wait`. To `measure` it, it must work, and it may be moved.
    fn play(&mut self, subject: usize, launch: Polar, wait: f64, measure: bool) -> Option<Trial> {
        let mut result = None;
        self.after(self.world, wait, u32::MAX, &mut |problems| {
            let (mut simulator, problem) = (Simulator::new(problems), &problems[subject]);
            simulator.turn_to(subject);
            result = simulator.play(launch);
            if measure {
                result =
                    result.take().filter(|it| it.succeeds(problem, problem.tolerance)).map(|it| {
                        let mut settled = margin::settle(&mut simulator, it.clone());
                        // Its speed was chosen for where it leaves the striker.
                        if problem.aim.leave.is_some() {
                            settled = Trial { ease: settled.ease, ..it };
                        }
                        if problem.is_sink() {
                            margin::measure(&mut simulator, &mut settled);
                        }
                        settled
                    });
            }
            [simulator.simulations.into(), simulator.spent]
        });
        result
    }

    /// The launch of `trial` after `wait`, if it works then.
    fn replay(&mut self, trial: &Trial, wait: f64, measure: bool) -> Option<Trial> {
        let played = self.play(trial.subject, trial.launch, wait, measure)?;
        (played.scores && played.shot.hole == trial.shot.hole).then_some(played)
    }

    /// Times the best first, and begins on no other once the effort is at the `deadline`.
    fn time_all(&mut self, mut trials: Vec<Trial>, found: Option<f64>, deadline: u64) {
        self.limit = search::deadline(self.aim.effort, false);
        chance::prefer_placed(&mut trials);
        chance::sort(&mut trials, &chance::merit);
        for trial in &trials {
            self.time(trial, found);
            if self.findings.spent >= deadline {
                break;
            }
        }
        self.limit = search::deadline(self.aim.effort, !self.findings.found.is_empty());
    }

    /// Keeps a launch, in the middle of the longest spell in which it works, or else after the
    /// wait at which it was `found`.
    fn time(&mut self, trial: &Trial, found: Option<f64>) {
        let beat = self.max_wait / f64::from(MOMENTS);
        let works: Vec<_> = (0..=MOMENTS)
            .map(|at| self.replay(trial, beat * f64::from(at), false).is_some())
            .collect();
        let (mut start, mut longest) = (0, 0..0);
        for spell in works.chunk_by(|a, b| a == b) {
            if spell[0] && spell.len() > longest.len() {
                longest = start..start + spell.len();
            }
            start += spell.len();
        }
        // No one can shoot too soon at the present.
        let middle =
            if longest.start == 0 { 0.0 } else { 0.5 * (longest.start + longest.end - 1) as f64 };
        let best = (!longest.is_empty()).then(|| (beat * middle).min(self.max_wait));
        let measured = best.and_then(|wait| Some((self.replay(trial, wait, true)?, wait)));
        let Some((trial, wait)) = measured.or_else(|| {
            let unmeasured = Shot { angle_tolerance: 0.0, speed_tolerance: 0.0, ..trial.shot };
            let unmeasured = Trial { shot: unmeasured, ..trial.clone() };
            Some((self.replay(trial, found?, true).unwrap_or(unmeasured), found?))
        }) else {
            return;
        };
        let mut forgives = |error: f64| {
            let waits = [wait + error, (wait - error).max(0.0)];
            waits.iter().all(|&wait| self.replay(&trial, wait, false).is_some())
        };
        // Beat by beat, since a long stride could land in the walls' next round.
        let mut errors = (1..=MOMENTS).map(|beats| beat * f64::from(beats));
        let wait_tolerance = match errors.find(|&error| !forgives(error)) {
            Some(error) => largest_forgiven((error - 0.5 * beat, error), &mut forgives),
            None => self.max_wait,
        };
        let shot = Shot { wait, wait_tolerance, ..trial.shot };
        let ease = trial.ease * within(wait_tolerance, self.aim.wait_error);
        self.keep(Trial { shot, ease, ..trial });
    }

    /// Searches at different moments find the same routes, and the better of two is kept.
    fn keep(&mut self, trial: Trial) {
        let twin = self.findings.found.iter_mut().find(|known| {
            search::is_kin(known, trial.subject, trial.launch)
                && (known.shot.hole, known.is_placed) == (trial.shot.hole, trial.is_placed)
                && known.route.is_like(&trial.route)
        });
        match twin {
            Some(known) if chance::merit(&trial) > chance::merit(known) => *known = trial,
            Some(_) => {}
            None => self.findings.found.push(trial),
        }
    }
}
