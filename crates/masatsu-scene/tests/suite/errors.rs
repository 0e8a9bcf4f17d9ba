//! What a bad scene is told.

use std::io::{self, Read};

use masatsu_scene::{LoadError, Scene};

const DISC: &str = "[[bodies]]\nposition = [0, 0]\nradius = 1\n";

#[track_caller]
fn refusal(text: &str) -> LoadError {
    Scene::parse(text, 0).expect_err("the scene was accepted")
}

#[track_caller]
pub fn assert_refused(text: &str, line: usize, words: &str) {
    let error = refusal(text);
    assert!(error.message().contains(words) && error.line() == Some(line), "{error}");
}

#[test]
fn an_error_shows_the_line_and_marks_the_value() {
    let shown = refusal(&format!("{DISC}restitution = 1.5\r\n")).with_origin("a.toml").to_string();
    let expected = "bodies[0].restitution must be a number from 0 to 1, not 1.5; for a bumper, give a wall a `kick`
 --> a.toml:4:15
  |
4 | restitution = 1.5
  |               ^^^";
    assert_eq!(shown, expected);
}

#[test]
fn a_bad_line_of_a_body_is_named() {
    for (line, words) in [
        ("velocty = [1, 0]", "unknown key `velocty` in bodies[0]; did you mean `velocity`?"),
        ("Mass = 2", "did you mean `mass`?"),
        ("colour = 'red'", "did you mean `color`?"),
        ("friction = 2", "did you mean `friction_scale`?"),
        ("elasticity = 1", "did you mean `restitution`?"),
        ("zzz = 1", "the keys are `name`, `kind`"),
        ("until = 1", "belongs at the top level"),
        ("kind = 'disk'", "did you mean `disc`?"),
        ("mass = '2'", "without quotes"),
        ("mass = inf", "mass must be a positive number"),
        ("mass = 1,5", "write a decimal with a point"),
        ("mass = −1", "U+2212"),
        ("mass\u{a0}= 1", "U+00A0"),
        ("radius = 2", "`radius` is given twice"),
        ("name = 8", "text in quotes"),
        ("name = ''", "cannot be empty"),
        ("color = #fff", "quote a colour"),
        ("color = '#ffff'", "must be a colour"),
        ("color = 'dark green'", "did you mean `darkgreen`?"),
        ("velocity = [1, 2, 3]", "two numbers, [x, y], not a list of 3"),
        ("velocity = [0, 2e12]", "velocity[1] must be a finite number from -1e12 to 1e12"),
        ("velocity = { min = [0, 0] }", "is missing `max`"),
        ("velocity = { min = [0, 1], max = [1, 0] }", "at least `min`"),
        ("spin = [0, 0, 1]", "a disc has no spin"),
        ("layers = [32]", "from 0 to 31"),
        ("layout = { pattern = 'row', count = 1.5 }", "whole number"),
        ("layout = { pattern = 'row', count = 2, names = ['a'] }", "1 names for 2 bodies"),
        ("layout = { pattern = 'row', count = 2, size = [9, 9] }", "only for a grid or a scatter"),
        ("layout = { pattern = 'scatter', count = 99, size = [9, 9] }", "can cover 45%"),
    ] {
        assert_refused(&format!("{DISC}{line}\n"), 4, words);
    }
}

#[test]
fn bad_shapes_and_views_are_named() {
    for (text, line, words) in [
        ("[[walls]]\npoints = [[0, 0]]", 2, "at least 2 `points`"),
        ("[[walls]]\ncenter = [0, 0]", 1, "either `points`, or `center` and `radius`"),
        ("[[walls]]\npoints = [[0, 0], [1, 1]]\nradius = 1", 3, "cannot have `radius`"),
        ("[walls]\npoints = [[0, 0], [1, 1]]", 1, "double brackets"),
        (
            "[[zones]]\npoints = [[0, 0], [1, 1], [3, 3], [2, 2]]",
            2,
            "zones[0]: points: a zone or a hole must enclose an area",
        ),
        ("[[holes]]\nradius = 1", 1, "holes[0] needs either `points`, or `center` and `radius`"),
        ("[[body]]\nradius = 1", 1, "did you mean `bodies`?"),
        ("friction = 1", 1, "belongs under `floor`"),
        ("until = -1", 1, "until must be a number from 0"),
        ("[view]\nmin = [0, 0]\nmax = [1, 0]", 3, "`max` the greater"),
        ("novelty = 1\nversion = 2", 2, "version 1, not 2"),
    ] {
        assert_refused(text, line, words);
    }
}

#[test]
fn json_errors_have_lines_too() {
    for (body, words) in [
        (r#""radius": -1"#, "bodies[0].radius must be a positive number"),
        (r#""radius": 1e999"#, "not inf"),
        (
            r#""radius": 1, "mass": null"#,
            "mass must be a positive number, from 1e-12 to 1e12, not null",
        ),
        (r#""radius": NaN"#, "after `radius`: expected value; numbers must be finite"),
        (r#""radius": 1, "radius": 1"#, "given twice"),
        (r#""radius": 1,"#, "remove the comma"),
        (r#""radius": 1, "name": "\ud800""#, "invalid JSON"),
        (r#""raduis": 1"#, "did you mean `radius`?"),
    ] {
        assert_refused(
            &format!("{{\"bodies\": [\n{{\"position\": [0, 0],\n{body}}}\n]}}"),
            3,
            words,
        );
    }
    assert_refused("{\"bodies\": [\n\n", 1, "EOF");
    assert_refused(r#"{"bodies": 3}"#, 1, "a list of tables");
    assert_refused(&crate::parse(DISC).report().to_json(), 1, "is this a report?");
}

#[test]
fn an_overlap_names_both_parties_and_touching_is_none() {
    let second =
        |x: f64| format!("{DISC}name = 'red'\n[[bodies]]\nposition = [{x}, 0]\nradius = 0.5");
    assert_eq!(crate::parse(&second(1.5 - 0.9e-6)).world.body_count(), 2);
    assert_refused(&second(1.5 - 1.1e-6), 6, "body `1` at [1.4999989, 0] would overlap body `red`");
    let walled = format!("{DISC}[[walls]]\nname = 'rail'\npoints = [[0.5, -1], [0.5, 1]]");
    assert_refused(&walled, 2, "body `0` at [0, 0] would overlap wall `rail` by 0.50 radii");
}

#[test]
fn a_name_may_not_be_the_index_that_another_goes_by() {
    let other = "[[bodies]]\nposition = [5, 0]\nradius = 1\n";
    assert_refused(&format!("{DISC}name = '1'\n{other}"), 5, "two bodies would be named `1`");
    assert_refused(&format!("{DISC}{other}name = '0'"), 7, "two bodies would be named `0`");
    let swapped = crate::parse(&format!("{DISC}name = '1'\n{other}name = '0'"));
    assert_eq!(swapped.find_body("0").unwrap().index(), 1);
}

#[test]
fn limits_are_refused_by_name() {
    let crowd = format!("{DISC}layout = {{ pattern = 'grid', count = 1000001 }}\n");
    assert_refused(&crowd.repeat(2), 1, "too many bodies: 2000002; the limit is 2 million");
    let far = "[[bodies]]\nposition = [0, -1.1e8]\nradius = 9\n";
    assert_refused(&format!("{far}{DISC}"), 2, "1e8 times the smallest body radius");
    assert_refused(&format!("{DISC}[[walls]]\npoints = [[5, 0], [2e8, 0]]"), 5, "1e8");
    assert_refused(&format!("until = {}", "[".repeat(100_000)), 1, "nested");
    let nested = format!("{{\"until\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000));
    assert_refused(&nested, 1, "nested");
    assert_refused(&format!("{}b = 1", "a.".repeat(100_000)), 1, "nested");
}

#[test]
fn an_endless_stream_is_cut_off() {
    let error = Scene::from_reader(b"#".chain(io::repeat(b' ')), 0).unwrap_err();
    assert!(error.message().contains("512 MB"), "{error}");
}

#[test]
fn a_long_line_is_cut_and_control_characters_are_hidden() {
    let padding = " ".repeat(10_000);
    let shown = refusal(&format!("{{{padding}\"\\u001b[2J\": 1{padding}}}")).to_string();
    assert!(
        shown.len() < 600 && !shown.contains('\u{1b}') && shown.contains("column 10002"),
        "{shown}"
    );
}

#[test]
fn what_is_no_scene_is_told_why() {
    assert!(refusal(" \n").message().contains("empty"));
    let latin = Scene::from_bytes(b"until = 1\n# caf\xe9\n", 0).unwrap_err();
    assert!(latin.message().contains("UTF-8") && latin.line() == Some(2), "{latin}");
    let misspelt = Scene::load("pol", 0).unwrap_err();
    assert!(misspelt.message().contains("did you mean `pool`?"), "{misspelt}");
    let missing = Scene::load("no/such.toml", 0).unwrap_err();
    assert_eq!(missing.io_kind(), Some(io::ErrorKind::NotFound));
    assert!(missing.to_string().starts_with("no/such.toml: "), "{missing}");
}
