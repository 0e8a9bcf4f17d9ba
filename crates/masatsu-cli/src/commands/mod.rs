//! One module a subcommand.

pub mod aim;
pub mod compare;
pub mod completions;
pub mod fit;
pub mod import;
pub mod run;
pub mod scenes;
pub mod schema;
pub mod sweep;
