//! What the player can ask for, and the keys that ask for it.

use egui::{Context, Key, Modifiers};
use masatsu::{BodyId, Launch, Vec2};
use masatsu_scene::BUILT_INS;

use crate::model::Knob;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Play,
    Compare,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Show(View),
    TogglePanel,
    TogglePlots,
    /// An index into the built-in scenes.
    OpenBuiltIn(usize),
    OpenFile,
    SaveSnapshot,
    CopyLink,
    Relaunch,
    TogglePlaying,
    Seek(f64),
    /// Moves the timeline by this many seconds of playback.
    Nudge(f64),
    CycleRate,
    Undo,
    Redo,
    FitView,
    Tune(Knob, f64),
    Untune,
    Choose(BodyId),
    Flick(BodyId, Launch),
    AimAt(Vec2),
    NextShot,
    Shoot,
    PutBack(BodyId),
    Dismiss,
}

const FRAME: f64 = 1.0 / 24.0;

/// With Shift before without, since a shortcut also matches when Shift is added.
const SHORTCUTS: &[(Modifiers, Key, Command)] = &[
    (Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z, Command::Redo),
    (Modifiers::COMMAND, Key::Z, Command::Undo),
    (Modifiers::COMMAND, Key::Y, Command::Redo),
    (Modifiers::COMMAND, Key::O, Command::OpenFile),
    (Modifiers::COMMAND, Key::S, Command::SaveSnapshot),
    (Modifiers::NONE, Key::R, Command::Relaunch),
    (Modifiers::NONE, Key::S, Command::CycleRate),
    (Modifiers::NONE, Key::F, Command::FitView),
    (Modifiers::NONE, Key::G, Command::TogglePlots),
    (Modifiers::NONE, Key::L, Command::CopyLink),
    (Modifiers::NONE, Key::N, Command::NextShot),
    (Modifiers::NONE, Key::P, Command::Show(View::Play)),
    (Modifiers::NONE, Key::C, Command::Show(View::Compare)),
    (Modifiers::NONE, Key::Escape, Command::Dismiss),
];

/// Keys that belong to a control while it has the keyboard's focus.
const UNFOCUSED_SHORTCUTS: &[(Modifiers, Key, Command)] = &[
    (Modifiers::NONE, Key::Space, Command::TogglePlaying),
    (Modifiers::NONE, Key::Enter, Command::Shoot),
    (Modifiers::NONE, Key::ArrowLeft, Command::Nudge(-FRAME)),
    (Modifiers::NONE, Key::ArrowRight, Command::Nudge(FRAME)),
];

/// The commands typed in this frame.
pub fn typed(context: &Context) -> Vec<Command> {
    let unfocused = if context.egui_wants_keyboard_input() { &[] } else { UNFOCUSED_SHORTCUTS };
    let digits = (0..BUILT_INS.len().min(10)).filter_map(|index| {
        let key = Key::from_name(&((index + 1) % 10).to_string())?;
        Some((Modifiers::NONE, key, Command::OpenBuiltIn(index)))
    });
    let shortcuts = SHORTCUTS.iter().chain(unfocused).copied().chain(digits);
    context.input_mut(|input| {
        shortcuts
            .filter(|&(modifiers, key, _)| input.consume_key(modifiers, key))
            .map(|(.., command)| command)
            .collect()
    })
}
