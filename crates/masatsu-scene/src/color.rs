//! Colours.

use std::{fmt, str::FromStr};

use csscolorparser::NAMED_COLORS;
use uncased::UncasedStr;

/// An opaque sRGB colour. It parses from `#rrggbb`, `#rgb` or a CSS name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

/// Text that is no colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColorError;

pub(crate) const COLOR_FORMS: &str = "a colour such as \"#ff8800\", \"#f80\" or \"orange\"";

/// The CSS names, in lower case.
pub(crate) fn color_names() -> impl Iterator<Item = &'static str> {
    NAMED_COLORS.keys().map(|name| name.as_str())
}

impl Color {
    /// From red, green and blue.
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }
}

impl FromStr for Color {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        let channels = match text.strip_prefix('#') {
            Some(digits) => from_hex(digits),
            None => NAMED_COLORS.get(UncasedStr::new(text)).copied(),
        };
        let [r, g, b] = channels.ok_or(ColorError)?;
        Ok(Self { r, g, b })
    }
}

fn from_hex(digits: &str) -> Option<[u8; 3]> {
    let (base, repeat) = match digits.len() {
        3 => (256, 17),
        6 => (16, 1),
        _ => return None,
    };
    let packed =
        digits.chars().try_fold(0, |sum, c| Some(sum * base + c.to_digit(16)? * repeat))?;
    let [_, r, g, b] = packed.to_be_bytes();
    Some([r, g, b])
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)
    }
}

impl fmt::Display for ColorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {COLOR_FORMS}")
    }
}

impl std::error::Error for ColorError {}
