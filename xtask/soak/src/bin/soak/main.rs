//! Plays random shots and hostile scenes, and reports each one that the engine gets wrong.

mod answers;
mod campaign;
mod dump;
mod options;
mod repeat;

use std::process::ExitCode;

use answers::Question;
use masatsu::World;
use masatsu_soak::{
    Audit, Random, Trial, crowd_scene, driven_scene, golf_shot, hostile_scene, machine_scene,
    moving_scene, pool_shot, spin_scene, table_shot,
};
use options::{Options, USAGE};

/// The kinds of trial.
#[derive(Clone, Copy, PartialEq)]
enum Suite {
    Table,
    Pool,
    Golf,
    Hostile,
    Driven,
    Machines,
    Moving,
    Spin,
    Crowds,
    Answers,
    SpinAnswers,
}

impl Suite {
    const ALL: [Self; 11] = [
        Self::Table,
        Self::Pool,
        Self::Golf,
        Self::Hostile,
        Self::Driven,
        Self::Machines,
        Self::Moving,
        Self::Spin,
        Self::Crowds,
        Self::Answers,
        Self::SpinAnswers,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Pool => "pool",
            Self::Golf => "golf",
            Self::Hostile => "hostile",
            Self::Driven => "driven",
            Self::Machines => "machines",
            Self::Moving => "moving",
            Self::Spin => "spin",
            Self::Crowds => "crowds",
            Self::Answers => "answers",
            Self::SpinAnswers => "spin-answers",
        }
    }

    /// Whether its trials are played again, in frames and through snapshots.
    fn is_repeated(self) -> bool {
        matches!(
            self,
            Self::Golf | Self::Driven | Self::Machines | Self::Moving | Self::Spin | Self::Crowds
        )
    }

    /// Whether its trials are compared with the reference simulator.
    fn has_answers(self) -> bool {
        matches!(self, Self::Answers | Self::SpinAnswers)
    }

    fn trial(self, number: u64, options: &Options) -> Trial {
        let random = &mut Random::new(options.seed, number);
        options.budgeted(match self {
            Self::Table => table_shot(random),
            Self::Pool => POOL_TABLE.with(|table| pool_shot(table, random)),
            Self::Golf => golf_shot(random),
            Self::Hostile => hostile_scene(random),
            Self::Driven => driven_scene(random),
            Self::Machines => machine_scene(random),
            Self::Moving => moving_scene(random),
            Self::Spin => spin_scene(random),
            Self::Crowds => crowd_scene(random),
            Self::Answers | Self::SpinAnswers => Question::numbered(self, number, options).trial(),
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
        Some((suite, number)) if suite.has_answers() && !options.dump => {
            answers::replay(&Question::numbered(suite, number, &options), &options)
        }
        Some((suite, number)) => replay(suite, &suite.trial(number, &options), &options),
        None => campaign::run(&options),
    };
    if is_clean { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Plays one trial in the open: a panic is not caught, and there is no time limit.
fn replay(suite: Suite, trial: &Trial, options: &Options) -> bool {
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
        for body in trial.world.bodies().filter(|_| options.pieces) {
            stretch.path(body.id()).iter().for_each(|piece| println!("{} {piece:?}", body.id()));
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
    let is_repeated = suite.is_repeated() && !audit.rattles_on();
    let verdict =
        verdict.and_then(|()| if is_repeated { repeat::check(trial, world) } else { Ok(()) });
    match &verdict {
        Ok(()) => println!("clean"),
        Err(fault) => println!("{fault}"),
    }
    verdict.is_ok()
}
