//! Colours, by name and in hex.

use masatsu_scene::Color;

const FIRST_RELEASE: &[(&str, &str)] = &[
    ("black", "#000000"),
    ("blue", "#0000ff"),
    ("brown", "#a52a2a"),
    ("cyan", "#00ffff"),
    ("gold", "#ffd700"),
    ("gray", "#808080"),
    ("green", "#008000"),
    ("grey", "#808080"),
    ("ivory", "#fffff0"),
    ("lime", "#00ff00"),
    ("magenta", "#ff00ff"),
    ("maroon", "#800000"),
    ("navy", "#000080"),
    ("olive", "#808000"),
    ("orange", "#ffa500"),
    ("pink", "#ffc0cb"),
    ("purple", "#800080"),
    ("red", "#ff0000"),
    ("silver", "#c0c0c0"),
    ("tan", "#d2b48c"),
    ("teal", "#008080"),
    ("white", "#ffffff"),
    ("yellow", "#ffff00"),
];

fn hex(text: &str) -> Option<String> {
    text.parse::<Color>().ok().map(|color| color.to_string())
}

#[test]
fn the_first_releases_names_keep_their_values() {
    for &(name, value) in FIRST_RELEASE {
        assert_eq!(hex(name).as_deref(), Some(value), "{name}");
    }
}

#[test]
fn css_names_and_hex_are_read_in_any_letter_case() {
    for (text, value) in [
        ("darkgreen", "#006400"),
        ("RebeccaPurple", "#663399"),
        ("#F80", "#ff8800"),
        ("#0A1b2C", "#0a1b2c"),
    ] {
        assert_eq!(hex(text).as_deref(), Some(value), "{text}");
    }
}

#[test]
fn see_through_and_malformed_colours_are_refused() {
    for text in ["transparent", "#ff000080", "#f008", "ff0000", "#+ff", "#red", "#é0", ""] {
        assert_eq!(hex(text), None, "{text}");
    }
}
