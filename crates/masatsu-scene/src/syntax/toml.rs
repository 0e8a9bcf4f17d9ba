//! TOML, from the tokens and decoders of `toml_parser`.
//!
//! The `toml` crate holds every token and value of a file at once, which takes kilobytes a body.
//! This reader holds one body at a time. Tests compare the two.

use std::borrow::Cow;

use toml_parser::decoder::{IntegerRadix, ScalarKind};
use toml_parser::lexer::{Lexer, TokenKind};
use toml_parser::{ParseError, Raw, Source};

use super::bodies::BodySink;
use super::limits::{Allowance, admit, duplicate};
use super::tree::{Entry, Node, Origin, Value};
use crate::error::Fault;
use crate::span::Span;
use crate::wording::quoted;

type Key<'t> = (Cow<'t, str>, Span);

pub(super) fn parse<'t>(text: &'t str, sink: BodySink<'_, 't>) -> Result<Node<'t>, Fault> {
    let mut parser = Parser {
        text,
        lexer: Source::new(text).lex(),
        kind: TokenKind::Eof,
        span: Span::default(),
        last_key: Cow::Borrowed(""),
        allowance: Allowance::default(),
        sink,
    };
    parser.advance();
    parser.document()
}

struct Parser<'s, 't> {
    text: &'t str,
    lexer: Lexer<'t>,
    /// The token in hand.
    kind: TokenKind,
    span: Span,
    /// For errors to name.
    last_key: Cow<'t, str>,
    allowance: Allowance,
    sink: BodySink<'s, 't>,
}

impl<'t> Parser<'_, 't> {
    fn document(&mut self) -> Result<Node<'t>, Fault> {
        let mut root = Vec::new();
        let mut section: Vec<Key> = Vec::new();
        loop {
            self.skip_blank_lines()?;
            self.last_key = Cow::Borrowed("");
            match self.kind {
                TokenKind::Eof => break,
                TokenKind::LeftSquareBracket => section = self.header(&mut root)?,
                _ => self.assignment(descend(&mut root, &section)?, section.len())?,
            }
            self.end_of_line()?;
        }
        self.hand_over_last_body(&mut root)?;
        Ok(Node { span: Span::default(), value: Value::Table(root) })
    }

    fn header(&mut self, root: &mut Vec<Entry<'t>>) -> Result<Vec<Key<'t>>, Fault> {
        let start = self.span.start;
        self.advance();
        let repeated = self.eat(TokenKind::LeftSquareBracket);
        let (mut path, (key, key_span)) = self.dotted_key(0)?;
        let end = self.span.end + usize::from(repeated);
        if !self.eat(TokenKind::RightSquareBracket)
            || repeated && !self.eat(TokenKind::RightSquareBracket)
        {
            return Err(self.expected(if repeated { "`]]`" } else { "`]`" }));
        }
        if repeated && path.is_empty() && key == "bodies" {
            self.hand_over_last_body(root)?;
        }
        let table = Node { span: Span { start, end }, value: Value::Table(Vec::new()) };
        self.allowance.take(table.span, path.len())?;
        let parent = descend(root, &path)?;
        match parent.iter_mut().find(|entry| entry.key == key) {
            None => {
                let span = table.span;
                let node =
                    if repeated { Node { span, value: Value::List(vec![table]) } } else { table };
                insert(parent, (key.clone(), key_span), node, Origin::Header)?;
            }
            Some(entry) => match (&mut entry.node.value, entry.origin, repeated) {
                (Value::List(items), Origin::Header, true) => items.push(table),
                (Value::Table(_), Origin::Implied, false) => entry.origin = Origin::Header,
                _ => {
                    let mut fault = duplicate(&key, key_span);
                    fault.message += "; each item of a list is headed with double brackets, [[…]]";
                    return Err(fault);
                }
            },
        }
        path.push((key, key_span));
        Ok(path)
    }

    /// A `[[bodies]]` table is open to additions until the next one begins.
    fn hand_over_last_body(&mut self, root: &mut [Entry<'t>]) -> Result<(), Fault> {
        if let Some(entry) = root.iter_mut().find(|entry| entry.key == "bodies")
            && let Value::List(items) = &mut entry.node.value
            && let Some(body) = items.pop()
        {
            self.hand_over(&body)?;
        }
        Ok(())
    }

    fn hand_over(&mut self, body: &Node<'t>) -> Result<(), Fault> {
        self.allowance.values = self.allowance.values.saturating_sub(count_values(body));
        (self.sink)(body)
    }

    fn assignment(&mut self, mut table: &mut Vec<Entry<'t>>, depth: usize) -> Result<(), Fault> {
        let (path, key) = self.dotted_key(depth)?;
        if !self.eat(TokenKind::Equals) {
            return Err(self.expected("`=`"));
        }
        self.eat(TokenKind::Whitespace);
        let depth = depth + path.len();
        let node = self.value(depth + 1, depth == 0 && key.0 == "bodies")?;
        for step in &path {
            table = child(table, step, Origin::Dotted)?;
        }
        insert(table, key, node, Origin::Value)
    }

    /// Reads `a.b.c` as the path `a.b` and the key `c`.
    fn dotted_key(&mut self, depth: usize) -> Result<(Vec<Key<'t>>, Key<'t>), Fault> {
        let mut path = Vec::new();
        loop {
            self.eat(TokenKind::Whitespace);
            if self.kind != TokenKind::Atom && self.kind.encoding().is_none() {
                return Err(self.expected("a key"));
            }
            let (mut key, mut error) = (Cow::Borrowed(""), None);
            self.raw(self.span).decode_key(&mut key, &mut error);
            if error.is_some() {
                return Err(self.expected("a plain key, then `=` and its value"));
            }
            self.last_key = key.clone();
            let key = (key, self.span);
            self.advance();
            self.eat(TokenKind::Whitespace);
            if !self.eat(TokenKind::Dot) {
                return Ok((path, key));
            }
            self.allowance.take(key.1, depth + path.len())?;
            path.push(key);
        }
    }

    fn value(&mut self, depth: usize, holds_bodies: bool) -> Result<Node<'t>, Fault> {
        let start = self.span.start;
        self.allowance.take(self.span, depth)?;
        let value = if self.eat(TokenKind::LeftSquareBracket) {
            let mut items = Vec::new();
            self.items(TokenKind::RightSquareBracket, &mut |parser| {
                let item = parser.value(depth + 1, false)?;
                if holds_bodies {
                    return parser.hand_over(&item);
                }
                items.push(item);
                Ok(())
            })?;
            Value::List(items)
        } else if self.eat(TokenKind::LeftCurlyBracket) {
            let mut entries = Vec::new();
            self.items(TokenKind::RightCurlyBracket, &mut |parser| {
                parser.assignment(&mut entries, depth)
            })?;
            Value::Table(entries)
        } else {
            self.scalar()?
        };
        Ok(Node { span: Span { start, end: self.span.start }, value })
    }

    /// Reads items with commas between, and the bracket after them.
    fn items(
        &mut self,
        closer: TokenKind,
        item: &mut dyn FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let owner = self.last_key.clone();
        loop {
            self.skip_blank_lines()?;
            if self.eat(closer) {
                self.last_key = owner;
                return Ok(());
            }
            item(self)?;
            self.skip_blank_lines()?;
            if self.kind != closer && !self.eat(TokenKind::Comma) {
                return Err(self.expected(&format!("a comma or {}", closer.description())));
            }
        }
    }

    fn scalar(&mut self) -> Result<Value<'t>, Fault> {
        let mut span = self.span;
        let is_bare = |kind| matches!(kind, TokenKind::Atom | TokenKind::Dot);
        let raw = if self.kind.encoding().is_some() {
            let raw = self.raw(span);
            self.advance();
            raw
        } else if is_bare(self.kind) {
            while is_bare(self.kind) {
                span.end = self.span.end;
                self.advance();
            }
            Raw::new_unchecked(&self.text[span.start..span.end], None, token_span(span))
        } else if self.kind == TokenKind::Comment {
            return Err(self.expected("a value; `#` begins a comment, so quote a colour"));
        } else {
            return Err(self.expected("a value"));
        };
        let (mut text, mut error) = (Cow::Borrowed(""), None);
        let kind = raw.decode_scalar(&mut text, &mut error);
        self.accept(span, error)?;
        let number = match kind {
            ScalarKind::String => return Ok(Value::Text(text)),
            ScalarKind::Boolean(value) => return Ok(Value::Bool(value)),
            ScalarKind::Float | ScalarKind::Integer(IntegerRadix::Dec) => super::number(&text),
            ScalarKind::Integer(radix) => {
                u64::from_str_radix(&text, radix.value()).ok().map(|number| number as f64)
            }
            ScalarKind::DateTime => None,
        };
        number.map(Value::Number).ok_or_else(|| self.invalid(span, "this is not a number"))
    }

    fn end_of_line(&mut self) -> Result<(), Fault> {
        self.eat(TokenKind::Whitespace);
        match self.kind {
            TokenKind::Comment | TokenKind::Newline | TokenKind::Eof => Ok(()),
            TokenKind::Comma => Err(self.expected(
                "the end of the line; write a decimal with a point (0.05), a list in brackets \
                 ([1, 2]), and no comma after a value",
            )),
            _ => Err(self.expected("the end of the line")),
        }
    }

    fn skip_blank_lines(&mut self) -> Result<(), Fault> {
        loop {
            let mut error = None;
            match self.kind {
                TokenKind::Whitespace => {}
                TokenKind::Comment => self.raw(self.span).decode_comment(&mut error),
                TokenKind::Newline => self.raw(self.span).decode_newline(&mut error),
                _ => return Ok(()),
            }
            self.accept(self.span, error)?;
            self.advance();
        }
    }

    fn advance(&mut self) {
        if let Some(token) = self.lexer.next() {
            self.kind = token.kind();
            self.span = Span { start: token.span().start(), end: token.span().end() };
        }
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.kind == kind;
        if found {
            self.advance();
        }
        found
    }

    fn raw(&self, span: Span) -> Raw<'t> {
        Raw::new_unchecked(&self.text[span.start..span.end], self.kind.encoding(), token_span(span))
    }

    fn accept(&self, span: Span, error: Option<ParseError>) -> Result<(), Fault> {
        error.map_or(Ok(()), |error| Err(self.invalid(span, error.description())))
    }

    fn expected(&self, what: &str) -> Fault {
        self.invalid(self.span, &format!("expected {what}"))
    }

    fn invalid(&self, span: Span, reason: &str) -> Fault {
        let written = &self.text[span.start..span.end];
        // Word processors and web pages put these in place of a space, a minus or a quote.
        let lookalike =
            written.chars().find(|c| "\u{a0}\u{200b}\u{feff}−–“”‘’".chars().any(|it| it == *c));
        let hint = lookalike.map_or_else(String::new, |c| {
            format!("; retype the character U+{:04X} as plain text", u32::from(c))
        });
        let place = match &*self.last_key {
            "" => String::new(),
            key => format!(" at {}", quoted(key)),
        };
        Fault::new(span, format!("invalid TOML{place}: {reason}{hint}"))
    }
}

fn token_span(span: Span) -> toml_parser::Span {
    toml_parser::Span::new_unchecked(span.start, span.end)
}

fn count_values(node: &Node) -> usize {
    1 + match &node.value {
        Value::List(items) => items.iter().map(count_values).sum(),
        Value::Table(entries) => entries.iter().map(|entry| count_values(&entry.node)).sum(),
        _ => 0,
    }
}

fn insert<'t>(
    table: &mut Vec<Entry<'t>>,
    (key, key_span): Key<'t>,
    node: Node<'t>,
    origin: Origin,
) -> Result<(), Fault> {
    admit(table.iter().map(|entry| &*entry.key), &key, key_span)?;
    table.push(Entry { key, key_span, node, origin });
    Ok(())
}

/// The table that a header's path leads to.
fn descend<'a, 't>(
    root: &'a mut Vec<Entry<'t>>,
    path: &[Key<'t>],
) -> Result<&'a mut Vec<Entry<'t>>, Fault> {
    path.iter().try_fold(root, |table, step| child(table, step, Origin::Implied))
}

/// The table under `key`, made if need be, on the way through a header or a dotted key.
fn child<'a, 't>(
    table: &'a mut Vec<Entry<'t>>,
    key: &Key<'t>,
    way: Origin,
) -> Result<&'a mut Vec<Entry<'t>>, Fault> {
    let index = table.iter().position(|entry| entry.key == key.0).unwrap_or(table.len());
    if index == table.len() {
        insert(table, key.clone(), Node { span: key.1, value: Value::Table(Vec::new()) }, way)?;
    }
    let entry = &mut table[index];
    let open = entry.origin == way || way == Origin::Implied && entry.origin != Origin::Value;
    let node = match &mut entry.node.value {
        Value::List(items) => items.last_mut().map(|item| &mut item.value),
        value => Some(value),
    };
    match node {
        Some(Value::Table(entries)) if open => Ok(entries),
        _ => Err(duplicate(&key.0, key.1)),
    }
}
