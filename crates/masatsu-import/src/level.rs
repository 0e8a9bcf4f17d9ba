//! A level as both readers leave it: shapes in the file's own coordinates, with their roles and keys.

use std::rc::Rc;

use kurbo::{Point, Rect};
use masatsu_scene::Color;
use masatsu_scene::keys::{BODY_KINDS, meant_key, quoted};

use crate::geometry::{Contour, FillRule};
use crate::keys::Setting;
use crate::message::{Notes, Place};

/// The most shapes, and the most points, in a level. Clones and tiles can multiply a small file.
pub(crate) const MOST_SHAPES: usize = 500_000;
pub(crate) const MOST_POINTS: usize = 4_000_000;
pub(crate) const TOO_MANY: &str =
    "the level is too large: the limit is 500,000 shapes and 4 million points";

pub(crate) struct Level {
    pub place: Place,
    pub page: Option<Rect>,
    pub background: Option<Color>,
    pub settings: Vec<Rc<Setting>>,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub(crate) struct Item {
    pub place: Place,
    pub tags: Tags,
    pub contours: Vec<Contour>,
    /// For a mark with no size, such as Tiled's point.
    pub point: Option<Point>,
    pub look: Look,
}

/// What a shape says of itself, or takes from the groups and layers round it.
#[derive(Clone, Default)]
pub(crate) struct Tags {
    /// Empty for paint that has not been called so.
    pub roles: Vec<Role>,
    pub name: Option<Name>,
    /// The last of a key wins.
    pub settings: Vec<Rc<Setting>>,
}

#[derive(Clone)]
pub(crate) struct Name {
    pub text: Rc<str>,
    /// Whether it comes from a group, a template or an original, so that others may well have it.
    pub is_shared: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Look {
    pub fill: Option<Color>,
    /// Whether the fill was chosen, and is not just the format's default.
    pub is_fill_chosen: bool,
    pub rule: FillRule,
    /// Its colour and width.
    pub stroke: Option<(Color, f64)>,
}

impl Tags {
    /// These, overruled by those of something nearer to the shape.
    pub fn under(&self, nearer: &Self) -> Self {
        let overruled = |old: &Rc<Setting>| nearer.settings.iter().any(|new| new.key == old.key);
        let kept = self.settings.iter().filter(|old| !overruled(old));
        Self {
            roles: if nearer.roles.is_empty() { &self.roles } else { &nearer.roles }.clone(),
            name: nearer.name.clone().or_else(|| self.name.clone().map(Name::shared)),
            settings: kept.chain(&nearer.settings).cloned().collect(),
        }
    }

    pub fn is_paint(&self) -> bool {
        self.roles.iter().all(|role| *role == Role::Paint)
    }
}

impl Name {
    pub fn new(text: &str) -> Option<Self> {
        (!text.trim().is_empty()).then(|| Self { text: text.into(), is_shared: false })
    }

    pub fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }
}

/// In the order in which a scene lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Body,
    Wall,
    Zone,
    Hole,
    Paint,
}

impl Role {
    pub const ALL: [Self; 5] = [Self::Body, Self::Wall, Self::Zone, Self::Hole, Self::Paint];

    pub fn noun(self) -> &'static str {
        ["body", "wall", "zone", "hole", "paint"][self as usize]
    }

    /// Its list in a scene.
    pub fn plural(self) -> &'static str {
        ["bodies", "walls", "zones", "holes", "paint"][self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        let is = |known: &str| known.eq_ignore_ascii_case(word.trim());
        Self::ALL.into_iter().find(|role| is(role.noun()) || is(role.plural()))
    }

    /// The roles among a list of classes.
    pub fn among(classes: &str) -> Vec<Self> {
        let mut roles: Vec<_> = words(classes).filter_map(Self::named).collect();
        roles.sort();
        roles.dedup();
        roles
    }

    /// Warns if a class or a layer's name is close to a role, but its shapes have other `roles`.
    pub fn warn_of_near_miss(written: &str, roles: &[Self], place: &Place, notes: &mut Notes) {
        let names = Self::ALL[..4].iter().flat_map(|role| [role.noun(), role.plural()]);
        let is_a_kind = BODY_KINDS.iter().any(|(kind, _)| kind.eq_ignore_ascii_case(written));
        let meant = if is_a_kind { Some("body") } else { meant_key(written, names) };
        if let Some(meant) =
            meant.filter(|it| Self::named(it).is_some_and(|it| !roles.contains(&it)))
        {
            let (written, role) = (quoted(written), roles.first().unwrap_or(&Self::Paint).plural());
            notes.warn(
                place,
                format!("{written} is left among the {role}; did you mean `{meant}`?"),
            );
        }
    }
}

pub(crate) fn words(classes: &str) -> impl Iterator<Item = &str> {
    classes.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}
