//! `masatsu import`.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::ValueHint;
use masatsu_import::{EXTENSIONS, Imported, Importer};

use crate::{
    failure::Failure,
    notes,
    output::{self, Destination},
    values,
};

const EXAMPLES: &str = "\
Examples:
  masatsu import hole.svg --scale 0.001 --out hole.toml    From millimetres to metres
  masatsu import maze.tmx | masatsu run - --out maze.png   See what a map becomes

A shape is a wall, zone, hole or body by its class, or else by its layer's name. The rest is paint.
Scene keys are SVG's data- attributes, such as data-restitution=\"0.8\", or Tiled's custom properties.";

/// What `--out` must not be, besides a level: a level's other files, and what only `run` writes.
const NOT_SCENES: [&str; 8] = ["tsx", "tsj", "tx", "tj", "png", "gif", "csv", "json"];

/// Turn an SVG drawing or a Tiled map into a scene
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An SVG drawing, a Tiled map (.tmx or .tmj), or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    level: PathBuf,

    /// Multiply coordinates by this; the values of keys stay as written [default: the level's own, or 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = values::positive)]
    scale: Option<f64>,

    /// How far an outline may stray from its curve, in the scene's units [default: 1/5000 of each shape]
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_parser = values::positive)]
    tolerance: Option<f64>,

    /// Write the scene to this file, in place of standard output
    #[arg(short, long, value_name = "FILE.toml", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
}

pub fn execute(args: Args) -> Result<(), Failure> {
    let out = args.out.as_deref().map(|path| destination(path, &args.level)).transpose()?;
    let Imported { toml, warnings, .. } = import(&args)?;
    warnings.iter().for_each(notes::warn);
    match out {
        Some(file) => file.write(|out| out.write_all(toml.as_bytes())),
        None => output::print(|out| out.write_all(toml.as_bytes())),
    }
}

fn destination(path: &Path, level: &Path) -> Result<Destination, Failure> {
    let file = Destination::new(path)?;
    let refusal =
        |reason| Failure::bad_input(format_args!("cannot write {}: {reason}", path.display()));
    if file.replaces(level) {
        Err(refusal("it is the level itself"))
    } else if EXTENSIONS.iter().chain(&NOT_SCENES).any(|other| file.extension() == *other) {
        Err(refusal("the scene is TOML, so name it .toml")
            .hint("to draw it, give it to `masatsu run --out`"))
    } else {
        Ok(file)
    }
}

fn import(args: &Args) -> Result<Imported, Failure> {
    let importer = args.scale.into_iter().fold(Importer::new(), Importer::scale);
    let importer = args.tolerance.into_iter().fold(importer, Importer::tolerance);
    if args.level != Path::new("-") {
        return importer.open(&args.level).map_err(Failure::bad_input);
    }
    let mut bytes = Vec::new();
    // The importer refuses far less than this.
    io::stdin().take(1 << 30).read_to_end(&mut bytes)?;
    importer.read_with("<stdin>", &bytes, |path| fs::read(path)).map_err(Failure::bad_input)
}
