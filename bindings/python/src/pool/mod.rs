//! Many games of pool that step together, behind the environments in `masatsu/_pool.py`.

mod seat;
mod workers;

use masatsu::Vec2;
use masatsu_bindings::{Failure, FailureKind};
use masatsu_pool::{Discipline, Error, Game, Noise, Turn};
use numpy::{Element, IntoPyArray, PyArrayMethods, PyReadonlyArray2};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::Table;
use crate::failure::raise;
use seat::{Played, Seat, Setup};
use workers::Workers;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    game: String,
    players: usize,
    noise: [f64; 3],
    scatter: Option<usize>,
    max_shots: u64,
    scales: [f64; 7],
    placing: bool,
    keeps_last_shot: bool,
}

/// A game as plain data.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Start {
    positions: Vec<[f64; 2]>,
    sunk: Vec<bool>,
    player: usize,
    solids: i64,
    in_hand: bool,
    breaking: bool,
    winner: i64,
}

impl Start {
    fn of(game: &Game) -> Self {
        let Turn { player, solids, in_hand, breaking, winner, .. } = game.turn();
        let positions = game.positions().iter().map(|at| at.unwrap_or(Vec2::ZERO).to_array());
        let sunk = game.positions().iter().map(Option::is_none).collect();
        let (solids, winner) = (or_minus_one(solids), or_minus_one(winner));
        Self { positions: positions.collect(), sunk, player, solids, in_hand, breaking, winner }
    }

    fn set(&self, game: &mut Game) -> Result<(), Error> {
        let mut turn = Turn::default();
        (turn.player, turn.in_hand, turn.breaking) = (self.player, self.in_hand, self.breaking);
        (turn.solids, turn.winner) = (self.solids.try_into().ok(), self.winner.try_into().ok());
        let balls = self.positions.iter().zip(&self.sunk);
        game.set(&balls.map(|(&at, &sunk)| (!sunk).then(|| at.into())).collect::<Vec<_>>(), turn)
    }
}

/// An environment's game, seed and count of shots, and whether its episode has ended.
type Saved = (Start, u64, u64, bool);

/// The environments of a vector, or the one of a single environment.
#[pyclass(module = "masatsu._native")]
pub(crate) struct Games {
    setup: Setup,
    seats: Vec<Seat>,
    workers: Workers,
}

#[pymethods]
impl Games {
    #[new]
    fn new(py: Python<'_>, count: usize, threads: usize, settings: Settings) -> PyResult<Self> {
        let Settings { scatter, max_shots, scales, placing, keeps_last_shot, .. } = settings;
        let discipline = match settings.game.as_str() {
            "eight-ball" => Discipline::EightBall,
            "nine-ball" => Discipline::NineBall,
            other => {
                let message = format!("game must be 'eight-ball' or 'nine-ball', not '{other}'");
                return Err(refuse(py, message));
            }
        };
        let [angle, speed, tip] = settings.noise;
        let noise = Noise::new(angle, speed, tip).map_err(|error| refuse(py, error))?;
        let game = Game::new(discipline, 0);
        let mut seat = Seat::new(if settings.players == 1 { game.solo() } else { game });
        seat.deal(scatter, 0).map_err(|error| refuse(py, error))?;
        let setup =
            Setup { discipline, noise, scatter, max_shots, scales, placing, keeps_last_shot };
        Ok(Self { setup, seats: vec![seat; count.max(1)], workers: Workers::new(threads) })
    }

    /// Begins the episodes in `mask`: from `starts` if there are any, or else at random. `starts`
    /// and `players` have one item for all, or one each. `seeds` go with their rows.
    fn reset(
        this: &Bound<'_, Self>,
        mask: Vec<bool>,
        seeds: Vec<(usize, u64)>,
        scatter: Option<usize>,
        players: Vec<usize>,
        starts: Vec<Start>,
    ) -> PyResult<()> {
        let py = this.py();
        let Self { setup, seats, workers } = &mut *this.try_borrow_mut().map_err(in_use)?;
        let scatter = scatter.or(setup.scatter);
        let done = py.detach(|| {
            // Whatever may be refused is tried on copies first.
            let (model, is_shared) = (&seats[0], starts.len() == 1);
            if starts.is_empty() {
                let player = players.iter().copied().max().unwrap_or(0);
                model.clone().deal(scatter, player).map_err(|error| error.to_string())?;
            }
            let games = workers.map(starts.iter(), |(row, start)| {
                let mut game = model.game.clone();
                match is_shared || mask[row] {
                    true => start.set(&mut game).map(|()| game),
                    false => Ok(game),
                }
                .map_err(|error| in_row(error, row, starts.len()))
            });
            let games = games.into_iter().collect::<Result<Vec<_>, _>>()?;

            seeds.iter().for_each(|&(row, seed)| seats[row].seed = seed);
            let dealt = workers.map(seats.iter_mut(), |(row, seat)| {
                if mask[row] && games.is_empty() {
                    seat.deal(scatter, players[row % players.len()])?;
                } else if mask[row] {
                    seat.game.clone_from(&games[row % games.len()]);
                    seat.begin();
                }
                Ok(())
            });
            dealt.into_iter().collect::<Result<(), Error>>().map_err(|error| error.to_string())
        });
        done.map_err(|message| refuse(py, message))
    }

    /// Plays a row of `actions` in each game. With `autoreset`, one that has ended begins anew.
    fn step<'py>(
        this: &Bound<'py, Self>,
        actions: PyReadonlyArray2<'py, f64>,
        autoreset: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (py, mut games) = (this.py(), this.try_borrow_mut().map_err(in_use)?);
        let (setup, count) = (games.setup, games.seats.len());
        let (actions, size) = (actions.as_slice()?.to_vec(), setup.action_size());
        let is_bad = |(action, seat): (&[f64], &Seat)| {
            !seat.has_ended && action.iter().any(|number| !number.is_finite())
        };
        if let Some(row) = actions.chunks(size).zip(&games.seats).position(is_bad) {
            let action = &actions[row * size..][..size];
            let message = format!("an action must be finite, not {action:?}");
            return Err(refuse(py, in_row(message, row, count)));
        }
        if let Some(row) = games.seats.iter().position(|seat| seat.has_ended && !autoreset) {
            return Err(refuse(py, in_row("the episode has ended; call reset()", row, count)));
        }
        games.each(py, None, |row, seat| match seat.has_ended {
            true => seat.deal(setup.scatter, 0).map(|()| Played::default()),
            false => Ok(seat.step(&setup, &actions[row * size..][..size])),
        })
    }

    /// What a step that played no shot would give, as `player` or else the next to shoot sees it.
    fn report<'py>(this: &Bound<'py, Self>, player: Option<usize>) -> PyResult<Bound<'py, PyDict>> {
        this.try_borrow_mut().map_err(in_use)?.each(this.py(), player, |_, _| Ok(Played::default()))
    }

    fn save(this: &Bound<'_, Self>) -> PyResult<Vec<Saved>> {
        let save = |seat: &Seat| (Start::of(&seat.game), seat.seed, seat.shots, seat.has_ended);
        Ok(this.try_borrow().map_err(in_use)?.seats.iter().map(save).collect())
    }

    fn restore(&mut self, py: Python<'_>, saved: Vec<Saved>) -> PyResult<()> {
        for (seat, (start, seed, shots, has_ended)) in self.seats.iter_mut().zip(saved) {
            start.set(&mut seat.game).map_err(|error| refuse(py, error))?;
            (seat.seed, seat.shots, seat.has_ended) = (seed, shots, has_ended);
        }
        Ok(())
    }

    fn table(this: &Bound<'_, Self>, index: usize) -> PyResult<Table> {
        Ok(Table(this.try_borrow().map_err(in_use)?.seats[index].game.scene().clone().into()))
    }

    fn last_shot(this: &Bound<'_, Self>) -> PyResult<Option<Table>> {
        let scene = this.try_borrow().map_err(in_use)?.seats[0].last_shot.clone();
        Ok(scene.map(|scene| Table((*scene).into())))
    }

    fn copy(this: &Bound<'_, Self>) -> PyResult<Self> {
        let Self { setup, seats, workers } = &*this.try_borrow().map_err(in_use)?;
        Ok(Self { setup: *setup, seats: seats.clone(), workers: Workers::new(workers.threads) })
    }
}

impl Games {
    /// Acts on each environment and observes it, without the GIL, and gives the results as arrays.
    fn each<'py>(
        &mut self,
        py: Python<'py>,
        observer: Option<usize>,
        act: impl Fn(usize, &mut Seat) -> Result<Played, Error> + Sync + Send,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (count, size) = (self.seats.len(), self.setup.observation_size());
        let mut observations = vec![0.0; count * size];
        let rows = py.detach(|| {
            let seats = self.seats.iter_mut().zip(observations.chunks_mut(size));
            let rows = self.workers.map(seats, |(row, (seat, observation))| {
                let played = act(row, seat)?;
                seat.observe(observer.unwrap_or(seat.game.turn().player), observation);
                Ok((played, seat.game.turn()))
            });
            rows.into_iter().collect::<Result<Vec<_>, Error>>()
        });
        let columns = Columns(PyDict::new(py), rows.map_err(|error| refuse(py, error))?);
        columns.0.set_item("observation", observations.into_pyarray(py).reshape([count, size])?)?;
        columns.add("reward", |played, _| played.reward)?;
        columns.add("terminated", |played, _| played.terminated)?;
        columns.add("truncated", |played, _| played.truncated)?;
        columns.add("foul", |it, _| it.verdict.and_then(|it| it.foul).map_or(0, |it| it as i64))?;
        columns.add("first_ball", |it, _| or_minus_one(it.verdict.and_then(|it| it.first_ball)))?;
        columns.add("potted", |it, _| it.verdict.map_or(0, |it| it.potted.len() as i64))?;
        columns.add("player", |_, turn| turn.player as i64)?;
        columns.add("winner", |_, turn| or_minus_one(turn.winner))?;
        let strokes = columns.1.iter().map(|(played, _)| played.stroke);
        let strokes = strokes.map(|it| [it.degrees, it.speed, it.side, it.height, it.elevation]);
        let strokes = strokes.collect::<Vec<_>>().into_flattened();
        columns.0.set_item("stroke", strokes.into_pyarray(py).reshape([count, 5])?)?;
        Ok(columns.0)
    }
}

/// Named arrays, and the rows that they are taken from.
struct Columns<'py>(Bound<'py, PyDict>, Vec<(Played, Turn)>);

impl Columns<'_> {
    fn add<T: Element>(&self, name: &str, cell: impl Fn(&Played, &Turn) -> T) -> PyResult<()> {
        let cells: Vec<_> = self.1.iter().map(|(played, turn)| cell(played, turn)).collect();
        self.0.set_item(name, cells.into_pyarray(self.0.py()))
    }
}

fn or_minus_one(number: Option<usize>) -> i64 {
    number.map_or(-1, |number| number as i64)
}

/// A message that says which environment it is about, if there are several.
fn in_row(message: impl ToString, row: usize, count: usize) -> String {
    let message = message.to_string();
    if count == 1 { message } else { format!("environment {row}: {message}") }
}

fn in_use<E>(_: E) -> PyErr {
    PyRuntimeError::new_err("another thread is using this environment; give each thread its own")
}

fn refuse(py: Python<'_>, message: impl ToString) -> PyErr {
    raise(py, Failure::new(FailureKind::Input, message.to_string()))
}
