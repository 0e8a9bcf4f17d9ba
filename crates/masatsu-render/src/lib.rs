//! Draws a recorded run as an animated SVG or, with the `raster` feature, as a GIF or PNG.
//!
//! ```
//! use masatsu::Recording;
//! use masatsu_render::{Options, Picture};
//! use masatsu_scene::Scene;
//!
//! let mut scene = Scene::built_in("ball", 1)?;
//! let mut recording = Recording::paths_only();
//! scene.world.record(scene.limit(None), &mut recording)?;
//! let svg = Picture::of_run(&scene, &recording, &Options::default()).to_svg();
//! assert!(svg.contains("<animate"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A layout turns its subject into marks that stay put, and movers and sprites that do not, all in
//! pixels. Each format then draws those, and knows nothing of scenes.

mod course;
mod drawing;
mod layout;
mod options;
mod palette;
mod picture;
#[cfg(feature = "raster")]
mod raster;
mod svg;
mod track;

pub use drawing::Wash;
pub use layout::{FittedPath, OutcomeMap, arrowheads, relief_washes, wall_extent, wall_guide};
pub use options::{Options, OptionsError};
pub use palette::Palette;
pub use picture::{Picture, Written};
