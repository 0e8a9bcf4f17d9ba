//! SVG's coordinates, roles, names, keys and styles.

use masatsu::Vec2;
use masatsu_import::Importer;
use masatsu_scene::{Color, Scene};

use crate::{assert_near, circle, corners, drawing, import, scene, shoot, wall};

fn counts(scene: &Scene) -> [usize; 5] {
    let world = &scene.world;
    let (walls, zones, holes) =
        (world.walls().count(), world.zones().count(), world.holes().count());
    [world.body_count(), walls, zones, holes, scene.looks.paint().len()]
}

#[test]
fn a_class_wins_over_a_layer_and_the_nearest_layer_wins() {
    let cases = [
        ("<circle r='1' class='BODIES'/>", [1, 0, 0, 0, 0]),
        ("<circle r='1' class='cls-1  Wall\tshiny'/>", [0, 1, 0, 0, 0]),
        ("<circle r='1' class='wall zone'/>", [0, 1, 1, 0, 0]),
        ("<g id='Zones'><g><circle r='1'/></g><circle r='1' class='hole'/></g>", [0, 0, 1, 1, 0]),
        ("<g id='walls'><g data-name='Hole' id='x'><circle r='1'/></g></g>", [0, 0, 0, 1, 0]),
        (
            "<g class='walls'><circle r='1' class='paint'/></g><circle id='wall' class='zone' r='1'/>",
            [0, 0, 1, 0, 1],
        ),
        ("<defs><circle r='1' class='wall'/></defs><circle r='1' class='body'/>", [1, 0, 0, 0, 0]),
    ];
    for (content, expected) in cases {
        assert_eq!(counts(&scene(&drawing(content))), expected, "{content}");
    }
}

#[test]
fn coordinates_are_the_view_boxs_whatever_the_page() {
    let scene = scene(
        "<svg xmlns='http://www.w3.org/2000/svg' width='10cm' height='5cm' viewBox='-100 -50 200 100'>
           <g id='walls'>
             <line id='units' x1='1in' y1='25.4mm' x2='50%' y2='3pt'/>
             <g transform='translate(10 20) scale(2)'><g transform='rotate(90, 1, 0)'>
               <polyline id='nested' points='1,0 2,0 2 3'/></g></g>
             <svg x='10' y='10' width='40' height='20' viewBox='1 1 2 2'><circle id='meet' cx='1' cy='1' r='1'/></svg>
             <svg width='40' height='20' viewBox='0 0 1 1' preserveAspectRatio='none'><line id='none' x2='1' y2='100%'/></svg>
           </g>
         </svg>",
    );
    assert_eq!(corners(&scene, "units"), [[96.0, 96.0], [100.0, 4.0]]);
    assert_eq!(corners(&scene, "nested"), [[12.0, 20.0], [12.0, 22.0], [6.0, 22.0]]);
    assert_eq!(wall(&scene, "meet"), circle([20.0, 10.0], 10.0));
    assert_eq!(corners(&scene, "none"), [[0.0, 0.0], [40.0, 20.0]]);
}

#[test]
fn the_scale_multiplies_coordinates_and_leaves_keys_alone() {
    let level =
        drawing("<circle class='body' id='puck' cx='50' cy='20' r='5' data-velocity='[2, 0]'/>")
            .replace("<svg", "<svg data-scale='0.1'");
    for (importer, scale) in [(Importer::new(), 0.1), (Importer::new().scale(4.0), 4.0)] {
        let mut scene =
            Scene::parse(&importer.read("a", level.as_bytes()).unwrap().toml, 0).unwrap();
        scene.world.run().unwrap();
        let puck = scene.world.bodies().next().unwrap();
        assert_near(puck.position(), [50.0 * scale + 2.0, 20.0 * scale], 1e-12);
        assert_eq!(puck.radius(), 5.0 * scale);
        assert_eq!(scene.looks.view(), Some([Vec2::ZERO, Vec2::new(200.0 * scale, 100.0 * scale)]));
    }
}

#[test]
fn keys_come_from_layers_shapes_and_clones_in_that_order() {
    let scene = scene(&drawing(
        "<g id='bodies' data-mass='2' data-Friction-Scale='.5' data-kind='ball'>
           <circle id='a' r='1' data-mass='3' data-grip='[[0, 0.1], [1, 0.2]]'/>
           <use id='b' href='#a' x='5' data-mass='4' data-kind='\"puck\"'/>
           <circle data-Name='7' cx='10' r='1' data-radius='0.25'/>
         </g>",
    ));
    let body = |name| scene.world.body(scene.find_body(name).unwrap()).unwrap();
    assert_eq!(["a", "b", "7"].map(|name| body(name).mass()), [3.0, 4.0, 2.0]);
    assert_eq!((body("b").position().x, body("b").friction_scale()), (5.0, 0.5));
    assert!(body("b").grip_table().is_some() && body("b").kind() != body("a").kind());
    assert_eq!(body("7").radius(), 0.25);
}

#[test]
fn a_spinning_wall_turns_clockwise_on_the_screen_about_its_middle() {
    let scene = scene(&drawing(
        "<line class='wall' id='blade' x1='90' x2='110' y1='50' y2='50' data-motion.spin='1'/>",
    ));
    let pose = scene.world.wall_pose(scene.find_wall("blade").unwrap(), 0.5).unwrap();
    let (sin, cos) = 0.5_f64.sin_cos();
    assert_near(pose.place(Vec2::new(110.0, 50.0)), [100.0 + 10.0 * cos, 50.0 + 10.0 * sin], 1e-12);
}

#[test]
fn names_stay_text_and_are_made_unique() {
    let odd = "a \"b\" \\ '''\n[[walls]] # é";
    let escaped = odd.replace('"', "&quot;").replace('\n', "&#10;");
    let scene = scene(&drawing(&format!(
        "<g id='walls'><circle r='1'/><circle data-name='0' r='2'/><circle data-name=\"{escaped}\" r='3'/>
           <path id='rail' d='M 0 0 H 1 M 0 2 H 1'/><circle id='rail-2' r='4'/></g>"
    )));
    assert_eq!(scene.world.walls().count(), 6);
    for (name, radius) in [("0", 2.0), (odd, 3.0), ("rail-2", 4.0)] {
        assert_eq!(wall(&scene, name), circle([0.0, 0.0], radius));
    }
    assert_eq!(corners(&scene, "rail-3"), [[0.0, 2.0], [1.0, 2.0]]);
}

#[test]
fn a_name_may_be_any_toml_string() {
    let cases = [("'a'", "a"), (r#""a\"\u00e9""#, "a\"é"), (r#""a" or "b""#, r#""a" or "b""#)];
    for (written, name) in cases {
        let written = written.replace('"', "&quot;");
        let content = format!("<circle class='wall' r='1' data-name=\"{written}\"/>");
        assert_eq!(wall(&scene(&drawing(&content)), name), circle([0.0, 0.0], 1.0));
    }
}

#[test]
fn a_table_is_written_as_a_person_would_type_it() {
    let level = drawing("<line class='wall' x2='4' y2='1' data-motion='{spin=2.0}'/>");
    assert!(import(&level).toml.contains("\nmotion = { pivot = [2, 0.5], spin = 2 }\n"));
}

#[test]
fn colours_follow_the_cascade() {
    let scene = scene(&drawing(
        "<style>.a { fill: blue } #c { fill: lime !important }</style>
         <g fill='red' color='#123456'><circle r='1' class='zone'/><circle r='1'/><circle r='1' class='a' fill='black'/>
         <circle r='1' class='a' style='fill: currentColor'/><circle id='c' r='1' style='fill: red'/>
         <line x2='9' transform='scale(2)' stroke='rgb(1, 2, 3)' stroke-width='3'/></g>",
    ));
    let paint = scene.looks.paint();
    let expected =
        ["red", "blue", "#123456", "lime", "#010203"].map(|it| it.parse::<Color>().unwrap());
    assert_eq!(paint.iter().map(|it| it.color()).collect::<Vec<_>>(), expected);
    assert_eq!(paint[4].width(), Some(6.0));
}

#[test]
fn a_loop_of_rounded_steps_closes_with_no_notch() {
    let scene = scene(&drawing(
        "<path class='wall' data-restitution='0' d='m 50,10 h 100 a 40,40 0 0 1 0,80 h -100 a 40,40 0 0 1 0,-80.00002 z'/>
         <circle class='body' id='puck' cx='100' cy='50' r='1'/>",
    ));
    assert_eq!(scene.world.walls().count(), 4);
    assert_eq!(shoot(&scene, [100.0, 11.0], [40.0, 0.0]).1.world.impacts(), 0);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = drawing("<circle class='wall' id='é' r='1' data-kick='2'/>");
    let expected = import(&clean).toml;
    let utf16: Vec<_> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [
        format!("\u{feff}\r\n<?xml version='1.0'?>{}", clean.replace('\n', "\r\n")).into_bytes(),
        format!("<!DOCTYPE svg [<!ENTITY two '2.0'>]>{}", clean.replace("'2'", "' &two; '"))
            .into_bytes(),
        utf16,
    ];
    for bytes in others {
        assert_eq!(Importer::new().read("level", &bytes).unwrap().toml, expected);
    }
}
