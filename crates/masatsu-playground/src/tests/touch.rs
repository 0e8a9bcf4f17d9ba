//! A finger on a phone's table.

use egui::{Event, Modifiers, PointerButton, TouchDeviceId, TouchId, TouchPhase};

use super::*;

impl Player {
    /// A built-in scene on a phone, paused at its start.
    pub(super) fn on_phone(name: &str) -> Self {
        let mut player = Self::built_in(name);
        player.0.set_size(vec2(390.0, 720.0));
        player.rewind();
        player
    }

    pub(super) fn rewind(&mut self) {
        self.0.state_mut().as_mut().unwrap().session.seek(0.0);
        self.settle();
    }

    /// A frame with the events that a browser sends for one finger.
    pub(super) fn touch(&mut self, phase: TouchPhase, pos: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let press = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let events = &mut self.0.input_mut().events;
        events.extend(match phase {
            TouchPhase::Start => vec![press(true)],
            TouchPhase::Move => vec![Event::PointerMoved(pos)],
            TouchPhase::End => vec![press(false), Event::PointerGone],
            TouchPhase::Cancel => vec![],
        });
        let (device_id, id) = (TouchDeviceId(0), TouchId(1));
        events.push(Event::Touch { device_id, id, phase, pos, force: None });
        self.0.run_steps(3);
    }

    pub(super) fn tap(&mut self, at: Pos2) {
        self.touch(TouchPhase::Start, at);
        self.touch(TouchPhase::End, at);
    }
}

#[test]
fn a_pull_that_is_interrupted_never_fires() {
    let interruptions: [fn(&mut Player, Pos2); 3] = [
        |player, at| player.touch(TouchPhase::Cancel, at),
        |player, _| player.0.event(Event::WindowFocused(false)),
        // The release is simply lost.
        |_, _| {},
    ];
    for interrupt in interruptions {
        let mut player = Player::on_phone("minigolf");
        let ball = player.on_screen(player.body("ball").position());
        let back = ball + vec2(-60.0, 0.0);
        player.touch(TouchPhase::Start, ball);
        player.touch(TouchPhase::Move, back);
        assert!(player.sees("Aiming"));
        interrupt(&mut player, back);
        player.tap(player.0.get_by_role_and_label(Role::Button, "Undo").rect().center());
        assert!(player.sees("Paused") && !player.app().session.can_undo());
    }
}

#[test]
fn a_tap_near_the_cup_aims_to_sink_and_one_further_off_to_stop() {
    let mut player = Player::on_phone("minigolf");
    let cup = *player.world().holes().next().unwrap().1;
    let beside = |player: &Player, gap: f32| {
        player.on_screen(cup.center())
            - vec2(0.0, player.app().stage.camera().length(cup.radius()) + gap)
    };
    player.tap(beside(&player, 30.0));
    assert!(player.sees("Stops there"));
    player.tap(beside(&player, 14.0));
    assert!(player.sees("Sinks ball"));
    player.tap(beside(&player, 8.0));
    player.settle();
    assert_eq!(player.body("ball").state(), masatsu::State::Sunk);
}

#[test]
fn a_tap_on_the_cup_is_not_taken_for_the_ball_beside_it() {
    let far_wall = "[[walls]]\ncenter = [0, 0]\nradius = 8";
    let cup = "[[holes]]\ncenter = [0.4, 0]\nradius = 0.15";
    let mut player = Player::scene(&format!("{PUCK}{far_wall}\n{cup}"));
    player.tap(player.on_screen(Vec2::new(0.4, 0.0)));
    assert!(player.sees("Sinks puck"));
}

#[test]
fn full_power_is_within_reach_beside_the_screens_edge() {
    for (x, edge) in [(-0.85, 8.0), (0.85, 352.0)] {
        let pen = "[[walls]]\ncenter = [0, 0]\nradius = 1";
        let text = format!("{}{pen}", PUCK.replace("[0, 0]", &format!("[{x}, 0]")));
        let mut player = Player::new(Source::file("pen.toml".into(), text.into()), PHONE);
        let puck = player.on_screen(player.body("puck").position());
        let top = player.app().session.table().top_speed(&player.body("puck"));
        player.touch(TouchPhase::Start, puck);
        let mut speed_at = |at| {
            player.touch(TouchPhase::Move, at);
            player.app().stage.preview().unwrap().launch.velocity.length()
        };
        let edge = Pos2::new(edge, puck.y);
        assert!((speed_at(edge) / top - 1.0).abs() < 1e-12);
        assert!(speed_at(puck.lerp(edge, 0.5)) < 0.5 * top);
    }
}

#[test]
fn an_aimed_shots_buttons_leave_the_whole_table_in_view() {
    let mut player = Player::on_phone("curling");
    player.tap(player.on_screen(Vec2::ZERO));
    let table = player.app().stage.camera().rect_of(player.app().session.table().home);
    assert!(player.0.get_by_label_contains("Stops there").rect().top() > table.bottom());
    assert!(player.0.get_by_label("Cancel").rect().right() < 390.0);
}
