//! Numbers, text and still marks in SVG's syntax.

use std::fmt::{self, Display, Formatter, Write};

use masatsu::Vec2;

use crate::drawing::{Anchor, Label, Mark, Outline, Wash};

/// A number to so many decimal places, in as few characters as that takes.
pub(super) struct Decimal(pub f64, pub usize);

pub(super) fn px(value: f64) -> Decimal {
    Decimal(value, 2)
}

impl Display for Decimal {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let digits = format!("{:.*}", self.1.max(1), self.0.abs());
        match digits.trim_matches('0').trim_end_matches('.') {
            "" => f.write_str("0"),
            digits => write!(f, "{}{digits}", if self.0 < 0.0 { "-" } else { "" }),
        }
    }
}

pub(super) struct Point(pub Vec2);

impl Display for Point {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {}", px(self.0.x), px(self.0.y))
    }
}

/// Text that stays text.
pub(super) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML cannot hold these in any form.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(letter),
        })
    }
}

pub(super) fn mark(f: &mut Formatter, mark: &Mark) -> fmt::Result {
    match mark {
        Mark::Fill(shape, color) => {
            outline(f, shape)?;
            // Not on a group, where text would inherit it.
            if matches!(shape, Outline::Closed(_)) {
                f.write_str(r#" fill-rule="evenodd""#)?;
            }
            writeln!(f, r#" fill="{color}"/>"#)
        }
        Mark::Stroke(shape, color, width) => {
            outline(f, shape)?;
            writeln!(f, r#" fill="none" stroke="{color}" stroke-width="{}"/>"#, px(*width))
        }
        Mark::Wash(Wash { lines, color, opacity, width }) => {
            f.write_str(r#"<path d=""#)?;
            for (k, point) in lines.iter().flat_map(|line| line.iter().enumerate()) {
                let command = if k == 0 { 'M' } else { ' ' };
                write!(f, "{command}{} {}", Decimal(point.x, 1), Decimal(point.y, 1))?;
            }
            match width.map(px) {
                Some(width) => {
                    write!(f, r#"" fill="none" stroke="{color}" stroke-width="{width}" stroke"#)?
                }
                None => write!(f, r#"" fill-rule="evenodd" fill="{color}" fill"#)?,
            }
            writeln!(f, r#"-opacity="{}"/>"#, Decimal(*opacity, 3))
        }
        Mark::Text(Label { text, at, anchor, size, color }) => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let [x, y, size] = [at.x, at.y, *size].map(px);
            write!(f, r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}""#)?;
            writeln!(f, r#" fill="{color}">{}</text>"#, Escaped(text))
        }
    }
}

fn outline(f: &mut Formatter, outline: &Outline) -> fmt::Result {
    let (element, points) = match outline {
        Outline::Open(points) => ("polyline", points),
        Outline::Closed(points) => ("polygon", points),
        Outline::Circle(center, radius) => {
            let [x, y, r] = [center.x, center.y, *radius].map(px);
            return write!(f, r#"<circle cx="{x}" cy="{y}" r="{r}""#);
        }
    };
    write!(f, r#"<{element} points=""#)?;
    points.iter().try_for_each(|&point| write!(f, "{} ", Point(point)))?;
    f.write_str("\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_drop_only_needless_characters() {
        let cases = [
            (0.0, "0"),
            (-0.001, "0"),
            (0.5, ".5"),
            (-0.25, "-.25"),
            (100.0, "100"),
            (10.104, "10.1"),
        ];
        for (value, text) in cases {
            assert_eq!(px(value).to_string(), text);
        }
    }
}
