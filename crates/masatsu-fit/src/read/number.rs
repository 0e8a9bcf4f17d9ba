//! Numbers as people and spreadsheets write them.

use std::str::FromStr;

use super::heading::Unit;
use crate::error::quoted;

/// The mark between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl FromStr for Decimal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "point" | "." => Ok(Self::Point),
            "comma" | "," => Ok(Self::Comma),
            _ => Err(format!("the decimal mark is `point` or `comma`, not {}", quoted(text))),
        }
    }
}

impl Decimal {
    /// A finite number, with any thousands grouped by the other mark.
    pub(super) fn parse(self, cell: &str) -> Option<f64> {
        let (mark, grouping) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let cell = cell.replace('\u{2212}', "-");
        let (whole, fraction) = cell.split_once(mark).unwrap_or((&cell, ""));
        let groupings = [grouping, '\u{a0}', '\u{202f}', '\''];
        if fraction.contains(grouping) || whole.contains(groupings) && !is_grouped(whole, groupings)
        {
            return None;
        }
        let plain = cell.replace(groupings, "").replace(mark, ".");
        plain.parse().ok().filter(|value: &f64| value.is_finite())
    }

    /// The mark that these cells, each with its line, are written with.
    pub(super) fn of<'a>(cells: impl Iterator<Item = (usize, &'a str)>) -> Result<Self, String> {
        let mut doubt = None;
        for (line, cell) in cells {
            match (Self::Point.parse(cell), Self::Comma.parse(cell)) {
                (Some(_), None) => return Ok(Self::Point),
                (None, Some(_)) => return Ok(Self::Comma),
                (Some(point), Some(comma)) if cell.contains(',') => {
                    doubt = doubt.or(Some((line, cell, point, comma)));
                }
                _ => {}
            }
        }
        doubt.map_or(Ok(Self::Point), |(line, cell, point, comma)| {
            Err(format!(
                "line {line}: {} could be {comma} or {point}; say which with \
                 `--decimal \"comma\"` or `--decimal \"point\"`",
                quoted(cell)
            ))
        })
    }
}

fn is_grouped(whole: &str, marks: [char; 4]) -> bool {
    let mut groups = whole.trim_start_matches(['-', '+']).split(marks);
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && group.bytes().all(|it| it.is_ascii_digit()))
}

pub(super) fn is_number(cell: &str) -> bool {
    Decimal::Point.parse(cell).or_else(|| Decimal::Comma.parse(cell)).is_some()
}

/// What is wrong with a cell that holds a number in a form that is not read.
pub(super) fn misspelling(cell: &str) -> Option<&'static str> {
    let parts: Vec<_> = cell.split(':').collect();
    if parts.len() > 1 && parts.iter().all(|part| is_number(part)) {
        return Some("is a clock time; give times as plain numbers of seconds");
    }
    let number = cell.trim_end_matches(char::is_alphabetic);
    let is_unit = matches!(
        Unit::named(&cell[number.len()..]),
        Unit::Metres(_) | Unit::Seconds(_) | Unit::Pixels
    );
    (is_unit && is_number(number.trim_end()))
        .then_some("has a unit in the cell; move it to the heading, as in `x (cm)`")
}

/// Whether a cell says that there is no value. A spreadsheet's errors begin with `#`.
pub(super) fn is_missing(cell: &str) -> bool {
    const WORDS: [&str; 11] = ["", "nan", "na", "n/a", "null", "none", "-", "--", "–", "—", "?"];
    cell.starts_with('#') || WORDS.iter().any(|word| cell.eq_ignore_ascii_case(word))
}
