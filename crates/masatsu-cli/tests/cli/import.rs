use crate::Desk;

/// A disc at (50, 50) that slides 2 units, whatever the scale.
const LEVEL: &str = r#"<svg viewBox="0 0 400 100" data-gravity="1" data-friction="1">
<circle class="body" id="puck" cx="50" cy="50" r="5" data-velocity="[2, 0]"/>
</svg>"#;

#[test]
fn a_level_becomes_a_scene_that_runs() {
    let desk = Desk::new().with("level.svg", LEVEL);
    assert_eq!(desk.ok("import level.svg --scale 0.01 --out level.toml"), "");
    assert_eq!(desk.ok("import level.svg --scale 0.01"), desk.text("level.toml"));
    assert_eq!(desk.json("run level.toml --json")["bodies"][0]["position"][0], 2.5);
    assert!(desk.pipe(LEVEL, "import -").out.contains("position = [50, 50]"));
}

#[test]
fn warnings_go_to_standard_error() {
    let desk = Desk::new().with("level.svg", &LEVEL.replace("velocity", "velocty"));
    let warning = "level.svg:2: circle `puck`: `data-velocty` is ignored, since a body has no such \
                   key; did you mean `velocity`?";
    assert!(desk.warns("import level.svg", warning).starts_with("# Imported from level.svg"));
}

#[test]
fn a_refusal_leaves_the_files_as_they_were() {
    let bad = LEVEL.replace("[2, 0]", "fast");
    let desk = Desk::new().with("level.svg", LEVEL).with("bad.svg", &bad).with("old.toml", "old");
    desk.refuses("import bad.svg --out old.toml", "bad.svg:2: circle `puck`: velocity must be");
    desk.refuses("import level.svg --out level.svg", "it is the level itself");
    desk.refuses("import level.svg --out bad.svg", "the scene is TOML");
    desk.refuses("import level.svg --scale -1", "it must be above 0");
    desk.refuses("import none.svg", "none.svg: cannot read the level");
    desk.refuses("import old.toml", "neither an SVG drawing nor a Tiled map");
    desk.refuses("run level.svg", "masatsu import level.svg");
    assert_eq!(desk.files(), ["bad.svg", "level.svg", "old.toml"]);
    assert_eq!([desk.text("old.toml"), desk.text("level.svg")], ["old", LEVEL]);
}
