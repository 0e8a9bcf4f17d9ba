//! One environment: a game, with its actions, observations and rewards.

use masatsu::Strike;
use masatsu_pool::{Discipline, Error, Game, Noise, Stroke, Verdict};
use masatsu_scene::Scene;

/// The reward for winning, and the cost of losing.
const STAKE: f64 = 5.0;

/// What all the environments of a vector share.
#[derive(Clone, Copy)]
pub(super) struct Setup {
    pub discipline: Discipline,
    pub noise: Noise,
    pub scatter: Option<usize>,
    pub max_shots: u64,
    /// What each number of an action is multiplied by. There are two more for placing the cue ball.
    pub scales: [f64; 7],
    pub placing: bool,
    pub keeps_last_shot: bool,
}

impl Setup {
    pub fn action_size(&self) -> usize {
        if self.placing { 7 } else { 5 }
    }

    pub fn observation_size(&self) -> usize {
        4 * self.discipline.ball_count() + 2
    }

    fn stroke(&self, action: &[f64]) -> Stroke {
        let scaled = |k: usize, least: f64| action[k].clamp(least, 1.0) * self.scales[k];
        // The direction goes round, and the speed starts from -1.
        let speed = (scaled(1, -1.0) + self.scales[1]) / 2.0;
        let mut stroke = Stroke::new(action[0] % 2.0 * self.scales[0], speed);
        (stroke.side, stroke.height) = (scaled(2, -1.0), scaled(3, -1.0));
        stroke.elevation = scaled(4, 0.0);
        stroke
    }
}

/// How a step went. The default is that of a step that played no shot.
#[derive(Clone, Copy, Default)]
pub(super) struct Played {
    pub reward: f64,
    pub terminated: bool,
    pub truncated: bool,
    pub verdict: Option<Verdict>,
    pub stroke: Stroke,
}

#[derive(Clone)]
pub(super) struct Seat {
    pub game: Game,
    /// Counts up, to give each rack and each shot a seed of its own.
    pub seed: u64,
    pub shots: u64,
    pub has_ended: bool,
    /// The table just after the cue ball was struck.
    pub last_shot: Option<Box<Scene>>,
}

impl Seat {
    pub fn new(game: Game) -> Self {
        Self { game, seed: 0, shots: 0, has_ended: false, last_shot: None }
    }

    /// Begins an episode at random.
    pub fn deal(&mut self, scatter: Option<usize>, player: usize) -> Result<(), Error> {
        let seed = self.next_seed();
        match scatter {
            Some(count) => self.game.scatter(count, seed)?,
            None => self.game.rack(seed),
        }
        self.begin();
        let mut turn = self.game.turn();
        turn.player = player;
        self.game.set_turn(turn)
    }

    /// Begins an episode from the game as it is. That of a game which is won has already ended.
    pub fn begin(&mut self) {
        self.has_ended = self.game.turn().winner.is_some();
        (self.shots, self.last_shot) = (0, None);
    }

    pub fn step(&mut self, setup: &Setup, action: &[f64]) -> Played {
        let player = self.game.turn().player;
        let stroke = setup.noise.apply(setup.stroke(action), self.next_seed());
        // The action has been checked, so what fails is a shot that the engine could not finish.
        let verdict = self.shoot(setup, action, stroke.into()).ok();
        self.shots += 1;
        let winner = self.game.turn().winner;
        let reward = match (winner, verdict) {
            (Some(winner), _) if winner == player => STAKE,
            (Some(_), _) => -STAKE,
            (None, Some(Verdict { foul: Some(_), .. })) => -1.0,
            (None, verdict) => verdict.map_or(0, |verdict| verdict.potted.len()) as f64,
        };
        let terminated = winner.is_some();
        // As in Gymnasium's `TimeLimit`, the last shot is truncated even if it wins.
        let truncated = self.shots >= setup.max_shots || verdict.is_none();
        self.has_ended = terminated || truncated;
        Played { reward, terminated, truncated, verdict, stroke }
    }

    /// Writes what `player` sees.
    pub fn observe(&self, player: usize, observation: &mut [f32]) {
        let (turn, targets) = (self.game.turn(), self.game.targets(player));
        let (balls, flags) = observation.as_chunks_mut::<4>();
        for (number, (row, position)) in balls.iter_mut().zip(self.game.positions()).enumerate() {
            *row = match position {
                Some(at) => [at.x as f32, at.y as f32, 0.0, targets.contains(number).into()],
                None => [0.0, 0.0, 1.0, 0.0],
            };
        }
        flags.copy_from_slice(&[turn.in_hand.into(), turn.breaking.into()]);
    }

    fn shoot(&mut self, setup: &Setup, action: &[f64], strike: Strike) -> Result<Verdict, Error> {
        if setup.placing && self.game.turn().in_hand {
            self.game.place([5, 6].map(|k| action[k].clamp(-1.0, 1.0) * setup.scales[k]))?;
        }
        if setup.keeps_last_shot {
            let scene = self.last_shot.insert(Box::new(self.game.scene().clone()));
            scene.world.strike(self.game.balls()[0], strike)?;
        }
        self.game.shoot(strike)
    }

    fn next_seed(&mut self) -> u64 {
        self.seed = self.seed.wrapping_add(1);
        self.seed
    }
}
