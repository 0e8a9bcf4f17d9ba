//! Places in a level, and the errors and warnings that name them.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use masatsu_scene::keys::printable;

/// Where something is, in the words of the editor that made it.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    file: Rc<str>,
    line: Option<usize>,
    what: Rc<str>,
}

impl Place {
    pub fn file(path: &Path) -> Self {
        Self { file: path.to_string_lossy().into(), line: None, what: "".into() }
    }

    /// Something else in the same file.
    pub fn at(&self, line: Option<usize>, what: impl Display) -> Self {
        Self { file: self.file.clone(), line, what: what.to_string().into() }
    }

    pub fn file_name(&self) -> &str {
        self.file.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// The place without its file, for the middle of a sentence.
    pub fn within_file(&self) -> String {
        self.line.map_or_else(|| self.what.to_string(), |line| format!("line {line}"))
    }

    pub fn error(&self, message: impl Display) -> Error {
        Error { text: self.say(message), missing_file: None }
    }

    fn say(&self, message: impl Display) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let gap = if self.what.is_empty() { "" } else { ": " };
        let text = format!("{}{line}{gap}{}: {message}", self.file, self.what);
        text.chars().map(printable).collect()
    }
}

/// Why a level could not be imported. It displays as one line, which begins with the place.
#[derive(Clone, Debug)]
pub struct Error {
    text: String,
    missing_file: Option<PathBuf>,
}

impl Error {
    pub(crate) fn for_want_of(self, file: &Path) -> Self {
        Self { missing_file: Some(file.into()), ..self }
    }

    /// The tileset or template that could not be read, if that was the cause. A program that cannot
    /// wait for a file fetches this one, and tries again.
    pub fn missing_file(&self) -> Option<&Path> {
        self.missing_file.as_deref()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}

/// Something in a level that was left out or changed. It displays as one line, which begins with
/// the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(String);

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The warnings so far. Each is kept once, however many clones or tiles give rise to it.
#[derive(Default)]
pub(crate) struct Notes {
    warnings: Vec<(Option<usize>, Warning)>,
    seen: HashSet<String>,
}

impl Notes {
    pub fn warn(&mut self, place: &Place, message: impl Display) {
        let text = place.say(message);
        if self.seen.insert(text.clone()) {
            self.warnings.push((place.line, Warning(text)));
        }
    }

    pub fn into_warnings(mut self) -> Vec<Warning> {
        self.warnings.sort_by_key(|(line, _)| *line);
        self.warnings.into_iter().map(|(_, warning)| warning).collect()
    }
}
