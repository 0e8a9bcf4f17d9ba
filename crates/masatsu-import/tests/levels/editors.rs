//! Files that Inkscape and Tiled saved.

use std::f64::consts::{FRAC_1_SQRT_2, PI, SQRT_2};
use std::path::Path;

use masatsu_import::{Imported, Importer, is_level};
use masatsu_scene::Scene;

use crate::{arc, assert_near, circle, corners, shoot, wall, warnings};

fn open(name: &str) -> (Scene, Imported) {
    let imported = Importer::new().open(Path::new("tests/fixtures").join(name)).unwrap();
    (Scene::parse(&imported.toml, 0).unwrap(), imported)
}

#[test]
fn shots_on_inkscapes_drawing_end_where_closed_forms_say() {
    let (scene, imported) = open("shapes.svg");
    let told = warnings(&imported);
    assert!(told.len() == 2 && told[0].contains("`caption`") && told[1].contains("`Sketch`"));

    // Across the moat, its island and the moat again: 40 units cost a quarter as much.
    assert_near(shoot(&scene, [10.0, 50.0], [10.0, 0.0]).0, [90.0, 50.0], 1e-3);
    // Between the two ponds of one path, and then into the second.
    assert_near(shoot(&scene, [90.0, 50.0], [10.0, 0.0]).0, [140.0, 50.0], 1e-9);
    assert_near(shoot(&scene, [90.0, 70.0], [10.0, 0.0]).0, [100.0, 70.0], 1e-9);
    assert_near(shoot(&scene, [130.0, 30.0], [10.0, 0.0]).0, [144.0, 30.0], 1e-9);
    // The mirrored plank turns a shot toward +y, and its clone halves one that is head on.
    let touch = 180.0 - 2.0 * SQRT_2;
    let end = [touch, 70.0 + 18.0 - (touch - 165.0)];
    assert_near(shoot(&scene, [165.0, 70.0], [6.0, 0.0]).0, end, 1e-5);
    let back = (2.0 + (18.0 - (10.0 * SQRT_2 - 2.0)) / 4.0) * FRAC_1_SQRT_2;
    let launch = [6.0 * FRAC_1_SQRT_2; 2];
    assert_near(shoot(&scene, [160.0, 85.0], launch).0, [170.0 - back, 95.0 - back], 1e-5);
    // Once round the track and on by 10, hugging it.
    let lap = 80.0 + 2.0 * PI * 38.0;
    let (end, after) = shoot(&scene, [70.0, 112.0], [(2.0 * (lap + 10.0)).sqrt(), 0.0]);
    assert_near(end, [80.0, 112.0], 1e-3);
    assert_eq!(after.world.impacts(), 0);

    assert_eq!(wall(&scene, "bowl"), arc([230.5, 50.25], 33.333332, 270.0, 90.0));
    assert_eq!(wall(&scene, "peg-a"), circle([205.0, 30.0], 5.0));
    assert!(imported.toml.contains("name = \"cup\"\ncenter = [150, 30]\nradius = 6\n"));
    assert!(scene.looks.y_down());
}

#[test]
fn shots_on_tileds_map_end_where_closed_forms_say() {
    let (scene, imported) = open("room.tmx");
    assert_eq!(warnings(&imported), [""; 0]);
    // Three tiles of ice, of 48 units, cost 12.
    assert_near(shoot(&scene, [40.0, 80.0], [10.0, 0.0]).0, [126.0, 80.0], 1e-9);
    // Along the top wall, touching all the way.
    let (end, after) = shoot(&scene, [40.0, 18.0], [16.0, 0.0]);
    assert_near(end, [168.0, 18.0], 1e-9);
    assert_eq!(after.world.impacts(), 0);
    // The post is met at 8, and left at 4.
    assert_near(shoot(&scene, [96.0, 40.0], [10.0, 0.0]).0, [106.0, 40.0], 1e-9);
    // The template's bumper is met at 2, and left at 5.
    assert_near(shoot(&scene, [122.0, 120.0], [4.0, 0.0]).0, [115.5, 120.0], 1e-9);
    // The turned plank's upper face runs from (160, 60) at 45°.
    let touch = 75.0 - 2.0 * SQRT_2;
    let end = [175.0 + 32.0 - (touch - 50.0), touch];
    assert_near(shoot(&scene, [175.0, 50.0], [0.0, 8.0]).0, end, 1e-5);
    // The gate was drawn up the screen, so it stops what comes from the screen's right.
    assert_near(shoot(&scene, [80.0, 124.0], [6.0, 0.0]).0, [98.0, 124.0], 1e-9);
    assert_near(shoot(&scene, [100.0, 124.0], [-6.0, 0.0]).0, [102.0, 124.0], 1e-9);
    assert_near(shoot(&scene, [190.0, 110.0], [8.0, 0.0]).0, [204.0, 110.0], 1e-9);

    // One wedge of a tile, flipped four ways, cuts the corners.
    let inside =
        [[24, 16], [16, 32], [16, 136], [32, 144], [224, 144], [240, 136], [240, 24], [224, 16]];
    assert_eq!(corners(&scene, "Walls-2"), inside.map(|corner| corner.map(f64::from)));
    assert_eq!(corners(&scene, "wedge"), [[206.0, 62.0], [190.0, 62.0], [190.0, 30.0]]);
}

#[test]
fn every_way_to_save_a_map_gives_the_same_scene() {
    let from_floor = |name| open(name).1.toml.split_once("[floor]").unwrap().1.to_owned();
    let others = [
        "room.tmj",
        "room-base64.tmx",
        "room-zlib.tmj",
        "room-gzip.tmx",
        "room-zstd.tmx",
        "room-infinite.tmx",
        "room-infinite.tmj",
    ];
    for name in others {
        assert_eq!(from_floor(name), from_floor("room.tmx"), "{name}");
        assert!(is_level(&std::fs::read(Path::new("tests/fixtures").join(name)).unwrap()));
    }
    let floats = include_str!("../fixtures/room.tmj").replace(", 1,", ", 1.0,");
    let imported =
        Importer::new()
            .read_with("tests/fixtures/room.tmj", floats.as_bytes(), |path| std::fs::read(path));
    assert_eq!(imported.unwrap().toml, open("room.tmj").1.toml);
    assert!(!is_level(br#"{"bodies": []}"#) && !is_level(b"gravity = 1"));
}

#[test]
fn a_missing_file_is_named_so_that_it_can_be_fetched() {
    let map = include_str!("../fixtures/room.tmx").replace("tiles.tsx", "../art/./tiles.tsx");
    let mut fetched = Vec::new();
    let imported = loop {
        let result =
            Importer::new().read_with("maps/room.tmx", map.as_bytes(), |path| {
                match fetched.iter().any(|known| known == path) {
                    true => {
                        std::fs::read(Path::new("tests/fixtures").join(path.file_name().unwrap()))
                    }
                    false => Err(std::io::ErrorKind::NotFound.into()),
                }
            });
        match result {
            Ok(imported) => break imported,
            Err(error) => fetched.push(error.missing_file().unwrap().to_owned()),
        }
    };
    assert_eq!(fetched, ["art/tiles.tsx", "maps/bumper.tx"].map(Path::new));
    assert_eq!(imported.toml, open("room.tmx").1.toml);
}

#[test]
fn the_manuals_hole_is_in_metres_and_gives_no_warning() {
    let (mut scene, imported) = open("../../levels/hole.svg");
    assert_eq!(warnings(&imported), [""; 0]);
    let ball = scene.find_body("ball").unwrap();
    scene.world.place(ball, [0.62, 0.9]).unwrap();
    scene.world.launch(ball, [0.0, -1.0]).unwrap();
    scene.world.run().unwrap();
    assert_eq!(scene.world.body(ball).unwrap().hole(), scene.find_hole("cup").ok());
}
