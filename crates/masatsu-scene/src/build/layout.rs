//! Racks, rows and crowds: where each body of an entry goes, and what it is called.

use std::borrow::Cow;
use std::f64::consts::PI;

use masatsu::Vec2;

use crate::error::Fault;
use crate::random::Random;
use crate::schema::Path;
use crate::span::Span;
use crate::syntax::Node;

/// √3 / 2: the distance between rows of a close packing, in diameters.
const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;
/// Random placement slows sharply above this share of the area, and jams near 0.547.
const DENSEST_SCATTER: f64 = 0.45;

pub(super) struct Layout<'n, 't> {
    pub count: usize,
    entry: &'n Node<'t>,
    table: Option<&'n Node<'t>>,
    pattern: Pattern,
    origin: Vec2,
    /// The pattern's own x axis.
    heading: Vec2,
    /// Each member's place in the pattern, if some have traded theirs.
    places: Vec<usize>,
}

/// A `pitch` is the distance between neighbouring centres.
enum Pattern {
    Single,
    Row { pitch: f64 },
    Triangle { pitch: f64 },
    Diamond { pitch: f64 },
    Hexagon { pitch: f64 },
    Grid { columns: usize, rows: usize, pitch: [f64; 2] },
    Scatter { reach: [f64; 2] },
}

impl<'n, 't> Layout<'n, 't> {
    pub fn new(
        entry: &'n Node<'t>,
        radius: f64,
        path: &Path,
        random: &mut Random,
    ) -> Result<Self, Fault> {
        let origin = entry.array::<2>("position").unwrap_or_default().into();
        let table = entry.get("layout");
        let heading = Vec2::new(1.0, 0.0);
        let mut layout = Self {
            count: 1,
            entry,
            table,
            pattern: Pattern::Single,
            origin,
            heading,
            places: Vec::new(),
        };
        if let Some(table) = table {
            layout.count = table.number("count").unwrap_or_default() as usize;
            layout.heading = direction(table.number("degrees").unwrap_or_default());
            layout.pattern =
                Pattern::new(table, layout.count, radius).map_err(|(key, reason)| {
                    Fault::new(table.span_of(key), format!("{path}.layout.{key} {reason}"))
                })?;
            layout.places = shuffled(table, random).map_err(|name| {
                Fault::new(
                    name.span,
                    format!("{path}.layout.shuffle may hold only those in `names`"),
                )
            })?;
        }
        Ok(layout)
    }

    pub fn is_random(&self) -> bool {
        matches!(self.pattern, Pattern::Scatter { .. })
    }

    pub fn position(&self, member: usize, random: &mut Random) -> Vec2 {
        let member = self.places.get(member).copied().unwrap_or(member);
        let [x, y] = match self.pattern {
            Pattern::Single => return self.origin,
            Pattern::Row { pitch } => [member as f64 * pitch, 0.0],
            Pattern::Triangle { pitch } => in_triangle(member).map(|offset| offset * pitch),
            Pattern::Diamond { pitch } => {
                in_diamond(member, self.count).map(|offset| offset * pitch)
            }
            Pattern::Hexagon { pitch } => in_hexagon(member).map(|offset| offset * pitch),
            Pattern::Grid { columns, rows, pitch } => [
                centred(member % columns, columns) * pitch[0],
                centred(member / columns, rows) * pitch[1],
            ],
            Pattern::Scatter { reach } => reach.map(|reach| random.between(-reach, reach)),
        };
        let place = self.origin + self.heading * x + self.heading.perp() * y;
        match self.table.and_then(|table| table.number("jitter")) {
            Some(most) => {
                place
                    + direction(random.between(0.0, 360.0))
                        * (most * random.between(0.0, 1.0).sqrt())
            }
            None => place,
        }
    }

    fn listed_name(&self, member: usize) -> Option<&'n Node<'t>> {
        self.table?.list("names").get(member)
    }

    pub fn name(&self, member: usize) -> Option<Cow<'n, str>> {
        if let Some(listed) = self.listed_name(member) {
            return listed.as_text().map(Cow::Borrowed);
        }
        let name = self.entry.text("name")?;
        Some(if self.table.is_some() {
            format!("{name}-{}", member + 1).into()
        } else {
            name.into()
        })
    }

    pub fn name_span(&self, member: usize) -> Span {
        self.listed_name(member).map_or(self.entry.span_of("name"), |name| name.span)
    }

    pub fn color(&self, member: usize) -> Option<&'n str> {
        match self.table.map(|table| table.list("colors")) {
            None | Some([]) => self.entry.text("color"),
            Some(colors) => colors[member % colors.len()].as_text(),
        }
    }
}

impl Pattern {
    /// An error is the key at fault, and the rest of a sentence about it.
    fn new(table: &Node, count: usize, radius: f64) -> Result<Self, (&'static str, String)> {
        let is = |pattern| table.says("pattern", pattern);
        let size = table.array::<2>("size");
        let (gap, jitter) = (table.number("gap"), table.number("jitter").unwrap_or_default());
        let pitch = 2.0 * radius + gap.unwrap_or_default();
        let names = table.list("names").len();
        let rules = [
            ("columns", is("grid"), "is only for a grid".into()),
            ("size", is("grid") || is("scatter"), "is only for a grid or a scatter".into()),
            ("gap", size.is_none(), "cannot be given with `size`, which sets the spacing".into()),
            ("jitter", gap >= Some(2.0 * jitter), "needs a `gap` of at least twice as much".into()),
            ("shuffle", names > 0, "needs `names`".into()),
            ("names", names == count, format!("holds {names} names for {count} bodies")),
        ];
        let mut given = rules.into_iter().filter(|(key, ..)| table.get(key).is_some());
        if let Some((key, _, reason)) = given.find(|(_, holds, _)| !holds) {
            return Err((key, reason));
        }
        if is("row") {
            Ok(Self::Row { pitch })
        } else if is("triangle") {
            Ok(Self::Triangle { pitch })
        } else if is("diamond") {
            Ok(Self::Diamond { pitch })
        } else if is("hexagon") {
            Ok(Self::Hexagon { pitch })
        } else if is("grid") {
            Ok(Self::grid(count, table.number("columns"), size, pitch))
        } else {
            Self::scatter(count, size, radius).map_err(|reason| ("size", reason))
        }
    }

    fn grid(count: usize, columns: Option<f64>, size: Option<[f64; 2]>, pitch: f64) -> Self {
        let aspect = size.map_or(1.0, |[width, height]| width / height);
        let columns = columns.unwrap_or((count as f64 * aspect).sqrt().ceil());
        let columns = (columns as usize).clamp(1, count);
        let rows = count.div_ceil(columns);
        let cell = |[width, height]: [f64; 2]| [width / columns as f64, height / rows as f64];
        Self::Grid { columns, rows, pitch: size.map_or([pitch; 2], cell) }
    }

    fn scatter(count: usize, size: Option<[f64; 2]>, radius: f64) -> Result<Self, String> {
        let size = size.ok_or("is missing: a scatter needs [width, height]")?;
        let reach = size.map(|side| side / 2.0 - radius);
        if reach.iter().any(|reach| *reach < 0.0) {
            return Err("must be at least one body wide and high".into());
        }
        let cover = count as f64 * PI * radius * radius / (size[0] * size[1]);
        if cover > DENSEST_SCATTER {
            return Err(format!(
                "would be {:.0}% covered, and a scatter can cover 45%; raise it, or use a grid",
                (cover * 100.0).ceil(),
            ));
        }
        Ok(Self::Scatter { reach })
    }
}

/// The place of each member, once those in `shuffle` have traded theirs. An error is an unknown name.
fn shuffled<'n, 't>(table: &'n Node<'t>, random: &mut Random) -> Result<Vec<usize>, &'n Node<'t>> {
    let names = table.list("names");
    let (mut places, mut traders) = (Vec::from_iter(0..names.len()), Vec::new());
    for name in table.list("shuffle") {
        let member = names.iter().position(|it| it.as_text() == name.as_text()).ok_or(name)?;
        traders.push(member);
        let other = random.between(0.0, traders.len() as f64) as usize;
        places.swap(member, traders[other.min(traders.len() - 1)]);
    }
    Ok(places)
}

/// The unit vector at an angle, exact at quarter turns.
fn direction(degrees: f64) -> Vec2 {
    let degrees = libm::fmod(degrees, 360.0);
    let degrees = if degrees < 0.0 { degrees + 360.0 } else { degrees };
    let (sine, cosine) = libm::sincos(libm::fmod(degrees, 90.0).to_radians());
    (0..(degrees / 90.0) as u32).fold(Vec2::new(cosine, sine), |vector, _| vector.perp())
}

fn centred(index: usize, of: usize) -> f64 {
    index as f64 - (of - 1) as f64 / 2.0
}

/// From the apex, row by row.
fn in_triangle(member: usize) -> [f64; 2] {
    let row = ((8 * member + 1).isqrt() - 1) / 2;
    [row as f64 * ROW_HEIGHT, centred(member - row * (row + 1) / 2, row + 1)]
}

/// From the apex, row by row, in the least diamond that holds `count`.
fn in_diamond(member: usize, count: usize) -> [f64; 2] {
    let side = (count - 1).isqrt() + 1;
    if member < side * (side + 1) / 2 {
        return in_triangle(member);
    }
    let [x, y] = in_triangle(side * side - 1 - member);
    [(2 * side - 2) as f64 * ROW_HEIGHT - x, -y]
}

/// From the centre, ring by ring, each starting on the x axis.
fn in_hexagon(member: usize) -> [f64; 2] {
    const CORNERS: [[f64; 2]; 6] =
        [[1.0, 0.0], [0.5, 1.0], [-0.5, 1.0], [-1.0, 0.0], [-0.5, -1.0], [0.5, -1.0]];
    if member == 0 {
        return [0.0; 2];
    }
    // Ring r starts at member 3r(r − 1) + 1.
    let ring = ((12 * member - 3).isqrt() + 3) / 6;
    let around = member - (3 * ring * (ring - 1) + 1);
    let (side, step) = (around / ring, around % ring);
    let [x, rows] = [0, 1].map(|axis| {
        CORNERS[side][axis] * (ring - step) as f64 + CORNERS[(side + 1) % 6][axis] * step as f64
    });
    [x, rows * ROW_HEIGHT]
}
