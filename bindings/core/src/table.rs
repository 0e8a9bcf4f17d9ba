//! The state behind a package's `World`.

use masatsu::Recording;
use masatsu_scene::Scene;

/// A scene, and what was recorded of it.
#[derive(Debug)]
pub struct Table {
    /// The world, with its names and looks.
    pub scene: Scene,
    /// Empty unless the `record` call was made.
    pub recording: Recording,
}

impl From<Scene> for Table {
    fn from(scene: Scene) -> Self {
        Self { scene, recording: Recording::new() }
    }
}
