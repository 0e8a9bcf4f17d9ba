//! Icons, drawn as lines so that they are sharp at any size and need no font.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

#[derive(Clone, Copy)]
pub enum Icon {
    Play,
    Pause,
    Relaunch,
    Undo,
    Redo,
    Fit,
    Sliders,
    Open,
    Save,
    Link,
    Plots,
    Close,
}

/// Draws an icon about 16 points across.
pub fn draw(painter: &Painter, icon: Icon, center: Pos2, color: Color32) {
    let stroke = Stroke::new(1.6, color);
    let flip = vec2(if matches!(icon, Icon::Redo) { -1.0 } else { 1.0 }, 1.0);
    let place =
        |points: &[(f32, f32)]| points.iter().map(|&at| center + flip * Vec2::from(at)).collect();
    let line = |points: &[(f32, f32)]| {
        painter.line(place(points), stroke);
    };
    let arc = |middle: Vec2, radius: f32, from: f32, to: f32| {
        let angles = (0..=20_u8).map(|i| egui::lerp(from..=to, f32::from(i) / 20.0).to_radians());
        line(
            &angles.map(|angle| (middle + radius * Vec2::angled(angle)).into()).collect::<Vec<_>>(),
        );
    };
    let tray = [(-7.0, 2.0), (-7.0, 7.0), (7.0, 7.0), (7.0, 2.0)];
    match icon {
        Icon::Play => {
            let corners = place(&[(-4.0, -7.0), (7.5, 0.0), (-4.0, 7.0)]);
            painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
        }
        Icon::Pause => {
            for x in [-3.5, 3.5] {
                painter.line(place(&[(x, -6.5), (x, 6.5)]), Stroke::new(3.5, color));
            }
        }
        Icon::Relaunch => {
            arc(Vec2::ZERO, 6.5, 15.0, 335.0);
            line(&[(6.5, -7.0), (6.5, -2.2), (1.7, -2.2)]);
        }
        Icon::Undo | Icon::Redo => {
            arc(vec2(2.0, 2.0), 4.5, -90.0, 90.0);
            line(&[(2.0, -2.5), (-6.0, -2.5)]);
            line(&[(2.0, 6.5), (-2.0, 6.5)]);
            line(&[(-2.5, -6.5), (-6.5, -2.5), (-2.5, 1.5)]);
        }
        Icon::Fit => {
            for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                line(&[(2.5 * x, 6.5 * y), (6.5 * x, 6.5 * y), (6.5 * x, 2.5 * y)]);
            }
        }
        Icon::Sliders => {
            for (x, y) in [(3.0, -5.5), (-3.0, 0.0), (2.0, 5.5)] {
                line(&[(-7.5, y), (7.5, y)]);
                painter.circle_filled(center + vec2(x, y), 2.4, color);
            }
        }
        Icon::Open => {
            let folder =
                [(-7.5, -6.0), (-2.5, -6.0), (-0.5, -3.5), (7.5, -3.5), (7.5, 6.0), (-7.5, 6.0)];
            painter.add(Shape::closed_line(place(&folder), stroke));
        }
        Icon::Save => {
            line(&tray);
            line(&[(0.0, -7.5), (0.0, 2.5)]);
            line(&[(-4.0, -1.0), (0.0, 3.0), (4.0, -1.0)]);
        }
        Icon::Link => {
            arc(vec2(3.2, -3.2), 3.8, 205.0, 425.0);
            arc(vec2(-3.2, 3.2), 3.8, 25.0, 245.0);
            line(&[(-3.0, 3.0), (3.0, -3.0)]);
        }
        Icon::Plots => {
            line(&[(-7.0, -7.0), (-7.0, 7.0), (7.5, 7.0)]);
            line(&[(-4.0, 2.5), (-0.5, -2.5), (2.5, 0.5), (7.0, -5.5)]);
        }
        Icon::Close => {
            line(&[(-5.0, -5.0), (5.0, 5.0)]);
            line(&[(-5.0, 5.0), (5.0, -5.0)]);
        }
    }
}
