//! The scenes that ship inside the crate.

use crate::wording::{list, nearest, quoted};
use crate::{LoadError, Scene};

/// A scene that ships with Masatsu. Its first body is the one to strike, and starts launched.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    name: &'static str,
    summary: &'static str,
    source: &'static str,
}

macro_rules! built_in {
    ($name:literal, $summary:literal) => {
        BuiltIn {
            name: $name,
            summary: $summary,
            source: include_str!(concat!("../scenes/", $name, ".toml")),
        }
    };
}

/// Every built-in scene, in the order in which they are listed.
pub const BUILT_INS: &[BuiltIn] = &[
    built_in!("ball", "One red disc, launched at random, slides and stops"),
    built_in!("pool", "An eight-ball break on a nine-foot table"),
    built_in!("carrom", "The opening strike on a full-size carrom board"),
    built_in!("shuffleboard", "A knock-off on a twelve-foot shuffleboard table"),
    built_in!("minigolf", "A hole in one round a curved wall, past sand"),
    built_in!("cradle", "Newton's cradle, lying flat"),
    built_in!("crowd", "A thousand discs in a box"),
    built_in!("incline", "A lesson in static and sliding friction, on a slope"),
    built_in!("green", "A breaking putt on a green with a height map"),
    built_in!("air-hockey", "A bank shot past a paddle, on an air hockey table"),
    built_in!("windmill", "A hole in one past a turning blade, a belt, a bumper and water"),
];

impl BuiltIn {
    /// What to pass to [`Scene::built_in`].
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A line about it.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Its TOML, with comments, to copy and change.
    pub fn source(&self) -> &'static str {
        self.source
    }
}

impl Scene {
    /// One of the [`BUILT_INS`].
    ///
    /// # Errors
    /// If none has this name. The error suggests one.
    pub fn built_in(name: &str, seed: u64) -> Result<Self, LoadError> {
        let scene = find(name).ok_or_else(|| {
            LoadError::new(format!("no built-in scene is named {}; {}", quoted(name), help(name)))
        })?;
        Self::parse(scene.source, seed)
    }
}

pub(crate) fn find(name: &str) -> Option<&'static BuiltIn> {
    BUILT_INS.iter().find(|scene| scene.name.eq_ignore_ascii_case(name))
}

/// What to tell someone who asked for `name`.
pub(crate) fn help(name: &str) -> String {
    let names = BUILT_INS.iter().map(BuiltIn::name);
    match nearest(name, names.clone()) {
        Some(meant) => format!("did you mean `{meant}`? The built-in scenes are {}", list(names)),
        None => format!("the built-in scenes are {}", list(names)),
    }
}
