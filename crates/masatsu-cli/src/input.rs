//! Reading the scene that a command names.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use clap::ValueHint;
use masatsu_scene::{LoadError, Scene};

use crate::{failure::Failure, notes, values};

/// The arguments of every command that takes a scene.
#[derive(clap::Args)]
pub struct SceneArgs {
    /// A TOML or JSON scene, a snapshot, a built-in name, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    scene: PathBuf,

    /// Seed for the scene's random values [default: a fresh one, which is reported]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::seed)]
    seed: Option<u64>,
}

impl SceneArgs {
    /// The scene as it was named.
    pub fn path(&self) -> &Path {
        &self.scene
    }

    /// Reads and checks the scene.
    pub fn load(&self) -> Result<Scene, Failure> {
        let scene = self.read(self.seed.unwrap_or_else(masatsu_scene::fresh_seed))?;
        if let Some(given) = self.seed
            && scene.is_from_snapshot()
            && scene.seed != Some(given)
        {
            let reason = match scene.seed {
                Some(kept) => format!("the snapshot was drawn with seed {kept}"),
                None => "a snapshot has no random values".into(),
            };
            notes::warn(format_args!("--seed {given} has no effect: {reason}"));
        }
        Ok(scene)
    }

    fn refusal(&self, error: LoadError) -> Failure {
        let ending = self.scene.extension().unwrap_or_default();
        let is_level = masatsu_import::EXTENSIONS.iter().any(|it| ending.eq_ignore_ascii_case(it));
        if !is_level || error.io_kind().is_some() {
            return error.into();
        }
        let level = self.scene.display();
        Failure::bad_input(format_args!("{level} is a level, and not a scene"))
            .hint(format_args!("make one with `masatsu import {level} --out FILE.toml`"))
    }

    fn read(&self, seed: u64) -> Result<Scene, Failure> {
        if self.scene != Path::new("-") {
            return Scene::load(&self.scene, seed).map_err(|error| self.refusal(error));
        }
        if io::stdin().is_terminal() {
            notes::note("Reading a scene from standard input, until its end (Ctrl-D).");
        }
        Ok(Scene::from_reader(io::stdin().lock(), seed).map_err(|e| e.with_origin("<stdin>"))?)
    }
}

/// Refuses an `--until` that a snapshot has already passed.
pub fn check_until(scene: &Scene, until: Option<f64>) -> Result<(), Failure> {
    let now = scene.world.time();
    match until {
        Some(until) if until < now => Err(Failure::bad_input(format_args!(
            "--until {until} is before the snapshot's time, {now}; times are absolute"
        ))),
        _ => Ok(()),
    }
}
