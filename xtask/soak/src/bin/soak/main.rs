//! Plays random shots and hostile scenes, and reports each one that the engine gets wrong.

mod answers;
mod campaign;
mod dump;
mod options;

use std::process::ExitCode;

use answers::Question;
use masatsu::World;
use masatsu_soak::{Audit, Random, Trial, hostile_scene, pool_shot, table_shot};
use options::{Options, USAGE};

/// The kinds of trial.
#[derive(Clone, Copy, PartialEq)]
enum Suite {
    Table,
    Pool,
    Hostile,
    Answers,
}

impl Suite {
    const ALL: [Self; 4] = [Self::Table, Self::Pool, Self::Hostile, Self::Answers];

    fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Pool => "pool",
            Self::Hostile => "hostile",
            Self::Answers => "answers",
        }
    }

    fn trial(self, number: u64, options: &Options) -> Trial {
        let random = &mut Random::new(options.seed, number);
        options.budgeted(match self {
            Self::Table => table_shot(random),
            Self::Pool => POOL_TABLE.with(|table| pool_shot(table, random)),
            Self::Hostile => hostile_scene(random),
            Self::Answers => Question::draw(random).trial(),
        })
    }
}

thread_local! {
    static POOL_TABLE: World =
        masatsu_scene::Scene::built_in("pool", 0).expect("pool is built in").world;
}

fn main() -> ExitCode {
    let options = match Options::from_arguments() {
        Ok(Some(options)) => options,
        Ok(None) => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        Err(error) => {
            eprintln!("error: {error}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    let is_clean = match options.replay {
        Some((Suite::Answers, number)) if !options.dump => {
            answers::replay(&Question::numbered(number, &options), &options)
        }
        Some((suite, number)) => replay(&suite.trial(number, &options), &options),
        None => campaign::run(&options),
    };
    if is_clean { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Plays one trial in the open: a panic is not caught, and there is no time limit.
fn replay(trial: &Trial, options: &Options) -> bool {
    if options.dump {
        if !trial.edits.is_empty() {
            eprintln!("warning: the scene leaves out {} edits", trial.edits.len());
        }
        println!("{:#}", dump::scene(trial));
        return true;
    }
    println!("{}: {} bodies, until {:?}", trial.family, trial.world.body_count(), trial.until);
    for (time, edit) in &trial.edits {
        println!("at {time}: {edit:?}");
    }
    let mut audit = Audit::new(trial);
    let verdict = audit.play(trial, |stretch| {
        for event in stretch.events().iter().filter(|_| options.trace) {
            println!("{} {} {:?}", event.time, event.body, event.kind);
        }
        Ok(())
    });
    let world = audit.world();
    println!(
        "reached {} after {} events and {} impacts, in {:.2?}; lasting contact: {}",
        world.time(),
        world.event_count(),
        world.impacts(),
        audit.engine_time(),
        audit.saw_lasting_contact(),
    );
    match &verdict {
        Ok(()) => println!("clean"),
        Err(fault) => println!("{fault}"),
    }
    verdict.is_ok()
}
