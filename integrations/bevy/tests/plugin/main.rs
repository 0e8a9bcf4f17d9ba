//! The plugin in an app with no window.

mod bodies;
mod command_line;
mod edits;
mod events;
mod game;
mod levels;
mod scenery;
mod shots;
mod time;
