//! The command line.

use std::num::NonZero;
use std::time::Duration;

use lexopt::prelude::*;
use masatsu_soak::Trial;

use crate::Suite;

pub const USAGE: &str = "\
Usage: cargo xtask soak [OPTIONS]

With no counts: 1,000,000 table shots, 100,000 pool shots, 50,000 putts, 10,000 hostile
scenes, 5,000 driven ones, 3,000 with machines, 3,000 with moving walls, 3,000 with spin,
500 crowds, 25,000 answers and 10,000 answers with spin. With any, the others are 0.

  --table N         play N random table shots
  --pool N          play N random pool shots with spin
  --golf N          play N random putts over greens, ramps and belts
  --hostile N       play N hostile scenes on a level floor
  --driven N        play N hostile scenes with slopes, belts, drag, tables and forces
  --machines N      play N hostile scenes with drives, bumpers, one-way walls and water
  --moving N        play N hostile scenes with walls that slide and turn
  --spin N          play N hostile scenes with pucks, curl, noses, lips and impact tables
  --crowds N        play N of any of those with 32 bodies or more
  --answers N       compare N small scenes with the reference simulator
  --spin-answers N  the same, with what --spin has
  --family NAME     of those, play one family alone, such as wedge; it may be repeated,
                    and free- stands for every name that begins so
  --seed N          [default: 1]
  --threads N       [default: all cores]
  --budget N        events allowed between edits [default: the engine's]
  --timeout S       seconds after which a scene counts as hung [default: 60]
  --replay SUITE:N  play one scene, such as hostile:17, and list its edits
  --trace           with --replay: print its events, and for answers the reference's too
  --pieces          with --replay, except of answers: print the pieces of its paths
  --dump            with --replay: print it as a scene file instead";

#[derive(Clone)]
pub struct Options {
    /// In the order of `Suite::ALL`.
    pub counts: [u64; Suite::ALL.len()],
    pub families: Vec<String>,
    pub seed: u64,
    pub threads: usize,
    pub budget: Option<u64>,
    pub timeout: Duration,
    pub replay: Option<(Suite, u64)>,
    pub trace: bool,
    pub pieces: bool,
    pub dump: bool,
}

impl Options {
    /// `None` if help was asked for.
    pub fn from_arguments() -> Result<Option<Self>, lexopt::Error> {
        let mut options = Self {
            counts: [
                1_000_000, 100_000, 50_000, 10_000, 5_000, 3_000, 3_000, 3_000, 500, 25_000, 10_000,
            ],
            families: Vec::new(),
            seed: 1,
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
            budget: None,
            timeout: Duration::from_secs(60),
            replay: None,
            trace: false,
            pieces: false,
            dump: false,
        };
        let mut counts = None;
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long(name) if suite_named(name).is_some() => {
                    let suite = suite_named(name).expect("it was just found");
                    counts.get_or_insert([0; _])[suite as usize] = parser.value()?.parse()?;
                }
                Long("family") => options.families.push(parser.value()?.string()?),
                Long("seed") => options.seed = parser.value()?.parse()?,
                Long("threads") => options.threads = parser.value()?.parse::<NonZero<_>>()?.get(),
                Long("budget") => options.budget = Some(parser.value()?.parse()?),
                Long("timeout") => options.timeout = Duration::from_secs(parser.value()?.parse()?),
                Long("replay") => options.replay = Some(parser.value()?.parse_with(scene_named)?),
                Long("trace") => options.trace = true,
                Long("pieces") => options.pieces = true,
                Long("dump") => options.dump = true,
                Long("help") | Short('h') => return Ok(None),
                _ => return Err(argument.unexpected()),
            }
        }
        if (options.trace || options.pieces || options.dump) && options.replay.is_none() {
            return Err("--trace, --pieces and --dump need --replay".into());
        }
        options.counts = counts.unwrap_or(options.counts);
        Ok(Some(options))
    }

    pub fn wants(&self, family: &str) -> bool {
        let names =
            |name: &String| name == family || (name.ends_with('-') && family.starts_with(name));
        self.families.is_empty() || self.families.iter().any(names)
    }

    /// The trial with the event budget that was asked for.
    pub fn budgeted(&self, mut trial: Trial) -> Trial {
        if let Some(budget) = self.budget {
            trial.world.set_event_budget(budget);
        }
        trial
    }
}

fn suite_named(name: &str) -> Option<Suite> {
    Suite::ALL.into_iter().find(|suite| suite.name() == name)
}

fn scene_named(text: &str) -> Result<(Suite, u64), &'static str> {
    text.split_once(':')
        .and_then(|(suite, number)| Some((suite_named(suite)?, number.parse().ok()?)))
        .ok_or("expected the name of a suite and a number, such as hostile:17")
}
