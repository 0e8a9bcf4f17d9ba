//! `masatsu run`: reports, limits and snapshots.

use serde_json::{Value, json};

use crate::{Desk, PUCK, RALLY};

#[test]
fn the_summary_says_where_and_when() {
    let expected = "\
At rest at time 2: 1 body, 0 impacts.

body  state    position
puck  resting  (2, 0)

body  start  end  position  velocity  acceleration
puck  0      2    (0, 0)    (2, 0)    (-1, 0)

time  event  body  position
2     stop   puck  (2, 0)
";
    assert_eq!(Desk::new().with("s.toml", PUCK).ok("run s.toml --paths --events"), expected);
}

#[test]
fn paths_and_events_come_only_when_asked_for() {
    let desk = Desk::new().with("s.toml", PUCK);
    let plain = desk.json("run s.toml --json --out s.svg");
    assert_eq!(plain["bodies"][0]["position"], json!([2.0, 0.0]));
    assert!(plain.get("events").is_none() && plain["bodies"][0].get("path").is_none());
    let full = desk.json("run s.toml --json --paths --events");
    assert_eq!(full["bodies"][0]["path"][0]["end"], 2.0);
    assert_eq!(full["events"][0]["kind"], "stop");
}

#[test]
fn standard_input_reads_like_a_file() {
    let desk = Desk::new().with("s.toml", PUCK);
    assert_eq!(desk.pipe(PUCK, "run - --json").out, desk.ok("run s.toml --json"));
    let bad = desk.pipe("gravty = 1", "run -");
    assert_eq!(bad.status, 2);
    assert!(bad.err.contains("<stdin>") && bad.err.contains("gravity"), "{}", bad.err);
}

#[test]
fn each_run_draws_afresh_and_its_seed_repeats_it() {
    let desk = Desk::new();
    let first = desk.ok("run ball --json");
    assert_ne!(first, desk.ok("run ball --json"));
    let seed = &serde_json::from_str::<Value>(&first).unwrap()["seed"];
    assert_eq!(first, desk.ok(&format!("run ball --json --seed {seed}")));
    assert!(desk.ok("run ball --seed 7").contains("--seed 7"));
}

#[test]
fn until_ends_a_run_early_but_never_late() {
    let desk = Desk::new().with("s.toml", PUCK);
    let early = desk.json("run s.toml --json --until 1");
    assert_eq!(
        (&early["at_rest"], &early["bodies"][0]["position"]),
        (&json!(false), &json!([1.5, 0.0]))
    );
    assert_eq!(desk.json("run s.toml --json --until 9")["time"], 2.0);
}

#[test]
fn a_body_that_never_stops_needs_until() {
    let desk = Desk::new().with("s.toml", &PUCK.replace("friction = 1", "friction = 0"));
    desk.refuses("run s.toml --out s.csv --save s.json", "until");
    assert_eq!(desk.files(), ["s.toml"]);
    assert_eq!(
        desk.json("run s.toml --json --until 5")["bodies"][0]["position"],
        json!([10.0, 0.0])
    );
}

#[test]
fn a_snapshot_carries_on_to_the_same_bits() {
    let desk = Desk::new();
    desk.ok("run pool --seed 1 --until 0.7 --save s.json");
    desk.refuses("run s.json --until 0.5", "before the snapshot's time");
    desk.ok("run s.json --until 1.3 --save s.json");
    assert_eq!(desk.ok("run s.json --json"), desk.ok("run pool --seed 1 --json"));
}

#[test]
fn a_spent_budget_names_the_bodies_and_keeps_the_state() {
    let desk = Desk::new().with("s.toml", RALLY);
    // The second budget spans several of the slices between which progress is shown.
    for budget in [10, 50_001] {
        let ran = desk
            .run(&format!("run s.toml --json --until 6e4 --event-budget {budget} --save s.json"));
        assert_eq!(ran.status, 3);
        for word in ["puck", "box", &format!(" {budget} ")] {
            assert!(ran.err.contains(word), "{}", ran.err);
        }
        assert_eq!(serde_json::from_str::<Value>(&ran.out).unwrap()["impacts"], budget);
        assert_eq!(
            desk.ok("run s.json --json --until 6e4"),
            desk.ok("run s.toml --json --until 6e4")
        );
    }
}

#[test]
fn slices_give_the_same_bytes_as_one_call_of_the_library() {
    let mut scene = masatsu_scene::Scene::parse(RALLY, 0).unwrap();
    let mut recording = masatsu::Recording::new();
    scene.world.record(scene.limit(Some(45_000.25)), &mut recording).unwrap();
    let expected = scene.report().paths(&recording).events(&recording).to_json();
    let desk = Desk::new().with("s.toml", RALLY);
    assert!(
        desk.ok("run s.toml --json --paths --events --until 45000.25").trim() == expected.trim()
    );
}

#[test]
fn bad_arguments_are_refused_by_name() {
    let desk = Desk::new();
    desk.refuses("run pol", "pool");
    desk.refuses("run missing.toml", "missing.toml");
    desk.refuses("run ball --until -1", "0 or more");
    desk.refuses("run ball --until nan", "--until");
    desk.refuses("run ball --seed -1", "'--seed <N>': it must be a whole number from 0");
    desk.refuses("run ball --event-budget 0", "--event-budget");
    desk.refuses("run ball --fps 0 --out s.csv", "above 0");
    desk.refuses("run ball --width 199 --out s.svg", "--width must be from 200 to 4000");
    desk.refuses("run ball --fps 0", "above 0");
}

#[test]
fn a_snapshot_is_not_saved_under_a_toml_name() {
    let desk = Desk::new().with("table.toml", PUCK);
    desk.refuses("run pool --save table.toml", "end its name in .json");
    assert_eq!(desk.text("table.toml"), PUCK);
}

#[test]
fn an_event_budget_leaves_no_trace_in_a_snapshot() {
    let mut own = masatsu_scene::Scene::parse(PUCK, 0).unwrap();
    own.world.set_event_budget(77);
    let desk = Desk::new().with("s.toml", PUCK).with("own.json", &own.snapshot_text());
    for scene in ["s.toml", "own.json"] {
        desk.ok(&format!("run {scene} --until 1 --save plain.json"));
        desk.ok(&format!("run {scene} --until 1 --save flagged.json --event-budget 1000"));
        assert_eq!(desk.text("flagged.json"), desk.text("plain.json"));
    }
}

#[test]
fn a_flag_that_has_no_effect_is_warned_of() {
    let desk = Desk::new().with("s.toml", PUCK);
    desk.ok("run ball --seed 1 --until 1 --save s.json");
    let warning = "--seed 2 has no effect: the snapshot was drawn with seed 1";
    assert_eq!(desk.warns("run s.json --seed 2", warning), desk.ok("run s.json --seed 1"));
    for (args, warning) in [
        ("-o s.svg -o s.png --fps 9", "--fps has no effect on s.svg or s.png"),
        ("-o s.png --speed 9", "--speed has no effect on s.png"),
        ("-o s.csv --width 300", "--width has no effect on s.csv"),
    ] {
        assert_eq!(desk.warns(&format!("run s.toml {args}"), warning), desk.ok("run s.toml"));
    }
}

#[test]
fn a_picture_flag_without_a_file_is_warned_of() {
    let desk = Desk::new().with("s.toml", PUCK);
    let all = ["--width", "--fps", "--speed"];
    let sweep = "sweep s.toml --body puck --speeds 1:2:2 --degrees 0:9:2";
    for (command, flags) in [("run s.toml", &all[..]), ("compare", &all), (sweep, &all[..1])] {
        for flag in flags {
            let value = if *flag == "--width" { 300 } else { 24 };
            let warning = format!("{flag} has no effect without --out");
            assert_eq!(
                desk.warns(&format!("{command} {flag} {value}"), &warning),
                desk.ok(command)
            );
        }
    }
}

#[test]
fn a_seed_for_a_snapshot_without_one_is_warned_of() {
    let desk = Desk::new().with("s.toml", PUCK);
    for until in [0, 1] {
        desk.ok(&format!("run s.toml --seed 5 --until {until} --save s.json"));
        let warning = "--seed 5 has no effect: a snapshot has no random values";
        assert_eq!(desk.warns("run s.json --seed 5", warning), desk.ok("run s.json --save s.json"));
    }
}

#[test]
fn a_body_on_a_steep_slope_runs_away_unless_a_wall_holds_it() {
    let sled = format!("{PUCK}floor.slope = [-0.8, 0]\n");
    let held = format!("{sled}walls = [{{ points = [[1, -1], [1, 1]], restitution = 0 }}]");
    let desk = Desk::new().with("sled.toml", &sled).with("held.toml", &held);
    desk.refuses("run sled.toml", "add --until");
    assert!(desk.ok("run sled.toml --until 10").contains("sliding  (30, 0)"));
    let summary = desk.ok("run held.toml");
    assert!(summary.starts_with("At rest") && summary.contains("resting in contact  (0.9"));
}

#[test]
fn a_crush_names_its_wall() {
    let scene = "bodies = [{ name = 'nut', position = [0.9, 0], radius = 0.1 }]
        walls = [
          { name = 'press', points = [[0, -1], [0, 1]], motion = { velocity = [1, 0] } },
          { points = [[1, -1], [1, 1]] },
        ]";
    let text = Desk::new().with("press.toml", scene).ok("run press.toml --events");
    let line = text.lines().find(|line| line.contains("crush")).expect(&text);
    assert!(line.contains("nut") && line.ends_with("by wall press"), "{line}");
}
