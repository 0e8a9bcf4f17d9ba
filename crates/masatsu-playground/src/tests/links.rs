use egui::OutputCommand;

use super::*;
use crate::platform::Arrival;

const PAGE: &str = "https://example.org/play/";

impl Player {
    /// What the button copies, less the page's own address.
    fn copy_link(&mut self) -> Option<String> {
        self.0.state_mut().as_mut().unwrap().files.page = Some(PAGE.into());
        self.0.step();
        self.0.get_by_label("Copy link").click();
        self.0.step();
        let copied = self.0.output().platform_output.commands.iter().find_map(|it| match it {
            OutputCommand::CopyText(text) => text.strip_prefix(PAGE).map(str::to_owned),
            _ => None,
        });
        self.0.run_steps(2);
        copied
    }

    fn follow(&mut self, address: &str) {
        self.app().files.courier.deliver(Arrival::Address(address.into()));
        self.0.run_steps(3);
    }

    /// Checks that its link plays to the same bits elsewhere, and gives that player.
    fn share(&mut self, longest: usize) -> Self {
        self.settle();
        let link = self.copy_link().unwrap();
        assert!(link.len() <= longest, "{} characters", link.len());
        let mut friend = Player::scene("bodies = []");
        friend.follow(&link);
        assert!(friend.sees("Moving"));
        friend.settle();
        self.slide("Timeline", 0.999);
        assert_eq!(friend.world().state_hash(), self.world().state_hash());
        friend
    }
}

#[test]
fn an_opening_shot_has_a_short_link_with_its_seed_and_sliders() {
    assert_eq!(Player::built_in("minigolf").copy_link().unwrap(), "#minigolf");
    let mut player = Player::built_in("ball");
    player.press("Relaunch");
    player.share(80);
    player.set("Friction", "0.3");
    let mut friend = player.share(100);
    friend.press("Reset");
    assert_eq!(friend.world().floor().get_friction(), 0.1);
}

#[test]
fn a_later_shot_with_a_slider_moved_in_flight_reopens_to_the_same_bits() {
    let mut player = Player::built_in("pool");
    player.0.run_steps(10);
    player.flick("cue", vec2(-120.0, 50.0));
    player.set("Rolling friction", "0.04");
    let friend = player.share(8000);
    assert_eq!(friend.app().session.table().source.name, "pool");
}

#[test]
fn a_link_carries_the_players_own_scene() {
    let mut player = Player::scene(&format!("view.title = 'Été <b>'\n{PUCK}"));
    player.flick("puck", vec2(80.0, 30.0));
    assert!(player.share(1200).sees("Été <b>"));
}

#[test]
fn a_damaged_link_is_explained_and_the_game_is_kept() {
    let mut player = Player::scene(PUCK);
    let link = player.copy_link().unwrap();
    let mut altered = link.clone();
    altered.replace_range(40..41, if &link[40..41] == "A" { "B" } else { "A" });
    for (address, words) in [
        (&link[..link.len() - 4], "cut short"),
        (&altered, "damaged"),
        ("#shot=é", "damaged"),
        ("#poool", "pool, "),
    ] {
        player.follow(address);
        assert!(player.sees(words), "{address}");
        player.press("Close");
    }
    assert!(!player.app().session.can_undo());
}

#[test]
fn a_scene_too_large_for_a_link_says_so() {
    let mut player = Player::scene(&format!("#{}\n{PUCK}", " ".repeat(8 << 20)));
    assert_eq!(player.copy_link(), None);
    assert!(player.sees("too large for a link"));
}
