use std::fs;
use std::path::{Path, PathBuf};

use masatsu_import::Importer;
use masatsu_scene::Scene;

use super::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../masatsu-import/tests/fixtures").join(name)
}

impl Player {
    fn has_the_room(&self) -> bool {
        let imported = Importer::new().open(fixture("room.tmx")).unwrap();
        let expected = Scene::parse(&imported.toml, 0).unwrap().world;
        self.app().session.table().scene.world.state_hash() == expected.state_hash()
    }
}

#[test]
fn a_drawing_opens_with_its_warnings_and_waits_until_they_are_read() {
    let mut player = Player::scene(PUCK);
    let drawing = r#"<svg viewBox="0 0 400 100" data-gravity="1" data-friction="1">
        <circle class="body" id="disc" cx="50" cy="50" r="5" data-velocity="[1, 0]"/>
        <text>Welcome</text>
    </svg>"#;
    player.drop_text("slide.SVG", drawing);
    player.settle();
    assert!(player.sees("with warnings") && player.sees("slide.SVG:3"));
    assert_eq!(player.world().time(), 0.0);
    player.press("Close");
    player.settle();
    assert_eq!(player.body("disc").position(), Vec2::new(50.5, 50.0));

    player.drop_text("broken.svg", "<svg><circle");
    assert!(player.sees("could not be opened") && player.sees("broken.svg"));
    assert_eq!(player.app().session.table().source.name, "slide.SVG");
}

#[test]
fn a_map_finds_the_tileset_and_the_template_beside_it() {
    let mut player = Player::scene(PUCK);
    player.drop_file(fixture("room.tmx"));
    assert!(player.has_the_room());
}

#[test]
fn a_map_on_its_own_asks_for_each_file_that_it_lacks() {
    let mut player = Player::scene(PUCK);
    player.drop_file(fixture("tiles.tsx"));
    assert!(player.sees("together with its map"));
    player.drop_text("room.tmx", &fs::read_to_string(fixture("room.tmx")).unwrap());
    for name in ["tiles.tsx", "bumper.tx"] {
        assert!(player.sees(&format!("Drop or open {name} next")) && !player.has_the_room());
        player.drop_file(fixture(name));
    }
    assert!(player.has_the_room());
}
