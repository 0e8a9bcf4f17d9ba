//! From a file to a tree of XML or JSON.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use roxmltree::{Document, Node, ParsingOptions};

use crate::message::{Error, Place};

const LARGEST_FILE: usize = 128 << 20;
const TOO_LARGE: &str = "it is too large: the limit is 128 MB";

/// How deeply groups may nest. They are read by recursion, on stacks as small as a browser's.
pub(crate) const DEEPEST: usize = 128;

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    if bytes.len() > LARGEST_FILE {
        return Err(TOO_LARGE);
    }
    masatsu_scene::keys::decode(bytes)
        .map_err(|_| "this is not UTF-8 text; save it as plain SVG, TMX or TMJ, in UTF-8")
}

pub(crate) enum Source<'a> {
    Xml(Xml<'a>),
    Json(serde_json::Value),
}

pub(crate) struct Xml<'a> {
    pub document: Document<'a>,
    pub place: Place,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    pub fn parse(text: &'a str, place: &Place) -> Result<Self, Error> {
        let content = text.trim_start_matches('\u{feff}').trim_start();
        match content.chars().next() {
            Some('<') => Xml::parse(text, content, place).map(Self::Xml),
            Some('{') => serde_json::from_str(text.trim_start_matches('\u{feff}'))
                .map(Self::Json)
                .map_err(|error| place.error(format!("this is not valid JSON: {error}"))),
            Some(_) => Err(place.error("this is neither an SVG drawing nor a Tiled map")),
            None => Err(place.error("the file is empty")),
        }
    }
}

impl<'a> Xml<'a> {
    /// `content` is the end of `text`, since XML allows no blank line before its declaration.
    fn parse(text: &str, content: &'a str, place: &Place) -> Result<Self, Error> {
        // Illustrator declares its namespaces as entities.
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(content, options)
            .map_err(|error| place.error(format!("this is not valid XML: {error}")))?;
        let skipped = text.len() - content.len();
        let line_ends = text.match_indices('\n').map(|(at, _)| at.saturating_sub(skipped));
        Ok(Self { document, place: place.clone(), line_ends: line_ends.collect() })
    }

    pub fn root_name(&self) -> &str {
        self.document.root_element().tag_name().name()
    }

    /// The line on which an element opens. `roxmltree` would count from the start each time.
    pub fn line(&self, node: Node) -> usize {
        1 + self.line_ends.partition_point(|&end| end <= node.range().start)
    }
}
