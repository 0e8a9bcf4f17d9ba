//! `masatsu run`.

mod play;
mod samples;
mod summary;

use std::path::PathBuf;

use clap::ValueHint;
use masatsu::{Error, Recording};
use masatsu_render::Picture;
use masatsu_scene::Scene;

use crate::{
    failure::Failure,
    input::{self, SceneArgs},
    output::{self, Destination},
    pictures::{self, PictureArgs},
    text, values,
};

const EXAMPLES: &str = "\
Examples:
  masatsu run ball                               A summary, with the seed that was drawn
  masatsu run pool --events                      Every impact, roll, stop and sink
  masatsu run table.toml --json --paths          The exact paths, for another program
  masatsu run pool --out break.svg               An animation; also .gif, .png and .csv
  masatsu run incline --plot --out speed.png     Speed and energy against time
  masatsu run crowd --until 1 --save half.json   Stop early, and keep the state
  masatsu run half.json                          Carry on from it";

/// Run a scene until everything is at rest
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,

    /// Print the report as JSON, with every digit
    #[arg(long)]
    json: bool,

    /// Also give each body's path, as pieces of constant acceleration
    #[arg(long)]
    paths: bool,

    /// Also give the events, in order
    #[arg(long)]
    events: bool,

    /// End at this time if things still move [default: the scene's `until`]
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = values::non_negative)]
    until: Option<f64>,

    /// Give up after this many events [default: 20 million, and 200 more a body]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = values::count)]
    event_budget: Option<u64>,

    /// Write a snapshot of the end, which `masatsu run` carries on from
    #[arg(long, value_name = "FILE.json", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,

    /// Also write a .csv, .svg, .png or .gif file; may be repeated
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: Vec<PathBuf>,

    /// Make the pictures of --out plots of speed and kinetic energy against time
    #[arg(long)]
    plot: bool,

    #[command(flatten)]
    picture: PictureArgs,
}

pub fn execute(args: Args) -> Result<(), Failure> {
    let save = args.save.as_deref().map(Destination::new).transpose()?;
    let formats = [&["csv"], &pictures::FORMATS[..]].concat();
    if let Some(file) = save.as_ref().filter(|file| formats.contains(&file.extension().as_str())) {
        let message = format!("--save writes a JSON snapshot, not a .{} file", file.extension());
        return Err(
            Failure::bad_input(message).hint(format_args!("try --out {}", file.path().display()))
        );
    }
    if save.as_ref().is_some_and(|file| file.extension() == "toml") {
        return Err(Failure::bad_input("--save writes a JSON snapshot, not a .toml file")
            .hint("end its name in .json; `masatsu scenes NAME` prints a built-in scene as TOML"));
    }
    let outs = args.out.iter().map(|path| pictures::destination(path, &formats));
    let outs = outs.collect::<Result<Vec<_>, _>>()?;
    let options =
        if args.plot { args.picture.plot_options(&outs)? } else { args.picture.options(&outs)? };
    let mut scene = args.scene.load()?;
    check(&args, &scene, save.as_ref(), &outs)?;

    let (tables, drawings): (Vec<_>, Vec<_>) =
        outs.iter().partition(|file| file.extension() == "csv");
    let start = (!tables.is_empty()).then(|| scene.world.clone());
    let mut recording = match (args.paths || !drawings.is_empty(), args.events) {
        (true, true) => Some(Recording::new()),
        (true, false) => Some(Recording::paths_only()),
        (false, true) => Some(Recording::events_only()),
        (false, false) => None,
    };
    let own_budget = args.event_budget.map(|budget| scene.world.set_event_budget(budget));
    let played = play::play(&mut scene, args.until, recording.as_mut());
    // Like --until, the flag is for this run alone, and must not live on in a snapshot.
    if let Some(own_budget) = own_budget {
        scene.world.set_event_budget(own_budget);
    }
    let finished = match played {
        Ok(()) => Ok(()),
        // The state so far is valid, and is reported and saved like any other.
        Err(error @ Error::BudgetSpent { .. }) => {
            Err(Failure::engine(&scene, &error).hint(format_args!(
                "the results end at time {}; raise --event-budget, or end sooner with --until",
                text::short(scene.world.time())
            )))
        }
        Err(error) => return Err(Failure::engine(&scene, &error)),
    };
    let recording = recording.unwrap_or_else(Recording::new);

    // One output that fails must not cost the others, so all are tried before any is reported.
    let mut outcomes = Vec::new();
    outcomes.extend(save.map(|file| file.write(|out| scene.write_snapshot(out))));
    if let Some(start) = &start {
        let rate =
            args.picture.fps.unwrap_or(60.0) / args.picture.speed.unwrap_or(scene.looks.speed());
        outcomes.extend(tables.iter().map(|file| samples::write(file, start, &scene, rate)));
    }
    if !drawings.is_empty() {
        let draw = if args.plot { Picture::of_plots } else { Picture::of_run };
        let picture = draw(&scene, &recording, &options);
        outcomes.extend(drawings.iter().map(|file| pictures::write(file, &picture)));
    }
    outcomes.push(print_report(&args, &scene, &recording));
    outcomes.push(finished);
    Failure::all(outcomes)
}

/// Refuses, before the run, what could only end badly after it.
fn check(
    args: &Args,
    scene: &Scene,
    save: Option<&Destination>,
    outs: &[Destination],
) -> Result<(), Failure> {
    input::check_until(scene, args.until)?;
    // A snapshot may be carried forward in place, but a scene file is somebody's work.
    let input = args.scene.path();
    if outs
        .iter()
        .chain(save.filter(|_| !scene.is_from_snapshot()))
        .any(|file| file.replaces(input) && input.exists())
    {
        return Err(Failure::bad_input(format_args!(
            "that would overwrite the scene, {}; choose another name",
            input.display()
        )));
    }
    Ok(())
}

fn print_report(args: &Args, scene: &Scene, recording: &Recording) -> Result<(), Failure> {
    output::print(|out| {
        if args.json {
            let mut report = scene.report();
            if args.paths {
                report = report.paths(recording);
            }
            if args.events {
                report = report.events(recording);
            }
            return report.write_json(out);
        }
        summary::overview(out, scene)?;
        if args.paths {
            summary::paths(out, scene, recording)?;
        }
        if args.events {
            summary::events(out, scene, recording.events())?;
        }
        Ok(())
    })
}
