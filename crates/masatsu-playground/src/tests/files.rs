use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Key;
use masatsu_scene::Scene;

use super::*;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Player {
    pub(super) fn drop_file(&mut self, path: PathBuf) {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.0.run_steps(3);
    }

    pub(super) fn drop_text(&mut self, name: &str, text: &str) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), text).unwrap();
        self.drop_file(folder.path().join(name));
    }

    fn save_in(&mut self, folder: &Path) {
        self.0.state_mut().as_mut().unwrap().files.folder = folder.into();
        self.press("Save snapshot");
        self.0.run_steps(2);
    }
}

#[test]
fn a_dropped_scene_opens_as_a_windows_editor_saves_it() {
    let mut player = Player::built_in("ball");
    player.drop_text("mine.TOML", &format!("\u{feff}{}", PUCK.replace('\n', "\r\n")));
    assert!(player.sees("mine.TOML"));
    assert_eq!(player.body("puck").radius(), 0.1);
}

#[test]
fn a_bad_scene_is_explained_and_the_game_is_kept() {
    let mut player = Player::scene(PUCK);
    player.drop_text("typo.toml", &PUCK.replace("radius", "raduis"));
    assert!(player.sees("raduis") && player.sees("`radius`") && player.sees("typo.toml:8"));
    player.press("Close");
    assert!(!player.sees("raduis"));
    assert_eq!(player.app().session.table().source.name, "test.toml");

    let folder = tempfile::tempdir().unwrap();
    player.drop_file(folder.path().into());
    assert!(player.sees("cannot read"));
}

#[test]
fn a_snapshot_taken_in_flight_ends_where_the_playground_does() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::built_in("pool");
    player.0.run_steps(10);
    player.save_in(folder.path());
    let path = folder.path().join("pool-snapshot.json");
    let mut saved = Scene::open(&path, 0).unwrap().world;
    assert!(saved.time() > 0.0 && !saved.is_at_rest());
    saved.run().unwrap();
    player.settle();
    assert_eq!(player.world().state_hash(), saved.state_hash());

    player.drop_file(path);
    assert!(player.sees("Moving"));
    player.settle();
    assert_eq!(player.world().state_hash(), saved.state_hash());
}

#[test]
fn saving_overwrites_nothing_and_says_when_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("test-snapshot.json");
    fs::write(&taken, "mine").unwrap();
    let mut player = Player::scene(PUCK);
    player.save_in(folder.path());
    assert!(player.sees("test-snapshot-2.json"));
    assert_eq!(fs::read_to_string(taken).unwrap(), "mine");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);

    player.save_in(&folder.path().join("missing"));
    assert!(player.sees("The snapshot was not saved"));
}

#[test]
fn keys_do_nothing_behind_a_dialog_but_close_it() {
    for closer in [Key::Escape, Key::Enter] {
        let mut player = Player::scene(PUCK);
        player.drop_text("typo.toml", "gravty = 1");
        for key in [Key::R, Key::Num2, Key::C, Key::Space] {
            player.key(key);
        }
        assert!(player.sees("gravty"));
        player.key(closer);
        assert!(!player.sees("gravty") && player.sees("Table"));
        assert!(!player.app().session.can_undo());
    }
}

#[test]
fn a_ball_saved_in_the_cup_is_put_back_on_the_tee() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::built_in("minigolf");
    player.settle();
    player.save_in(folder.path());
    player.drop_file(folder.path().join("minigolf-snapshot.json"));
    player.press("Put ball back");
    assert_eq!(player.body("ball").position(), Vec2::new(0.4, -0.48));
}

#[test]
fn a_snapshot_at_the_end_of_a_scene_that_never_stops_has_an_end_too() {
    let folder = tempfile::tempdir().unwrap();
    let mut player =
        Player::scene(&format!("until = 0.5\n{PUCK}velocity = [1, 0]\nfriction_scale = 0"));
    player.settle();
    player.save_in(folder.path());
    let mut saved = Scene::open(folder.path().join("test-snapshot.json"), 0).unwrap();
    saved.world.run_until(saved.limit(None)).unwrap();
    assert_eq!(saved.world.positions().next(), Some(Vec2::new(1.0, 0.0)));
}
