//! Warnings and errors for drawings.

use masatsu_import::Importer;

use crate::{drawing, import, refusal, warnings};

const WALL: &str = "<circle class='wall' cx='100' cy='50' r='40'/>";

#[test]
fn whatever_is_left_out_or_changed_is_named_once() {
    let cases = [
        ("<image id='a'/>", "image `a`: it is left out"),
        (
            "<circle class='wall' r='1' visibility='hidden'/>",
            "circle: it is left out, since it is hidden",
        ),
        ("<circle class='wall' r='0'/>", "since a wall needs a length"),
        ("<path class='zone' d='M 0 0 L 1 1 L 2 2'/>", "since it encloses nothing"),
        ("<rect class='body' width='2' height='4'/>", "a body is round"),
        ("<circle r='1' fill='none'/>", "it is paint and shows nothing"),
        ("<circle r='1' opacity='50%'/>", "it is drawn opaque"),
        ("<circle r='1' class='wall' clip-path='url(#a)'/>", "the `clip-path` is ignored"),
        (
            "<circle r='1' class='wall' style='transform: scale(2)'/>",
            "the `transform` in its style",
        ),
        ("<circle r='1' class='wal'/>", "`wal` is left among the paint; did you mean `wall`?"),
        ("<circle r='1' class='ball'/>", "did you mean `body`?"),
        ("<g id='walls'><circle r='1' class='hoel'/></g>", "`hoel` is left among the walls"),
        ("<g id='Walls copy'><circle r='1'/></g>", "did you mean `walls`?"),
        ("<g id='Frame 1'><g id='Walls_2'><circle r='1'/></g></g>", "did you mean `walls`?"),
        ("<switch><g><g id='Holes_1_'><circle r='1'/></g></g></switch>", "did you mean `holes`?"),
        ("<circle r='1' class='wall' style='r: 2px'/>", "the `r` in its style is ignored"),
        ("<circle r='1' class='wall' data-closed='false'/>", "since it is drawn closed"),
        ("<circle r='1' data-friction='1'/>", "`data-friction` is ignored, since this is paint"),
        ("<circle r='1' class='wall' data-bounce='1'/>", "did you mean `restitution`?"),
        ("<circle r='1' class='wall' data-spin='1'/>", "did you mean `motion.spin`?"),
        ("<circle r='1' class='hole' data-radius='2'/>", "the shape itself gives that"),
        (
            "<g id='walls' data-par='3'><circle r='1'/><circle r='2'/></g>",
            "group `walls`: `data-par`",
        ),
        ("<g class='hole'><circle id='a' r='1'/><circle id='a' r='2'/></g>", "so this is `a-2`"),
        ("<use href='other.svg#a'/>", "`other.svg#a` is not in this file"),
        ("<g id='a'><use href='#a'/></g>", "`#a` contains it"),
        ("<use id='a' href='#a'/>", "`#a` contains it"),
    ];
    for (content, words) in cases {
        let told = warnings(&import(&drawing(&format!("{content}{WALL}"))));
        let is_told = |it: &String| it.starts_with("level:2: ") && it.contains(words);
        assert!(told.len() == 1 && is_told(&told[0]), "{content}: {told:?}");
    }
    assert!(warnings(&import(&drawing("")))[0].contains("there is no wall, zone, hole or body"));
    let misspelt = drawing(WALL).replace("friction", "fricton");
    assert!(warnings(&import(&misspelt))[0].ends_with("did you mean `friction`?"));
}

#[test]
fn a_pivot_in_the_drawings_units_is_noticed() {
    let level = drawing(&WALL.replace("/>", " data-motion='{ spin = 1, pivot = [100, 50] }'/>"));
    let imported = Importer::new().scale(0.01).read("level", level.as_bytes()).unwrap();
    assert!(warnings(&imported)[0].ends_with("did you mean [1.0, 0.5]?"));
    assert_eq!(warnings(&import(&level)), [""; 0]);
}

#[test]
fn an_error_names_the_shape_and_not_the_toml() {
    let cases = [
        (
            "<rect id='a' class='wall' width='1' height='1' data-restitution='2'/>",
            "level:2: rect `a`: restitution must be",
        ),
        (
            "<circle class='wall' r='1' data-motion='{ spinn = 1 }'/>",
            "level:2: circle: unknown key `spinn` in motion",
        ),
        ("<circle class='zone' r='1' data-friction='0,5'/>", "not the text `0,5`"),
        ("<circle class='zone' r='1' data-friction='nan'/>", "level:2: circle: friction must be"),
        (
            &format!("{WALL}\n<circle class='body' cx='60' cy='50' r='1'/>"),
            "level:3: circle: body `0` at [60, 50] would overlap wall `0` (line 2)",
        ),
        ("<path class='wall' d='M 0 0 H 1 V 1' data-closed='1'/>", "closed must be true or false"),
        ("<circle r='1,5'/>", "level:2: circle: `r` cannot be `1,5`"),
        ("<circle r='1' transform='turn(3)'/>", "`transform` cannot be `turn(3)`"),
        ("<path d='M 0 0 L 1'/>", "its path cannot be read"),
        ("<circle r='1e200' transform='scale(1e200)'/>", "its coordinates must be finite"),
        ("<circle>", "level: this is not valid XML"),
        (&("<g>".repeat(9999) + &"</g>".repeat(9999)), "nest more than 128 deep"),
    ];
    for (content, words) in cases {
        let said = refusal(&drawing(content));
        assert!(said.contains(words), "{said}");
    }
    assert!(refusal("<svg data-friction='-1'/>").starts_with("level: floor.friction must be"));
    assert!(refusal("<svg data-scale='0'/>").contains("the scale must be a positive number"));
    assert!(refusal("<html/>").contains("neither an SVG drawing nor a Tiled map"));
}

#[test]
fn clones_of_clones_cannot_fill_the_memory() {
    let doubled = |at| format!("<g id='g{}'><use href='#g{at}'/><use href='#g{at}'/></g>", at + 1);
    let filler = "<desc/>".repeat(200);
    let defs: String = (0..50).map(doubled).collect();
    let level = drawing(&format!("<defs><g id='g0'>{filler}</g>{defs}</defs><use href='#g50'/>"));
    assert!(refusal(&level).contains("the level is too large"));
}

/// Each number of a drawing in turn is replaced by an awkward one.
#[test]
fn no_number_causes_a_panic() {
    let level = drawing(
        "<g class='wall zone' transform='matrix( 1 0 0 1 0 0 )' fill='red' stroke='red' stroke-width=' 1 '>
         <path d='M 0 0 C 1 2 3 4 5 0 A 3 2 9 0 1 7 7 Z' data-one-way='true'/><rect width=' 9 ' height=' 9 ' rx=' 2 '/></g>",
    );
    let words: Vec<_> = level.split(' ').collect();
    for at in (0..words.len()).filter(|at| words[*at].parse::<f64>().is_ok()) {
        for awkward in ["0", "-1", "1e-300", "1e-9", "1e11", "1e300"] {
            let level = [&words[..at], &[awkward], &words[at + 1..]].concat().join(" ");
            match Importer::new().read("level", level.as_bytes()) {
                Ok(imported) => assert!(!imported.toml.contains("nan"), "{level}"),
                Err(error) => assert!(!error.to_string().contains("point"), "{error}\n{level}"),
            }
        }
    }
}

#[test]
fn a_crowd_beyond_the_limit_is_refused_at_its_shape() {
    let grid = r#"<svg><circle id="many" class="body" r="1"
        data-layout='{ pattern = "grid", count = 2000000, columns = 2000, gap = 1 }'/></svg>"#;
    let error = Importer::new().most_bodies(1000).read("grid.svg", grid.as_bytes()).unwrap_err();
    let message = error.to_string();
    assert!(message.contains("circle `many`") && message.contains("1000"), "{message}");
}
