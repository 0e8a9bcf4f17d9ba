//! From files, streams and bytes to text, and from text to a scene or a snapshot.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::Fault;
use crate::span::Span;
use crate::syntax::Document;
use crate::wording::quoted;
use crate::{LoadError, Scene, build, built_in, snapshot};

const MEGABYTE: u64 = 1 << 20;
/// Enough of a file to see whether it is a snapshot.
const HEAD: u64 = 64;

impl Scene {
    /// Reads TOML, JSON or a snapshot. Random values are drawn from `seed`; a snapshot keeps its own.
    ///
    /// # Errors
    /// If the text is not a valid scene. The error shows the line at fault.
    pub fn parse(text: &str, seed: u64) -> Result<Self, LoadError> {
        Self::parse_up_to(text, seed, usize::MAX)
    }

    fn parse_up_to(text: &str, seed: u64, most_bodies: usize) -> Result<Self, LoadError> {
        check_size(text.as_bytes(), text.len() as u64)?;
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().is_empty() {
            return Err(LoadError::new("the scene is empty: expected TOML, JSON or a snapshot"));
        }
        if text.trim_start().starts_with("```") {
            let fence = Span { start: 0, end: 3 };
            return Err(Fault::new(fence, "remove the Markdown fence round the scene").locate(text));
        }
        let scene = Document::new(text).and_then(|document| match &document {
            Document::Json(object) if snapshot::is_snapshot(object) => {
                snapshot::read(object, most_bodies)
            }
            _ => build::scene(&document, seed, most_bodies),
        });
        scene.map_err(|fault| fault.locate(text))
    }

    /// Like [`parse`](Self::parse), from UTF-8 or from UTF-16 with a byte order mark.
    ///
    /// # Errors
    /// If the bytes are not text, or not a valid scene.
    pub fn from_bytes(bytes: &[u8], seed: u64) -> Result<Self, LoadError> {
        Self::from_bytes_up_to(bytes, seed, usize::MAX)
    }

    /// For the playground's page, which must refuse a crowd before it runs out of memory building it.
    #[doc(hidden)]
    pub fn from_bytes_up_to(
        bytes: &[u8],
        seed: u64,
        most_bodies: usize,
    ) -> Result<Self, LoadError> {
        check_size(bytes, bytes.len() as u64)?;
        Self::parse_up_to(&decode(bytes)?, seed, most_bodies)
    }

    /// Reads a stream to its end, or to the size limit.
    ///
    /// # Errors
    /// If it cannot be read, is too large, or is not a valid scene.
    pub fn from_reader(mut reader: impl Read, seed: u64) -> Result<Self, LoadError> {
        Self::from_bytes(&read(&mut reader, 0)?, seed)
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, is too large, or is not a valid scene. The error names the file.
    pub fn open(path: impl AsRef<Path>, seed: u64) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let bytes = File::open(path).map_err(unreadable).and_then(|mut file| {
            let size = file.metadata().map_err(unreadable)?.len();
            read(&mut file, size)
        });
        let scene = bytes.and_then(|bytes| Self::from_bytes(&bytes, seed));
        scene.map_err(|error| error.with_origin(path.display()))
    }

    /// Reads the file at `source` or, if there is none, the built-in scene of that name.
    ///
    /// # Errors
    /// As for [`open`](Self::open). If there is neither, the error suggests a name.
    pub fn load(source: impl AsRef<Path>, seed: u64) -> Result<Self, LoadError> {
        let path = source.as_ref();
        let name = path.to_string_lossy();
        if !path.is_file() && built_in::find(&name).is_some() {
            return Self::built_in(&name, seed);
        }
        Self::open(path, seed).map_err(|error| match error.io_kind() {
            Some(kind @ io::ErrorKind::NotFound) if path.components().count() <= 1 => {
                let (name, help) = (quoted(&name), built_in::help(&name));
                LoadError::io(kind, format!("no file or built-in scene is named {name}; {help}"))
            }
            _ => error,
        })
    }
}

/// A snapshot takes more room than its scene, and whatever is saved must load.
fn size_limit(head: &[u8]) -> (u64, &'static str) {
    let head = head.iter().take(HEAD as usize).filter(|byte| !byte.is_ascii_whitespace());
    if head.take(snapshot::OPENING.len()).eq(snapshot::OPENING) {
        (4096 * MEGABYTE, "the file is too large: the size limit for a snapshot is 4 GB")
    } else {
        (512 * MEGABYTE, "the file is too large: the size limit for a scene is 512 MB")
    }
}

fn check_size(head: &[u8], size: u64) -> Result<(), LoadError> {
    let (limit, refusal) = size_limit(head);
    if size > limit { Err(LoadError::new(refusal)) } else { Ok(()) }
}

fn read(reader: &mut dyn Read, known_size: u64) -> Result<Vec<u8>, LoadError> {
    let mut bytes = Vec::new();
    reader.take(HEAD).read_to_end(&mut bytes).map_err(unreadable)?;
    // A short head means the end was reached, and a terminal would wait if asked again.
    if bytes.len() as u64 == HEAD {
        check_size(&bytes, known_size)?;
        bytes.reserve_exact(known_size as usize);
        reader.take(size_limit(&bytes).0).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    Ok(bytes)
}

fn unreadable(error: io::Error) -> LoadError {
    LoadError::io(error.kind(), format!("cannot read the scene: {error}"))
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, LoadError> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0, ..] | [_, 0, ..] => Err(LoadError::new(NOT_TEXT)),
        _ => str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
            let start = error.valid_up_to();
            let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(start + 200)]);
            Fault::new(Span { start, end: start }, NOT_TEXT).locate(&shown)
        }),
    }
}

const NOT_TEXT: &str = "this is not UTF-8 text; a scene is TOML or JSON, saved as UTF-8";

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, LoadError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok().filter(|_| odd_byte.is_empty()).map(Cow::Owned).ok_or(LoadError::new(NOT_TEXT))
}
