//! The `masatsu` command.

mod commands;
mod failure;
mod input;
mod notes;
mod output;
mod pictures;
mod progress;
mod text;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use commands::{aim, compare, completions, fit, import, run, scenes, schema, sweep};

const EXAMPLES: &str = "\
Examples:
  masatsu run ball --out ball.svg       Slide the red ball, and animate it
  masatsu scenes pool > table.toml      Start a scene of your own
  masatsu run table.toml --json         Run it, and report in JSON
  masatsu fit slide.csv                 Find the friction from tracked positions
  masatsu import hole.svg               Turn a drawing into a scene
  masatsu compare --velocity 5,3 --friction 0.1

Exit status: 0 success, 2 bad input, 3 no answer, 1 anything else.";

/// Exact physics for things that slide or roll across a floor and stop
#[derive(Parser)]
#[command(name = "masatsu", bin_name = "masatsu", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Compare(compare::Args),
    Aim(aim::Args),
    Sweep(sweep::Args),
    Fit(fit::Args),
    Import(import::Args),
    Scenes(scenes::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(args) => run::execute(args),
        Command::Compare(args) => compare::execute(args),
        Command::Aim(args) => aim::execute(args),
        Command::Sweep(args) => sweep::execute(args),
        Command::Fit(args) => fit::execute(args),
        Command::Import(args) => import::execute(args),
        Command::Scenes(args) => scenes::execute(args),
        Command::Schema(args) => schema::execute(args),
        Command::Completions(args) => completions::execute(args, Cli::command()),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
