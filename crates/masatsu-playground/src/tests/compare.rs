use super::*;

fn comparing() -> Player {
    let mut player = Player::scene(PUCK);
    player.press("Compare laws");
    player
}

#[test]
fn the_race_plays_and_tells_how_each_law_ends() {
    let mut player = comparing();
    assert!(player.app().race.is_playing());
    player.settle();
    // From (5, 3) at 0.1 a frame: √34 / 0.1 frames, and per axis it ends at (122.5, 43.5).
    for verdict in ["Stops at frame 58.3", "Stops 2.9 short", "Veers 25.7 off", "Never stops"] {
        assert!(player.sees(verdict), "{verdict}");
    }
    assert!(player.sees("Speed, frame by frame"));
}

#[test]
fn a_new_launch_races_again_and_along_an_axis_nothing_veers() {
    let mut player = comparing();
    player.settle();
    player.slide("Velocity y", 0.5);
    assert!(player.app().race.is_playing());
    assert!(player.sees("Stops at frame 50") && !player.sees("Veers"));
    player.slide("Velocity x", 0.5);
    player.settle();
    assert!(player.sees("Stops at frame 0"));

    let lane = player.0.get_by_label("per-axis").rect();
    player.click(lane.lerp_inside([0.9, 0.4]));
    assert!(player.sees("Veers"));
}

#[test]
fn the_plot_fits_each_launch() {
    let mut player = comparing();
    for (label, text, speed, frames) in [
        ("Friction a frame", "0.05", 34_f64.sqrt(), 176.0),
        ("Velocity x", "−8", 73_f64.sqrt(), 257.0),
        ("Friction a frame", "0.5", 73_f64.sqrt(), 27.0),
    ] {
        player.set(label, text);
        let [right, top] = player.axes("Speed, frame by frame").max();
        assert!((1.0..1.1).contains(&(right / frames)) && (1.0..1.1).contains(&(top / speed)));
    }
    assert!(player.sees("/ 27.00 frames"));
}

#[test]
fn on_a_phone_with_the_sliders_open_the_laws_share_a_lane_and_no_words_overlap() {
    for size in [vec2(390.0, 720.0), vec2(360.0, 600.0)] {
        let mut player = comparing();
        player.0.set_size(size);
        player.0.run_steps(2);
        player.press("Scenes and settings");
        player.settle();
        let lane = player.0.get_by_label("all laws").rect();
        assert!(lane.width() > 320.0 && lane.height() > 125.0, "{lane}");
        let words = player.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some((text.galley.text(), text.visual_bounding_rect())),
            _ => None,
        });
        let sheet = player.0.get_by_label("LAUNCH").rect().top();
        let words: Vec<_> = words.filter(|(_, rect)| rect.bottom() < sheet).collect();
        for (index, (word, rect)) in words.iter().enumerate() {
            assert!(words[..index].iter().all(|(_, other)| !other.intersects(*rect)), "{word}");
        }
        assert!(words.iter().any(|(word, _)| ["4", "5"].contains(word)), "{words:?}");
    }
}
