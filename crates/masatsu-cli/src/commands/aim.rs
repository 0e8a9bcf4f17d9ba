//! `masatsu aim`.

use std::io::{self, Write};

use masatsu::{Aim, Aimed, Shot, Vec2};
use masatsu_scene::Scene;
use serde::Serialize;

use crate::{failure::Failure, input::SceneArgs, output, text, values};

const EXAMPLES: &str = "\
Examples:
  masatsu aim minigolf --body ball --sink ball              A hole in one
  masatsu aim shuffleboard --body red-1 --to 2.6,0          Stop on a spot
  masatsu aim carrom --body striker --to -0.2,0 --banks 2   The same, off two walls
  masatsu aim pool --body cue --sink 12 --keep-striker      A pot that does not scratch
  masatsu aim windmill --body ball --sink ball --hole cup   Past a turning blade, not in the pond

When no shot is found, the nearest miss is given and the exit status is 3.";

/// Find the launches that stop a body on a spot, or sink one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("goal").required(true))]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,

    /// The body to launch
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    body: String,

    /// Leave it at rest here
    #[arg(long, group = "goal", value_name = "X,Y", allow_hyphen_values = true)]
    #[arg(value_parser = values::vector)]
    to: Option<Vec2>,

    /// Sink this body, which may be the one launched
    #[arg(long, group = "goal", value_name = "OTHER", allow_negative_numbers = true)]
    sink: Option<String>,

    /// With --sink: sink it in this hole [default: any]
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    hole: Option<String>,

    /// With --sink: do not sink the launched body as well
    #[arg(long)]
    keep_striker: bool,

    /// Take exactly this many wall impacts on the way [default: any]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    banks: Option<u32>,

    /// Launch no faster than this [default: ample for the scene]
    #[arg(long, value_name = "SPEED", allow_hyphen_values = true, value_parser = values::positive)]
    max_speed: Option<f64>,

    /// Wait up to this long before launching, as for a moving wall to pass [default: 0]
    ///
    /// Everything carries on meanwhile, so start the body at rest to launch it from where it is.
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = values::non_negative)]
    max_wait: Option<f64>,

    /// With --to: stop at least this near [default: at most 1e-7 of the scene's size]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true)]
    #[arg(value_parser = values::positive)]
    tolerance: Option<f64>,

    /// With --to: forgive an error if it stops this near [default: the body's radius]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true)]
    #[arg(value_parser = values::positive)]
    margin: Option<f64>,

    /// Run at most this many simulations
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = values::count)]
    #[arg(default_value_t = Aim::DEFAULT_EFFORT.into())]
    effort: u64,

    /// Give at most this many shots [default: 5]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = values::count)]
    shots: Option<u64>,

    /// Print the shots as JSON, with every digit
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> Result<(), Failure> {
    let scene = args.scene.load()?;
    let aim = question(&args, &scene)?;
    let bodies = [("--body", &*args.body), ("--sink", args.sink.as_deref().unwrap_or_default())];
    let aimed =
        scene.world.aim(&aim).map_err(|error| Failure::question(&scene, &error, &bodies))?;
    output::print(|out| {
        if args.json {
            return write_json(out, &scene, &aimed);
        }
        write_table(out, &scene, &aimed, args.max_wait.is_some_and(|wait| wait > 0.0))
    })?;
    if !aimed.shots.is_empty() {
        return Ok(());
    }
    let searched = text::counted(aimed.simulations.into(), "simulation", "simulations");
    let nearest = aimed.nearest_miss.map_or_else(String::new, |shot| {
        if args.banks.is_some_and(|banks| banks != shot.banks) {
            format!("; the nearest miss has {}", text::counted(shot.banks.into(), "bank", "banks"))
        } else if args.keep_striker && shot.miss == 0.0 {
            "; the nearest miss does not keep the striker".into()
        } else {
            format!("; the nearest miss ends {} away", text::short(shot.miss))
        }
    });
    let has_moving_wall = scene.world.walls().any(|(_, wall)| wall.get_motion().is_some());
    let flags = if has_moving_wall { "--max-wait, --effort" } else { "--effort" };
    Err(Failure::no_answer(format_args!("no shot found in {searched}{nearest}"))
        .hint(format_args!("there may be none; to look further, raise {flags} or --max-speed")))
}

fn question(args: &Args, scene: &Scene) -> Result<Aim, Failure> {
    let body = scene.find_body(&args.body)?;
    let aim = match (args.to, &args.sink) {
        (Some(point), _) => Aim::stop_at(body, point),
        (None, Some(target)) => Aim::sink(body, scene.find_body(target)?),
        (None, None) => return Err(Failure::bad_input("give --to or --sink")),
    };
    let hole = args.hole.as_deref().map(|name| scene.find_hole(name)).transpose()?;
    let capped = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
    let aim = hole.into_iter().fold(aim, Aim::hole);
    let aim = args.banks.into_iter().fold(aim, Aim::banks);
    let aim = args.max_speed.into_iter().fold(aim, Aim::max_speed);
    let aim = args.max_wait.into_iter().fold(aim, Aim::max_wait);
    let aim = args.tolerance.into_iter().fold(aim, Aim::tolerance);
    let aim = args.margin.into_iter().fold(aim, Aim::margin);
    let aim = args.shots.map(capped).into_iter().fold(aim, Aim::shots);
    Ok(aim.keep_striker(args.keep_striker).effort(capped(args.effort)))
}

#[derive(Serialize)]
struct Report {
    shots: Vec<ShotReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest_miss: Option<ShotReport>,
    simulations: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

#[derive(Serialize)]
struct ShotReport {
    velocity: [f64; 2],
    miss: f64,
    speed: f64,
    degrees: f64,
    banks: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    hole: Option<String>,
    angle_tolerance: f64,
    speed_tolerance: f64,
    wait: f64,
    wait_tolerance: f64,
}

impl ShotReport {
    fn new(scene: &Scene, shot: &Shot) -> Self {
        Self {
            velocity: shot.velocity.to_array(),
            miss: shot.miss,
            speed: shot.velocity.length(),
            degrees: shot.velocity.to_angle().to_degrees(),
            banks: shot.banks,
            hole: shot.hole.map(|hole| scene.hole_name(hole).into_owned()),
            angle_tolerance: shot.angle_tolerance,
            speed_tolerance: shot.speed_tolerance,
            wait: shot.wait,
            wait_tolerance: shot.wait_tolerance,
        }
    }
}

fn write_json(out: &mut dyn Write, scene: &Scene, aimed: &Aimed) -> io::Result<()> {
    let report = Report {
        shots: aimed.shots.iter().map(|shot| ShotReport::new(scene, shot)).collect(),
        nearest_miss: aimed.nearest_miss.map(|shot| ShotReport::new(scene, &shot)),
        simulations: aimed.simulations,
        seed: scene.seed,
    };
    serde_json::to_writer(&mut *out, &report)?;
    writeln!(out)
}

fn write_table(out: &mut dyn Write, scene: &Scene, aimed: &Aimed, waits: bool) -> io::Result<()> {
    let found = !aimed.shots.is_empty();
    let shots = if found { &aimed.shots[..] } else { aimed.nearest_miss.as_slice() };
    if shots.is_empty() {
        return Ok(());
    }
    let count = text::counted(shots.len() as u64, "shot", "shots, best first");
    let seed = scene.seed.map_or_else(String::new, |seed| format!(" (seed {seed})"));
    writeln!(out, "{}{seed}\n", if found { &count } else { "The nearest miss" })?;

    let sinks = found && shots[0].hole.is_some();
    let mut header = Vec::from_iter(waits.then_some("wait"));
    header.extend(["velocity", "speed", "degrees", "banks", if sinks { "hole" } else { "miss" }]);
    header.extend(found.then_some("forgives"));
    let mut rows = vec![header.into_iter().map(String::from).collect()];
    for shot in shots {
        let report = ShotReport::new(scene, shot);
        let mut row = Vec::from_iter(waits.then(|| text::short(shot.wait)));
        row.extend([
            text::pair(shot.velocity),
            text::short(report.speed),
            text::short(report.degrees),
            shot.banks.to_string(),
            report.hole.filter(|_| sinks).unwrap_or_else(|| rough(shot.miss)),
        ]);
        let (angle, speed) = (rough(shot.angle_tolerance), rough(100.0 * shot.speed_tolerance));
        let mut forgives = format!("±{angle}° or ±{speed}% of speed");
        if waits {
            forgives += &format!(" or ±{} of wait", rough(shot.wait_tolerance));
        }
        row.extend(found.then_some(forgives));
        rows.push(row);
    }
    text::table(out, &rows)
}

/// A number to two significant figures.
fn rough(value: f64) -> String {
    text::short(format!("{value:.1e}").parse().unwrap_or(value))
}
