//! A hole of minigolf from a drawing: the one named on the command line, or else the manual's.

mod canvas;
mod looks;
mod putting;
mod round;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_masatsu::prelude::*;

const HORSESHOE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../../crates/masatsu-import/levels/hole.svg");

fn main() -> Result<AppExit, Box<dyn std::error::Error>> {
    let level = std::path::absolute(std::env::args_os().nth(1).unwrap_or(HORSESHOE.into()))?;
    let (folder, file) = level.parent().zip(level.file_name()).ok_or("name a level's file")?;
    let assets = AssetPlugin { file_path: folder.display().to_string(), ..Default::default() };
    let file = PathBuf::from(file);
    let load = move |mut commands: Commands, assets: Res<AssetServer>| {
        commands.spawn(LevelRoot(assets.load(file.clone())));
    };

    Ok(App::new()
        .add_plugins(DefaultPlugins.set(assets))
        .add_plugins((MasatsuPlugin::default().pixels_per_unit(300.0), MasatsuDebugPlugin))
        .add_plugins((round::plugin, putting::plugin, looks::plugin))
        .add_systems(Startup, load)
        .run())
}
