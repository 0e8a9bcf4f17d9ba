//! Colours, type and spacing.

use std::sync::Arc;

use egui::style::HandleShape;
use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow,
};
use egui::{Stroke, Style, TextStyle, Theme, vec2};

pub const BACKDROP: Color32 = Color32::from_rgb(14, 15, 19);
pub const PANEL: Color32 = Color32::from_rgb(22, 24, 30);
pub const RAISED: Color32 = Color32::from_rgb(36, 39, 48);
pub const HOVERED: Color32 = Color32::from_rgb(52, 56, 68);
pub const TEXT: Color32 = Color32::from_rgb(236, 238, 243);
pub const MUTED: Color32 = Color32::from_rgb(148, 154, 170);
pub const ACCENT: Color32 = Color32::from_rgb(255, 106, 77);

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn panel(horizontal: i8, vertical: i8) -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(horizontal, vertical))
}

/// A box that floats over the table.
pub fn card() -> Frame {
    let shadow =
        Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(50) };
    panel(14, 8).corner_radius(12).stroke(Stroke::new(1.0, RAISED)).shadow(shadow)
}

/// Takes effect from the next frame.
pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    // Nothing here has a long press, and one would keep a finger that rests first from scrolling.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.style_mut_of(Theme::Dark, restyle);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let faces: [(_, &[u8]); 3] = [
        ("regular", include_bytes!("../../assets/Inter-Regular.otf")),
        ("bold", include_bytes!("../../assets/Inter-SemiBold.otf")),
        ("code", epaint_default_fonts::HACK_REGULAR),
    ];
    let families = [FontFamily::Proportional, bold(0.0).family, FontFamily::Monospace];
    for ((name, bytes), family) in faces.into_iter().zip(families) {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, vec![name.into(), "code".into()]);
    }
    fonts
}

fn restyle(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, regular(11.5)),
        (TextStyle::Body, regular(13.0)),
        (TextStyle::Button, regular(13.0)),
        (TextStyle::Heading, bold(15.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(8.0, 8.0);
    style.spacing.button_padding = vec2(6.0, 2.0);
    style.spacing.slider_rail_height = 4.0;
    style.spacing.interact_size.y = 20.0;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, RAISED, BACKDROP);
    visuals.weak_text_color = Some(MUTED);
    visuals.selection.bg_fill = ACCENT;
    visuals.selection.stroke.color = TEXT;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = TEXT;
    widgets.noninteractive.bg_stroke.color = RAISED;
    for (state, fill) in [
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, HOVERED),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (HOVERED, fill);
        (state.bg_stroke, state.fg_stroke) = (Stroke::NONE, Stroke::new(2.0, TEXT));
        state.corner_radius = 6.into();
    }
}
