//! The controls round the table.

pub mod chart;
pub mod cue_pad;
pub mod dialog;
pub mod gallery;
pub mod header;
mod icons;
pub mod overlay;
pub mod plots;
pub mod sidebar;
mod slider;
pub mod theme;
pub mod transport;
pub mod widgets;
