//! Checks a tree against the keys, and words what is wrong.

use std::fmt;

use super::key::{AMOUNT, Key, SPEED_TABLE, Type, VECTOR};
use super::tables::{FLOOR, RANDOM_VELOCITY, SCENE};
use crate::Color;
use crate::color::{COLOR_FORMS, color_names};
use crate::error::Fault;
use crate::syntax::{Entry, Node, Value};
use crate::wording::{list, nearest, number, quoted};

/// Words from other engines and from everyday speech, with the keys that they stand for.
const SYNONYMS: &[(&str, &str)] = &[
    ("angular_velocity", "spin"),
    ("balls", "bodies"),
    ("body", "bodies"),
    ("bounce", "restitution"),
    ("bounciness", "restitution"),
    ("bumper", "kick"),
    ("center", "pivot"),
    ("center", "position"),
    ("damping", "drag"),
    ("diameter", "radius"),
    ("discs", "bodies"),
    ("duration", "until"),
    ("elasticity", "restitution"),
    ("gradient", "slope"),
    ("id", "name"),
    ("incline", "slope"),
    ("motor", "drive"),
    ("pockets", "holes"),
    ("position", "center"),
    ("r", "radius"),
    ("speed", "velocity"),
    ("tilt", "slope"),
    ("type", "kind"),
    ("vertices", "points"),
    ("weight", "mass"),
];

/// The way to a value, displayed as `bodies[2].radius`.
#[derive(Clone, Copy)]
pub(crate) enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => f.write_str("the scene"),
            Self::Key(Self::Root, key) => f.write_str(key),
            Self::Key(parent, key) => write!(f, "{parent}.{key}"),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

pub(crate) fn check_table(node: &Node, keys: &'static [Key], path: &Path) -> Result<(), Fault> {
    let Value::Table(entries) = &node.value else {
        return Err(mismatch(node, Type::Table(keys), path));
    };
    for entry in entries {
        let key = keys.iter().find(|key| key.name == entry.key);
        let key = key.ok_or_else(|| unknown(entry, keys, path))?;
        check(&entry.node, key.kind, &Path::Key(path, key.name))?;
    }
    match keys.iter().find(|key| key.required && node.get(key.name).is_none()) {
        Some(key) => Err(Fault::new(
            node.span,
            format!("{path} is missing `{}`: {}", key.name, wanted(key.kind)),
        )),
        None => Ok(()),
    }
}

fn check(node: &Node, kind: Type, path: &Path) -> Result<(), Fault> {
    let each = |items: &[Node], kind| {
        items.iter().enumerate().try_for_each(|(i, item)| check(item, kind, &Path::Item(path, i)))
    };
    let fits = match (kind, &node.value) {
        (Type::Number(range), Value::Number(value)) => {
            (range.least..=range.most).contains(value) && !(range.whole && value.fract() != 0.0)
        }
        (Type::Numbers(count, range, _), Value::List(items)) if items.len() == count => {
            return each(items, Type::Number(range));
        }
        (Type::Limit, Value::Null) => true,
        (Type::Limit, _) => return check(node, AMOUNT, path),
        (Type::Flag, Value::Bool(_)) | (Type::Text, Value::Text(_)) => true,
        (Type::Color, Value::Text(text)) => text.parse::<Color>().is_ok(),
        (Type::Word(words), Value::Text(text)) => {
            words.iter().any(|w| w.eq_ignore_ascii_case(text))
        }
        (Type::List(kind), Value::List(items)) => return each(items, *kind),
        (Type::Table(keys), _) => return check_table(node, keys, path),
        (Type::Velocity, Value::Table(_)) => return check_table(node, RANDOM_VELOCITY, path),
        (Type::Velocity, Value::List(_)) => return check(node, VECTOR, path),
        (Type::Coefficient(range), Value::Number(_)) => {
            return check(node, Type::Number(range), path);
        }
        (Type::Coefficient(range), Value::List(rows)) => {
            check(node, SPEED_TABLE, path)?;
            return rows.iter().enumerate().try_for_each(|(at, row)| {
                check(&row.as_list()[1], Type::Number(range), &Path::Item(&Path::Item(path, at), 1))
            });
        }
        _ => false,
    };
    if fits { Ok(()) } else { Err(mismatch(node, kind, path)) }
}

fn wanted(kind: Type) -> String {
    match kind {
        Type::Number(range) => range.words,
        Type::Numbers(_, _, words) => words,
        Type::Limit => return wanted(AMOUNT),
        Type::Flag => "true or false",
        Type::Text => "text in quotes",
        Type::Color => COLOR_FORMS,
        Type::Word(words) => return format!("one of {}", list(words.iter().copied())),
        Type::List(Type::Table(_)) => "a list of tables (in TOML, headed with double brackets)",
        Type::List(_) => "a list",
        Type::Table(keys) if keys.iter().all(|key| key.required) => {
            return format!("a table of {}", list(keys.iter().map(|key| key.name)));
        }
        Type::Table(keys) if keys.len() <= 4 => {
            return format!("a table of keys from {}", list(keys.iter().map(|key| key.name)));
        }
        Type::Table(_) => "a table of keys",
        Type::Coefficient(range) => return format!("{}, or rows of [speed, value]", range.words),
        Type::Velocity => "[x, y] or { min = [x, y], max = [x, y] }",
    }
    .to_owned()
}

fn mismatch(node: &Node, kind: Type, path: &Path) -> Fault {
    let found = match &node.value {
        Value::Null => "null".to_owned(),
        Value::Bool(value) => value.to_string(),
        Value::Number(value) => number(*value),
        Value::Text(text) => format!("the text {}", quoted(text)),
        Value::List(items) => format!("a list of {}", items.len()),
        Value::Table(_) => "a table".to_owned(),
    };
    let suggestion = |word| format!("; did you mean `{word}`?");
    let help = match (kind, &node.value) {
        (Type::Word(words), Value::Text(text)) => {
            nearest(text, words.iter().copied()).map(suggestion)
        }
        (Type::Color, Value::Text(text)) => nearest(text, color_names()).map(suggestion),
        (Type::Number(_) | Type::Coefficient(_) | Type::Flag, Value::Text(text)) => {
            let is_a_value = crate::syntax::number(text).is_some() || text.parse::<bool>().is_ok();
            is_a_value.then(|| "; write it without quotes".into())
        }
        (_, &Value::Number(value)) if matches!(path, Path::Key(_, "restitution")) => {
            (value > 1.0).then(|| "; for a bumper, give a wall a `kick`".into())
        }
        _ => None,
    };
    let message =
        format!("{path} must be {}, not {found}{}", wanted(kind), help.unwrap_or_default());
    Fault::new(node.span, message)
}

/// The one of `names` that `written` is another word for, or else a slip for.
pub fn meant_key<'a>(
    written: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Option<&'a str> {
    let synonym = SYNONYMS.iter().find(|&&(word, meant)| {
        word.eq_ignore_ascii_case(written) && names.clone().any(|name| name == meant)
    });
    synonym.map(|pair| pair.1).or(nearest(written, names))
}

fn unknown(entry: &Entry, keys: &[Key], path: &Path) -> Fault {
    let written = &*entry.key;
    let names = keys.iter().map(|key| key.name).filter(|name| *name != "$schema");
    let at_root = matches!(path, Path::Root);
    let is_the_floors = FLOOR.iter().any(|key| key.name == written);
    let is_a_motions = matches!(written, "velocity" | "pivot" | "spin" | "reverse_every");
    let help = if is_a_motions && matches!(path, Path::Item(Path::Key(_, "walls"), _)) {
        format!("it belongs under `motion`, as in motion = {{ {written} = … }}")
    } else if at_root && matches!(written, "time" | "at_rest") {
        "is this a report? Only scenes and snapshots load, and a run ends at `until`".to_owned()
    } else if at_root && (is_the_floors || written.ends_with("friction")) {
        "it belongs under `floor`".to_owned()
    } else if is_the_floors && matches!(path, Path::Item(Path::Key(_, "zones"), _)) {
        "it belongs under `floor`, and holds for every zone too".to_owned()
    } else if !at_root && SCENE.iter().any(|key| key.name == written) {
        "it belongs at the top level, which in TOML is above the first [header]".to_owned()
    } else if let Some(meant) = meant_key(written, names.clone()) {
        format!("did you mean `{meant}`?")
    } else {
        format!("the keys are {}", list(names))
    };
    Fault::new(entry.key_span, format!("unknown key {} in {path}; {help}", quoted(written)))
}
