//! From the files that the player gives to a scene's text.

use std::io;
use std::path::Path;

use masatsu_import::{EXTENSIONS, Importer, is_level};

use crate::model::Source;
use crate::platform::{self, File, MOST_BODIES};

/// Tilesets, templates and their images, which come with a map but are not one.
const COMPANIONS: &[&str] = &["tsx", "tsj", "tx", "tj", "png"];
/// Telling a level by its content reads JSON into a tree, which a large snapshot would overfill.
const MOST_SNIFFED_BYTES: usize = 16 << 20;

/// A scene's text, and what had to be left out of it.
pub struct Opened {
    pub source: Source,
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct Intake {
    /// A map that lacks a tileset or a template, with those that it has.
    waiting: Vec<File>,
}

impl Intake {
    /// Of several files, a level is opened before a scene. The others serve it.
    pub fn open(&mut self, mut files: Vec<File>) -> Result<Opened, String> {
        let waiting = std::mem::take(&mut self.waiting);
        if files.iter().all(|file| ends_in(file, COMPANIONS)) {
            files.extend(waiting);
        }
        let mut candidates = files.iter().filter(|file| !ends_in(file, COMPANIONS));
        let Some(level) = candidates.clone().find(|file| holds_level(file)) else {
            let scene = candidates.next().ok_or(
                "A tileset, a template or an image is not a level. Open it together with its map.",
            )?;
            let source = Source::file(scene.name(), scene.bytes.clone());
            return Ok(Opened { source, warnings: Vec::new() });
        };
        let importer = Importer::new().most_bodies(MOST_BODIES);
        match importer.read_with(&level.path, &level.bytes, |path| companion(&files, path)) {
            Ok(imported) => Ok(Opened {
                source: Source::file(level.name(), imported.toml.into()),
                warnings: imported.warnings.iter().map(ToString::to_string).collect(),
            }),
            Err(error) => {
                let Some(name) = error.missing_file().and_then(Path::file_name) else {
                    return Err(error.to_string());
                };
                self.waiting = files;
                Err(format!("{error}\nDrop or open {} next, and the map follows.", name.display()))
            }
        }
    }
}

fn ends_in(file: &File, extensions: &[&str]) -> bool {
    let own = file.path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

fn holds_level(file: &File) -> bool {
    ends_in(file, EXTENSIONS) || file.bytes.len() <= MOST_SNIFFED_BYTES && is_level(&file.bytes)
}

/// From where the map says, or else from among those given, which have no folders on the web.
fn companion(given: &[File], path: &Path) -> io::Result<Vec<u8>> {
    platform::read_file(path).or_else(|error| {
        let namesake = given.iter().find(|file| file.path.file_name() == path.file_name());
        namesake.map(|file| file.bytes.clone()).ok_or(error)
    })
}
