//! Playing a launch to its end and judging it, within the caller's effort.

use super::leash::Leash;
use super::problem::Problem;
use super::question::Shot;
use super::route::Route;
use crate::{Ending, Error, Recording, Vec2, World};

/// Bodies plus events that count as one simulation.
pub(super) const WORK_PER_SIMULATION: u64 = 100;

/// A launch by its angle in radians and its speed.
#[derive(Clone, Copy)]
pub(super) struct Polar {
    pub angle: f64,
    pub speed: f64,
}

/// A launch and what came of it.
#[derive(Clone)]
pub(super) struct Trial {
    pub launch: Polar,
    pub shot: Shot,
    pub route: Route,
    /// Where the subject ended.
    pub place: Vec2,
    /// It has the banks asked for, and sinks nothing that must stay up.
    pub is_fair: bool,
}

impl Trial {
    /// Whether it does what was asked, to within `distance` if that is to stop at a point.
    pub fn succeeds(&self, problem: &Problem<'_>, distance: f64) -> bool {
        let arrives = if problem.is_sink() {
            self.shot.hole.is_some() && problem.goals.iter().any(|goal| goal.hole == self.shot.hole)
        } else {
            self.shot.miss <= distance
        };
        arrives && self.is_fair
    }

    pub fn is_nearer_than(&self, other: &Self) -> bool {
        (!self.is_fair, self.shot.miss) < (!other.is_fair, other.shot.miss)
    }
}

/// Runs every simulation of a search, and counts them.
pub(super) struct Simulator<'a> {
    pub problem: &'a Problem<'a>,
    pub simulations: u32,
    /// The effort used so far.
    pub spent: u64,
    /// The best of all that were played to the end at an allowed speed.
    pub nearest: Option<Trial>,
    leash: Leash,
    world: World,
    events: Recording,
}

impl<'a> Simulator<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        let (world, events) = (problem.world.clone(), Recording::events_only());
        Self {
            problem,
            simulations: 0,
            spent: 0,
            nearest: None,
            leash: Leash::new(problem),
            world,
            events,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.spent >= self.problem.aim.effort.into()
    }

    /// Hands `run` a fresh copy of the world just after the launch.
    pub fn simulate<T>(
        &mut self,
        launch: Polar,
        run: impl FnOnce(&mut World, Leash) -> T,
    ) -> Option<T> {
        if self.is_spent() {
            return None;
        }
        let start = self.problem.world;
        let bodies = start.body_count() as u64;
        self.world.clone_from(start);
        let launched = self.world.launch(self.problem.striker.id, velocity(launch));
        let result = launched.ok().map(|()| run(&mut self.world, self.leash));
        let work = bodies + self.world.event_count() - start.event_count();
        self.simulations += 1;
        self.spent += 1 + work / WORK_PER_SIMULATION;
        result
    }

    /// `None` if the effort is spent or the shot does not end.
    pub fn play(&mut self, launch: Polar) -> Option<Trial> {
        let problem = self.problem;
        let mut events = core::mem::replace(&mut self.events, Recording::events_only());
        events.clear();
        let ending =
            self.simulate(launch, |world, leash| leash.record(world, u64::MAX, &mut events));
        let mut route = Route::new(problem);
        route.extend(problem, events.events());
        self.events = events;

        let subject = self.world.body(problem.subject.id).ok()?;
        let (place, hole) = (subject.position(), subject.hole());
        // On a floor with no friction a body can sink while the rest go on for ever.
        let settled = match ending? {
            Ok(Ending::Rest) => true,
            Ok(_) | Err(Error::NeverStops { .. }) => hole.is_some() && !problem.aim.keep_striker,
            _ => false,
        };
        if !settled {
            return None;
        }
        let misses = problem.goals.iter().map(|goal| match goal.hole {
            Some(_) if goal.hole == hole => 0.0,
            _ => (place.distance(goal.center) - goal.radius).max(0.0),
        });
        let must_stay = problem.aim.keep_striker || !problem.is_sink();
        let scratched = must_stay && self.world.body(problem.striker.id).ok()?.hole().is_some();
        let shot = Shot {
            velocity: velocity(launch),
            miss: misses.fold(f64::INFINITY, f64::min),
            banks: route.banks(),
            hole,
            angle_tolerance: 0.0,
            speed_tolerance: 0.0,
            wait: 0.0,
            wait_tolerance: 0.0,
        };
        let is_fair = !scratched && problem.aim.banks.is_none_or(|banks| banks == shot.banks);
        let trial = Trial { launch, shot, route, place, is_fair };
        if launch.speed <= self.top_speed()
            && self.nearest.as_ref().is_none_or(|nearest| trial.is_nearer_than(nearest))
        {
            self.nearest = Some(trial.clone());
        }
        Some(trial)
    }

    /// [`play`](Self::play), slowed to the top speed if it is over it.
    pub fn play_allowed(&mut self, launch: Polar) -> Option<Trial> {
        self.play(Polar { speed: launch.speed.min(self.top_speed()), ..launch })
    }

    /// Leaves room for the rounding of a velocity's length.
    pub fn top_speed(&self) -> f64 {
        self.problem.max_speed * (1.0 - 4.0 * f64::EPSILON)
    }
}

fn velocity(launch: Polar) -> Vec2 {
    // Adding zero turns −0 into 0.
    Vec2::from_angle(launch.angle) * launch.speed + Vec2::ZERO
}
