//! The tree that both syntaxes are read into.

use std::borrow::Cow;

use crate::span::Span;

#[derive(Debug)]
pub(crate) struct Node<'t> {
    pub span: Span,
    pub value: Value<'t>,
}

#[derive(Debug)]
pub(crate) enum Value<'t> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'t, str>),
    List(Vec<Node<'t>>),
    Table(Vec<Entry<'t>>),
}

#[derive(Debug)]
pub(crate) struct Entry<'t> {
    pub key: Cow<'t, str>,
    pub key_span: Span,
    pub node: Node<'t>,
    pub(super) origin: Origin,
}

/// How an entry came to be, which decides whether later TOML lines may add to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    /// `key = value`: closed.
    Value,
    /// The `a` of `a.b = value`.
    Dotted,
    /// The `a` of `[a.b]`.
    Implied,
    /// `[key]` or `[[key]]`.
    Header,
}

/// Readers for a tree that has passed the schema, so a value of another type means "not given".
impl<'t> Node<'t> {
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Table(entries) = &self.value else { return None };
        let node = &entries.iter().find(|entry| entry.key == key)?.node;
        (!matches!(node.value, Value::Null)).then_some(node)
    }

    /// Where `key` was written or, failing that, the table itself.
    pub fn span_of(&self, key: &str) -> Span {
        self.get(key).unwrap_or(self).span
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Value::Number(number) = self.value { Some(number) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn as_list(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn as_array<const N: usize>(&self) -> Option<[f64; N]> {
        let items: &[Self; N] = self.as_list().try_into().ok()?;
        Some(items.each_ref().map(|item| item.as_number().unwrap_or_default()))
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.as_number()
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_text()
    }

    pub fn list(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::as_list)
    }

    pub fn array<const N: usize>(&self, key: &str) -> Option<[f64; N]> {
        self.get(key)?.as_array()
    }

    pub fn flag(&self, key: &str) -> bool {
        self.get(key).is_some_and(|node| matches!(node.value, Value::Bool(true)))
    }

    /// Whether `key` holds `word`, in any letter case.
    pub fn says(&self, key: &str, word: &str) -> bool {
        self.text(key).is_some_and(|text| text.eq_ignore_ascii_case(word))
    }
}
