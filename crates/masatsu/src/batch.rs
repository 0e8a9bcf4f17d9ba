//! Many shots from one world.

use alloc::vec::Vec;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::{
    BodyId, Ending, Error, Event, EventKind, HoleId, Launch, Limit, Obstacle, Recording, State,
    Vec2, World,
};

/// How one shot ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Why the shot was refused or did not finish. The other fields show how far it got.
    pub error: Option<Error>,
    /// Whether the shot was played and everything came to rest.
    pub at_rest: bool,
    /// The world's clock at the end.
    pub time: f64,
    /// The impacts during this shot.
    pub impacts: u64,
    /// The first thing that the launched body touched.
    pub first_hit: Option<Obstacle>,
    /// Every body, in the order of [`World::bodies`].
    pub bodies: Vec<Placing>,
}

/// Where a shot left one body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placing {
    /// The body.
    pub body: BodyId,
    /// Its centre.
    pub position: Vec2,
    /// What it is doing.
    pub state: State,
    /// The hole that it is in, whether it sank in this shot or before.
    pub hole: Option<HoleId>,
    sunk_before: bool,
}

impl Outcome {
    /// In a word: `"ok"` at rest, `"moving"` if a limit ended it, or for a failure `"never-stops"`,
    /// `"budget-spent"` or `"refused"`.
    pub const fn status(&self) -> &'static str {
        match self.error {
            None if self.at_rest => "ok",
            None => "moving",
            Some(Error::NeverStops { .. }) => "never-stops",
            Some(Error::BudgetSpent { .. }) => "budget-spent",
            Some(_) => "refused",
        }
    }

    /// The bodies that this shot sank, each with its hole.
    pub fn sunk(&self) -> impl Iterator<Item = (BodyId, HoleId)> {
        let in_play = self.bodies.iter().filter(|placing| !placing.sunk_before);
        in_play.filter_map(|placing| Some((placing.body, placing.hole?)))
    }
}

impl World {
    /// Plays one shot to rest on a copy of this world.
    pub fn play(&self, body: BodyId, launch: impl Into<Launch>) -> Outcome {
        Player::new(self, body, Limit::REST).play(launch.into())
    }

    /// Plays each launch to rest on its own copy of this world, and gives the outcomes in order.
    ///
    /// With the `parallel` feature it uses rayon's current thread pool, and the bits are the same
    /// on any number of threads. Shots share nothing, so to stream, show progress or cancel, call
    /// it on one chunk of launches after another.
    ///
    /// ```
    /// use masatsu::{Body, Surface, World};
    ///
    /// let mut world = World::with_gravity(Surface::new(0.5), 1.0)?;
    /// let puck = world.add_body(Body::disc(0.1))?;
    /// let outcomes = world.play_all(puck, &[[1.0, 0.0], [f64::NAN, 0.0], [0.0, 2.0]])?;
    /// assert!(outcomes[1].error.is_some());
    /// assert_eq!(outcomes[2].bodies[0].position.to_array(), [0.0, 4.0]);
    /// # Ok::<(), masatsu::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the body is stale or sunk. A shot that fails is marked in its own [`Outcome::error`].
    pub fn play_all<L>(&self, body: BodyId, launches: &[L]) -> Result<Vec<Outcome>, Error>
    where
        L: Into<Launch> + Copy + Sync,
    {
        self.play_all_until(body, launches, Limit::REST)
    }

    /// [`play_all`](Self::play_all), but each shot ends at `limit`, if not before.
    ///
    /// # Errors
    ///
    /// If the body is stale or sunk, or the limit's time has passed.
    pub fn play_all_until<L>(
        &self,
        body: BodyId,
        launches: &[L],
        limit: Limit,
    ) -> Result<Vec<Outcome>, Error>
    where
        L: Into<Launch> + Copy + Sync,
    {
        self.require_in_play(body)?;
        self.check_limit(limit)?;
        let player = || Player::new(self, body, limit);
        #[cfg(feature = "parallel")]
        let outcomes =
            launches.par_iter().map_init(player, |player, &launch| player.play(launch.into()));
        #[cfg(not(feature = "parallel"))]
        let outcomes = {
            let mut player = player();
            launches.iter().map(move |&launch| player.play(launch.into()))
        };
        Ok(outcomes.collect())
    }

    pub(crate) fn require_in_play(&self, body: BodyId) -> Result<(), Error> {
        if self.body(body)?.state() == State::Sunk { Err(Error::Sunk { body }) } else { Ok(()) }
    }
}

/// One thread's working copy, kept between shots for its allocations.
struct Player<'a> {
    start: &'a World,
    body: BodyId,
    limit: Limit,
    world: World,
    recording: Recording,
}

impl<'a> Player<'a> {
    fn new(start: &'a World, body: BodyId, limit: Limit) -> Self {
        Self { start, body, limit, world: start.clone(), recording: Recording::events_only() }
    }

    fn play(&mut self, launch: Launch) -> Outcome {
        self.world.clone_from(self.start);
        let mut first_hit = None;
        let ending = self.run(launch, &mut first_hit);
        let bodies = self.world.bodies().zip(self.start.bodies()).map(|(body, before)| Placing {
            body: body.id(),
            position: body.position(),
            state: body.state(),
            hole: body.hole(),
            sunk_before: before.hole().is_some(),
        });
        let mut placings = Vec::with_capacity(self.world.body_count());
        placings.extend(bodies);
        Outcome {
            error: ending.err(),
            at_rest: ending == Ok(Ending::Rest),
            time: self.world.time(),
            impacts: self.world.impacts() - self.start.impacts(),
            first_hit,
            bodies: placings,
        }
    }

    fn run(&mut self, launch: Launch, first_hit: &mut Option<Obstacle>) -> Result<Ending, Error> {
        let Self { start, body, limit, world, recording } = self;
        world.launch(*body, launch)?;
        // Recording costs time, so it goes on only until the first hit.
        let (mut left, mut stretch) = (*limit, 4);
        while first_hit.is_none() {
            recording.clear();
            let ending = world.record(left.events(stretch.min(left.events_left())), recording);
            *first_hit = recording.events().iter().find_map(|event| touched(event, *body));
            left = limit.left_after(&start.clock, &world.clock);
            if ending != Ok(Ending::Events) || left.events_left() == 0 {
                return ending;
            }
            stretch = (2 * stretch).min(1 << 16);
        }
        world.run_until(left)
    }
}

/// What `body` hit or began to push in this event, whichever side of it the body was on.
pub(crate) fn touched(event: &Event, body: BodyId) -> Option<Obstacle> {
    let (EventKind::Impact { other, .. } | EventKind::ContactBegin { other, .. }) = event.kind
    else {
        return None;
    };
    if event.body == body {
        Some(other)
    } else {
        (other == Obstacle::Body(body)).then_some(Obstacle::Body(event.body))
    }
}
