//! JSON. `serde_json` checks the syntax. Values are then slices of the text, which gives their places.

use std::borrow::Cow;

use serde::de::{Deserialize, IgnoredAny};

use super::bodies::{BodySink, Outline, tally};
use super::limits::{Allowance, admit};
use super::tokens::{self, children};
use super::tree::{Entry, Node, Origin, Value};
use crate::error::Fault;
use crate::span::Span;
use crate::wording::before_last;

/// The top-level object, with its values still unread.
pub(crate) struct Object<'t> {
    text: &'t str,
    members: Vec<Member<'t>>,
}

struct Member<'t> {
    key: Cow<'t, str>,
    key_span: Span,
    raw: &'t str,
}

impl<'t> Object<'t> {
    pub fn parse(text: &'t str) -> Result<Self, Fault> {
        serde_json::from_str::<IgnoredAny>(text).map_err(|error| fault(text, &error))?;
        Ok(Self { text, members: members(text, text)? })
    }

    fn raw(&self, key: &str) -> Option<&'t str> {
        self.members.iter().find(|member| member.key == key).map(|member| member.raw)
    }

    pub fn span_of(&self, key: &str) -> Option<Span> {
        self.raw(key).map(|raw| span(self.text, raw))
    }

    /// One member, read by serde.
    pub fn deserialize<T: Deserialize<'t>>(&self, key: &str) -> Result<Option<T>, Fault> {
        let Some(raw) = self.raw(key) else { return Ok(None) };
        super::typed::read(raw).map_err(|(token, reason)| {
            Fault::new(
                span(self.text, token),
                format!("`{key}` is damaged: {}", shortened(&reason)),
            )
        })
    }

    /// The tree of all but the members for which `skip` holds.
    pub fn tree(&self, skip: &dyn Fn(&str) -> bool) -> Result<Node<'t>, Fault> {
        let mut allowance = Allowance::default();
        let kept = self.members.iter().filter(|member| !skip(&member.key));
        let entries = kept.map(|member| entry(self.text, member, &mut allowance, 1));
        Ok(Node { span: Span::default(), value: Value::Table(entries.collect::<Result<_, _>>()?) })
    }

    fn bodies(&self) -> Option<&'t str> {
        self.raw("bodies").filter(|raw| raw.starts_with('['))
    }

    pub(super) fn outline(&self) -> Result<Outline<'t>, Fault> {
        let mut body_count = 0;
        for raw in children(self.bodies().unwrap_or("[]")) {
            let read = || node(self.text, raw, &mut Allowance::default(), 2);
            let with_layout = before_last(raw, "layout").map(|_| read()).transpose()?;
            tally(&mut body_count, with_layout.as_ref());
        }
        let root = self.tree(&|key| key == "bodies" && self.bodies().is_some())?;
        Ok(Outline { root, body_count })
    }

    pub(super) fn each_body(&self, sink: BodySink<'_, 't>) -> Result<(), Fault> {
        children(self.bodies().unwrap_or("[]"))
            .try_for_each(|raw| sink(&node(self.text, raw, &mut Allowance::default(), 2)?))
    }
}

fn span(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr().saturating_sub(text.as_ptr().addr());
    Span { start, end: start + part.len() }
}

fn node<'t>(
    text: &'t str,
    raw: &'t str,
    allowance: &mut Allowance,
    depth: usize,
) -> Result<Node<'t>, Fault> {
    let span = span(text, raw);
    allowance.take(span, depth)?;
    let value = match raw.as_bytes().first() {
        Some(b'{') => {
            let members = members(text, raw)?;
            let entries = members.iter().map(|member| entry(text, member, allowance, depth + 1));
            Value::Table(entries.collect::<Result<_, _>>()?)
        }
        Some(b'[') => {
            let mut items = Vec::new();
            for item in children(raw) {
                items.push(node(text, item, allowance, depth + 1)?);
            }
            Value::List(items)
        }
        Some(b'"') => Value::Text(string(text, raw)?),
        Some(b't') => Value::Bool(true),
        Some(b'f') => Value::Bool(false),
        Some(b'n') => Value::Null,
        _ => {
            Value::Number(super::number(raw).ok_or_else(|| Fault::new(span, "expected a number"))?)
        }
    };
    Ok(Node { span, value })
}

fn entry<'t>(
    text: &'t str,
    member: &Member<'t>,
    allowance: &mut Allowance,
    depth: usize,
) -> Result<Entry<'t>, Fault> {
    Ok(Entry {
        key: member.key.clone(),
        key_span: member.key_span,
        node: node(text, member.raw, allowance, depth)?,
        origin: Origin::Value,
    })
}

fn string<'t>(text: &str, raw: &'t str) -> Result<Cow<'t, str>, Fault> {
    let refusal = || Fault::new(span(text, raw), "invalid JSON: a `\\u` escape is half of a pair");
    tokens::string(raw).ok_or_else(refusal)
}

fn members<'t>(text: &'t str, object: &'t str) -> Result<Vec<Member<'t>>, Fault> {
    let (mut members, mut children) = (Vec::<Member>::new(), children(object));
    while let (Some(key), Some(raw)) = (children.next(), children.next()) {
        let (key, key_span) = (string(text, key)?, span(text, key));
        admit(members.iter().map(|member| &*member.key), &key, key_span)?;
        members.push(Member { key, key_span, raw });
    }
    Ok(members)
}

/// Places a syntax error.
fn fault(text: &str, error: &serde_json::Error) -> Fault {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let start = text.floor_char_boundary(offset);
    let described = error.to_string();
    let reason = before_last(&described, " at line ").unwrap_or(&described);
    let (before, after) = text.split_at(start);
    let message = format!("invalid JSON{}: {reason}{}", after_key(before), hint(before, after));
    Fault::new(Span { start, end: start }, message)
}

/// It may quote any amount of the text.
fn shortened(reason: &str) -> String {
    reason.chars().take(200).map(crate::wording::printable).collect()
}

/// Names the last key written before a syntax error.
fn after_key(before: &str) -> String {
    let key = before_last(before, "\":").and_then(|head| head.rsplit_once('"'));
    key.map_or_else(String::new, |(_, key)| format!(" after {}", crate::wording::quoted(key)))
}

fn hint(before: &str, after: &str) -> &'static str {
    if after.starts_with("NaN") || after.starts_with("Infinity") {
        "; numbers must be finite"
    } else if after.starts_with(['/', '#']) {
        "; JSON has no comments, but TOML has"
    } else if after.starts_with(['\'', '“', '”']) {
        "; JSON needs plain double quotes"
    } else if after.starts_with([']', '}']) && before.trim_end().ends_with(',') {
        "; remove the comma before the bracket"
    } else {
        ""
    }
}
