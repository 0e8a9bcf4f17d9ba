//! `--out` and `--save`.

use crate::{Desk, PUCK, RALLY};

#[test]
fn plot_turns_the_pictures_into_plots() {
    let desk = Desk::new().with("puck.toml", PUCK);
    desk.ok("run puck.toml --plot --out plot.svg --out plot.png");
    let svg = desk.text("plot.svg");
    assert!(svg.contains(">kinetic energy<") && svg.contains(">puck<"));
    assert!(desk.bytes("plot.png").starts_with(b"\x89PNG"));
    desk.warns("run puck.toml --plot", "--plot has no effect without --out");
    desk.warns("run puck.toml --plot --out a.svg --speed 2", "--speed has no effect on a.svg");
}

#[test]
fn csv_samples_each_frame_and_the_end() {
    let desk = Desk::new().with("s.toml", PUCK);
    desk.ok("run s.toml --out s.csv --fps 1");
    let expected = "\
time,body,x,y,vx,vy,state
0.0,puck,0.0,0.0,2.0,0.0,sliding
1.0,puck,1.5,0.0,1.0,0.0,sliding
2.0,puck,2.0,0.0,0.0,0.0,resting
";
    assert_eq!(desk.text("s.csv"), expected);
    desk.ok("run s.toml --out s.csv --fps 2 --speed 3");
    let times: Vec<_> = desk.text("s.csv").lines().skip(1).map(|row| row[..3].to_owned()).collect();
    assert_eq!(times, ["0.0", "1.5", "2.0"]);
}

#[test]
fn csv_of_a_snapshot_begins_at_its_time() {
    let desk = Desk::new().with("s.toml", &PUCK.replace("puck", "=a,b"));
    desk.ok("run s.toml --until 1 --save s.json");
    desk.ok("run s.json --out s.csv");
    let csv = desk.text("s.csv");
    assert_eq!(csv.lines().nth(1), Some("1.0,\"'=a,b\",1.5,0.0,1.0,0.0,sliding"));
    assert_eq!(csv.lines().count(), 62);
}

#[test]
fn the_extension_chooses_the_format_in_any_case() {
    let desk = Desk::new();
    for command in ["run ball --seed 1", "compare"] {
        desk.ok(&format!("{command} -o a.SVG -o a.png -o a.Gif --width 200 --fps 5"));
        assert!(desk.text("a.SVG").starts_with("<svg "));
        assert!(desk.bytes("a.png").starts_with(b"\x89PNG"));
        assert!(desk.bytes("a.Gif").starts_with(b"GIF89a\xc8\0"));
        assert_eq!(desk.files(), ["a.Gif", "a.SVG", "a.png"]);
    }
}

#[test]
fn a_sweep_draws_the_same_map_on_any_number_of_threads() {
    let desk = Desk::new().with("s.toml", PUCK);
    let sweep = "sweep s.toml --body puck --speeds 1:2:3 --degrees -9:9:4 --width 200";
    desk.ok(&format!("{sweep} --threads 1 --out a.png"));
    desk.ok(&format!("{sweep} --threads 2 --out b.png"));
    assert!(desk.bytes("a.png").starts_with(b"\x89PNG"));
    assert_eq!(desk.bytes("a.png"), desk.bytes("b.png"));
}

#[test]
fn a_spent_budget_still_writes_what_there_is() {
    let desk = Desk::new().with("s.toml", RALLY);
    assert_eq!(desk.run("run s.toml --until 99 --event-budget 3 -o s.csv -o s.svg").status, 3);
    assert!(desk.text("s.csv").lines().count() > 150);
    assert!(desk.text("s.svg").contains("<animate"));
}

#[test]
fn files_that_cannot_be_written_are_refused_before_the_run() {
    let scene = r#"{"bodies": [{"position": [0, 0], "radius": 1}]}"#;
    let desk = Desk::new().with("s.json", scene).with("old.txt", "kept");
    desk.refuses("run ball --out a.svg --out old.txt", ".csv, .svg, .png, .gif");
    desk.refuses("run ball --out nowhere/a.svg", "no folder");
    desk.refuses("run ball --save .", "is a folder");
    desk.refuses("run ball --save a.svg", "--out a.svg");
    desk.refuses("run s.json --save ./s.json", "overwrite the scene");
    assert_eq!(desk.files(), ["old.txt", "s.json"]);
    assert_eq!((desk.text("old.txt").as_str(), desk.text("s.json").as_str()), ("kept", scene));
}

#[test]
fn one_failed_file_costs_no_other_result() {
    let desk = Desk::new().with("s.toml", PUCK).with("s.csv", "kept");
    let ran = desk.run("run s.toml --out s.csv --fps 1e9 --out s.svg --save s.json");
    assert_eq!(ran.status, 2);
    assert!(ran.err.contains("--fps") && ran.out.contains("At rest"), "{}", ran.err);
    assert_eq!(desk.files(), ["s.csv", "s.json", "s.svg", "s.toml"]);
    assert_eq!(desk.text("s.csv"), "kept");
}
