//! Pieces of messages: quoting what the user wrote, and guessing what they meant.

const LONGEST_QUOTE: usize = 60;

/// A stand-in for characters that would move the cursor or command a terminal.
pub fn printable(character: char) -> char {
    match character {
        '\t' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// What the user wrote, in backticks and cut short.
pub fn quoted(text: &str) -> String {
    let mut characters = text.chars().map(printable);
    let head: String = characters.by_ref().take(LONGEST_QUOTE).collect();
    format!("`{head}{}`", if characters.next().is_some() { "…" } else { "" })
}

/// A number as someone would type it: `3`, `0.05`, `1e200`.
pub(crate) fn number(value: f64) -> String {
    let text = format!("{value:?}");
    text.strip_suffix(".0").unwrap_or(&text).to_owned()
}

/// What comes before the last `part` in `text`. The library's search for a string would add 2 KB to
/// a web page's download.
pub(crate) fn before_last<'a>(text: &'a str, part: &str) -> Option<&'a str> {
    text.get(..text.as_bytes().windows(part.len()).rposition(|it| it == part.as_bytes())?)
}

/// The candidate that `written` is most likely a slip for, or an abbreviation of.
pub(crate) fn nearest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if written.len() > LONGEST_QUOTE {
        return None;
    }
    let written = written.trim().to_ascii_lowercase();
    let scored = candidates.into_iter().filter(|c| c.len() <= LONGEST_QUOTE).filter_map(|known| {
        let lower = known.to_ascii_lowercase();
        let edits = strsim::osa_distance(&written, &lower);
        let slip = edits <= written.len().max(lower.len()) / 3;
        let partial = written.len().min(lower.len()) >= 3
            && before_last(&lower, &written).or(before_last(&written, &lower)).is_some();
        (slip || partial).then_some((edits, known))
    });
    scored.min_by_key(|&(edits, _)| edits).map(|(_, known)| known)
}

pub(crate) fn list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    items.into_iter().map(quoted).collect::<Vec<_>>().join(", ")
}
