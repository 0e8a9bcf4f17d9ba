//! The engine's answer beside the reference's.

use std::time::{Duration, Instant};

use masatsu::{State, World};
use masatsu_reference::vector;
use masatsu_soak::{Fault, FaultKind};

use super::Question;
use super::path::PathError;
use super::truth::{Doubt, Ending, error_of};

/// How near the engine must come, as a share of the distance travelled.
const TOLERANCE: f64 = 1e-3;
/// A scene has lasting contact if something presses for more than this share of it.
const LASTING: f64 = 1e-3;

/// What came of one scene.
#[derive(Clone, Copy)]
pub struct Comparison {
    pub is_square: bool,
    pub reference_time: Duration,
    pub result: Result<Errors, Doubt>,
    /// For a free body: in the scene, and in its copy.
    pub paths: Option<Result<[PathError; 2], Doubt>>,
}

/// How far from the reference's fine run others ended, as shares of the distance travelled.
#[derive(Clone, Copy)]
pub struct Errors {
    pub engine: f64,
    pub engine_turned: f64,
    pub reference: f64,
    /// By the reference's account.
    pub has_lasting_contact: bool,
}

impl Question {
    /// Takes the engine's finished worlds: the scene, and its turned copy.
    pub fn compare(&self, world: &World, turned: &World) -> Comparison {
        let clock = Instant::now();
        let result = self.fine_run().and_then(|truth| {
            Ok(Errors {
                reference: self.confirm(&truth)?,
                engine: error_of(&endings(world), &truth),
                engine_turned: error_of(&self.turned_back(turned), &truth),
                has_lasting_contact: truth.pressing_time > LASTING * truth.time,
            })
        });
        let paths = self.is_free.then(|| self.path_errors());
        Comparison { is_square: self.is_square, reference_time: clock.elapsed(), result, paths }
    }

    pub(super) fn turned_back(&self, turned: &World) -> Vec<Ending> {
        let back = |ending: Ending| Ending { position: self.copy.undo(ending.position), ..ending };
        endings(turned).into_iter().map(back).collect()
    }
}

pub(super) fn endings(world: &World) -> Vec<Ending> {
    let endings = world.bodies().map(|body| Ending {
        position: vector(body.position().x, body.position().y),
        is_sunk: body.state() == State::Sunk,
    });
    endings.collect()
}

impl Comparison {
    /// A scene that is left out passes.
    pub fn verdict(&self) -> Result<(), Fault> {
        self.verdict_on_ends().and(self.verdict_on_paths())
    }

    fn verdict_on_paths(&self) -> Result<(), Fault> {
        match self.paths {
            Some(Ok([plain, turned])) if !(plain.is_within(1.0) && turned.is_within(1.0)) => {
                Err(Fault {
                    kind: FaultKind::WrongPath,
                    detail: format!("{plain}; turned, {turned}"),
                })
            }
            _ => Ok(()),
        }
    }

    fn verdict_on_ends(&self) -> Result<(), Fault> {
        let Ok(Errors { engine, engine_turned, .. }) = self.result else { return Ok(()) };
        let kind = match (engine <= TOLERANCE, engine_turned <= TOLERANCE) {
            (true, true) => return Ok(()),
            (true, false) => FaultKind::WrongWhenTurned,
            (false, _) => FaultKind::WrongAnswer,
        };
        let [plain, turned] = [engine, engine_turned].map(|error| {
            if error.is_finite() {
                format!("off by {error:.1e}")
            } else {
                "wrong in what sank".into()
            }
        });
        Err(Fault { kind, detail: format!("{plain}; turned, {turned}") })
    }
}
