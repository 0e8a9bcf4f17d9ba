//! Turns a level, which is an SVG drawing or a Tiled map, into a scene for the Masatsu engine.
//!
//! A shape is a wall, zone, hole or body by its class, or else by its layer's name, and the rest
//! is paint. Scene keys are SVG's `data-` attributes or Tiled's custom properties.
//!
//! ```
//! use masatsu_import::Importer;
//! use masatsu_scene::Scene;
//!
//! let drawing = r#"<svg viewBox="0 0 400 100" data-gravity="1" data-friction="1">
//!   <circle class="body" id="puck" cx="50" cy="50" r="5" data-velocity="[2, 0]"/>
//! </svg>"#;
//! let imported = Importer::new().scale(0.01).read("slide.svg", drawing.as_bytes())?;
//! assert!(imported.warnings.is_empty());
//!
//! let mut scene = Scene::parse(&imported.toml, 0)?;
//! scene.world.run()?;
//! assert_eq!(scene.world.body(scene.find_body("puck")?)?.position().x, 2.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod convert;
mod document;
mod geometry;
mod keys;
mod level;
mod message;
mod naming;
mod source;
mod svg;
mod tiled;

use std::io;
use std::path::Path;

use message::{Notes, Place};
use source::Source;

pub use message::{Error, Warning};

/// How the names of levels end.
pub const EXTENSIONS: &[&str] = &["svg", "tmx", "tmj"];

/// Whether a file looks like a level, and not like a scene or a snapshot.
pub fn is_level(bytes: &[u8]) -> bool {
    source::text(bytes).is_ok_and(|text| match text.trim_start().chars().next() {
        Some('<') => true,
        Some('{') => serde_json::from_str(&text).is_ok_and(|json| tiled::is_map(&json)),
        _ => false,
    })
}

/// Reads levels. A level's format is told by its content.
#[derive(Clone, Debug, Default)]
pub struct Importer {
    scale: Option<f64>,
    tolerance: Option<f64>,
    most_bodies: Option<usize>,
}

/// A level as a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The scene, which has been checked by loading it.
    pub toml: String,
    /// Whatever the level holds that the scene does not.
    pub warnings: Vec<Warning>,
}

impl Importer {
    /// An importer that takes each level's own scale, or else 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// Multiplies the level's coordinates, in place of its own `scale`. The values of keys are in
    /// the scene's units already, and are left as they are.
    #[must_use]
    pub fn scale(mut self, scale: f64) -> Self {
        self.scale = Some(scale);
        self
    }

    /// How far an outline may stray from the curve that was drawn, in the scene's units. The
    /// default is 1/5000 of each shape's longer side.
    #[must_use]
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.tolerance = Some(tolerance);
        self
    }

    /// For the playground's page, which must refuse a crowd before it runs out of memory checking it.
    #[doc(hidden)]
    #[must_use]
    pub fn most_bodies(mut self, most_bodies: usize) -> Self {
        self.most_bodies = Some(most_bodies);
        self
    }

    /// Reads a file, and the tilesets and templates that it names.
    ///
    /// # Errors
    /// If a file cannot be read or is malformed, or the scene would not load. The error names the
    /// place in the level.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Imported, Error> {
        let path = path.as_ref();
        let bytes = source::read_file(path)
            .map_err(|error| Place::file(path).error(format!("cannot read the level: {error}")))?;
        self.read_with(path, &bytes, source::read_file)
    }

    /// Reads a level that needs no other file. `name` is for messages.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn read(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Imported, Error> {
        self.read_with(name, bytes, |_| Err(io::ErrorKind::NotFound.into()))
    }

    /// Reads a level, and asks `files` for each tileset and template. Their paths are joined to the
    /// folder of `name`, with `..` resolved.
    ///
    /// # Errors
    /// As for [`open`](Self::open). See also [`Error::missing_file`].
    pub fn read_with(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
        mut files: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Imported, Error> {
        let name = name.as_ref();
        let place = Place::file(name);
        let text = source::text(bytes).map_err(|reason| place.error(reason))?;
        let mut notes = Notes::default();
        let level = match Source::parse(&text, &place)? {
            Source::Xml(xml) if xml.root_name() == "svg" => svg::read(&xml, &mut notes)?,
            source => tiled::read(source, name, &mut files, &mut notes)?,
        };
        let toml = convert::scene(&level, self, &mut notes)?
            .into_checked_toml(&level.place, self.most_bodies.unwrap_or(usize::MAX))?;
        Ok(Imported { toml, warnings: notes.into_warnings() })
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
