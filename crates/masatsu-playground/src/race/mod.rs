//! The comparison view: one launch under the four laws.

mod lane;
mod plot;

use std::ops::Range;

use egui::{Rect, Ui, vec2};
use masatsu::{Law, Slide, Vec2};

use self::lane::Lane;
use crate::chrome::transport::Transport;
use crate::chrome::{theme, widgets};
use crate::model::Bounds;

const FRAMES_A_SECOND: f64 = 24.0;
/// The most of each component of the launch.
const TOP_SPEED: f64 = 8.0;
const GAP: f32 = 10.0;
/// In a smaller lane the paths could not be told apart, so the laws share one.
const SMALLEST_LANE: egui::Vec2 = vec2(160.0, 130.0);
const LOWEST_PLOT: f32 = 96.0;

pub struct Race {
    velocity: Vec2,
    /// Speed lost in a frame.
    friction: f64,
    slides: Vec<Slide>,
    frame: f64,
    playing: bool,
    /// What the lanes show. It stays put while a launch is dragged.
    view: Bounds,
}

impl Race {
    pub fn new() -> Self {
        let mut race = Self {
            velocity: Vec2::new(5.0, 3.0),
            friction: 0.1,
            slides: Vec::new(),
            frame: 0.0,
            playing: true,
            view: Bounds::EMPTY,
        };
        race.relaunch();
        race
    }

    pub fn relaunch(&mut self) {
        self.launch();
        let ends = self.slides.iter().map(Slide::stopping_place).chain([Vec2::ZERO]);
        let reach = Bounds::EMPTY.with_points(ends, 0.0);
        self.view =
            reach.with_points([reach.min, reach.max], (0.07 * reach.size().length()).max(1.0));
        (self.frame, self.playing) = (0.0, true);
    }

    fn launch(&mut self) {
        let launch = |law: Law| law.launch(self.velocity, self.friction).ok();
        self.slides = Law::ALL.iter().copied().filter_map(launch).collect();
    }

    /// Half as long again as the exact law takes, to show that damping is still going.
    fn last_frame(&self) -> f64 {
        self.slides.first().map_or(0.0, |exact| (1.5 * exact.frames() as f64).ceil())
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn advance(&mut self, seconds: f64) {
        if self.playing {
            self.nudge(seconds);
            self.playing = self.frame < self.last_frame();
        }
    }

    pub fn toggle_playing(&mut self) {
        if self.frame >= self.last_frame() {
            self.frame = 0.0;
        }
        self.playing = !self.playing;
    }

    pub fn seek(&mut self, frame: f64) {
        (self.frame, self.playing) = (frame.clamp(0.0, self.last_frame()), false);
    }

    pub fn nudge(&mut self, seconds: f64) {
        self.seek(self.frame + seconds * FRAMES_A_SECOND);
    }

    pub fn transport(&self) -> Transport {
        let mut ticks: Vec<_> = self.slides.iter().filter_map(Slide::stopping_time).collect();
        ticks.sort_by(f64::total_cmp);
        let (end, now, playing) = (self.last_frame(), self.frame, self.playing);
        Transport {
            start: 0.0,
            end,
            now,
            playing,
            unit: "frames",
            ticks,
            history: None,
            plots: None,
        }
    }

    pub fn show_controls(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Launch", |_| {});
        let speeds = -TOP_SPEED..=TOP_SPEED;
        let changed = widgets::slider(ui, "Velocity x", &mut self.velocity.x, speeds.clone())
            | widgets::slider(ui, "Velocity y", &mut self.velocity.y, speeds)
            | widgets::slider(ui, "Friction a frame", &mut self.friction, 0.02..=0.5);
        if changed {
            self.relaunch();
        }
        widgets::section(ui, "What to see", |_| {});
        for paragraph in [
            "Friction takes speed away and leaves direction alone, so a disc runs straight and stops dead.",
            "The ring marks where that exact law stops, and the dashes are its line.",
            "Take a whole frame's friction before each move, and every move is a little slow: the disc keeps its line, but stops short of the ring.",
            "Take the friction from x and from y separately, and the smaller runs out first: the disc veers off along an axis.",
            "Multiply the velocity by a factor instead, and it creeps on for ever.",
            "Drag in any lane to try another launch.",
        ] {
            widgets::note(ui, paragraph);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let whole = ui.max_rect().shrink(GAP);
        let (lanes, plot) = if whole.aspect_ratio() > 2.5 && whole.height() < 330.0 {
            whole.split_left_right_at_fraction(0.6)
        } else {
            let height = (0.34 * whole.height()).clamp(LOWEST_PLOT, 280.0);
            whole.split_top_bottom_at_y(whole.bottom() - height)
        };
        if lanes.height() < 130.0 {
            return self.show_lanes(ui, whole);
        }
        let gap = GAP * (plot.min - lanes.min).normalized();
        self.show_lanes(ui, Rect::from_min_max(lanes.min, lanes.max - gap));
        ui.painter().rect_filled(plot, 12, theme::PANEL);
        plot::show(ui, plot.shrink2(vec2(12.0, 7.0)), &self.slides, self.frame, self.last_frame());
    }

    fn show_lanes(&mut self, ui: &mut Ui, whole: Rect) {
        let columns: u8 = if whole.aspect_ratio() > 2.8 { 4 } else { 2 };
        let counts = vec2(columns.into(), (4 / columns).into());
        let pitch = (whole.size() + egui::Vec2::splat(GAP)) / counts;
        let size = pitch - egui::Vec2::splat(GAP);
        if size.max(SMALLEST_LANE) != size {
            return self.show_lane(ui, whole, 0..self.slides.len());
        }
        for index in 0..self.slides.len() as u8 {
            let corner =
                whole.min + pitch * vec2((index % columns).into(), (index / columns).into());
            let law = usize::from(index);
            self.show_lane(ui, Rect::from_min_size(corner, size), law..law + 1);
        }
    }

    fn show_lane(&mut self, ui: &mut Ui, rect: Rect, laws: Range<usize>) {
        let lane = Lane { exact: &self.slides[0], slides: &self.slides[laws], frame: self.frame };
        let (response, target) = lane.show(ui, rect, self.view);
        if let Some(target) = target {
            self.send_to(target);
        }
        if response.drag_stopped() || response.clicked() {
            self.relaunch();
        }
    }

    /// Takes the launch that the exact law stops at `target`, and shows its end.
    fn send_to(&mut self, target: Vec2) {
        let friction = masatsu::Friction::new(self.friction).ok();
        let Some(velocity) = friction.and_then(|law| law.launch_to(Vec2::ZERO, target)) else {
            return;
        };
        self.velocity = velocity / (velocity.x.abs().max(velocity.y.abs()) / TOP_SPEED).max(1.0);
        self.launch();
        self.seek(f64::INFINITY);
    }
}

fn title(law: Law) -> &'static str {
    match law {
        Law::Exact => "Exact",
        Law::PerFrame => "Per frame",
        Law::PerAxis => "Per axis",
        Law::Damping => "Damping",
        _ => law.name(),
    }
}

/// The law's colour in the pictures, lightened for a dark ground.
fn tint(law: Law) -> egui::Color32 {
    crate::stage::color(masatsu_render::Palette::law(law)).lerp_to_gamma(egui::Color32::WHITE, 0.2)
}
