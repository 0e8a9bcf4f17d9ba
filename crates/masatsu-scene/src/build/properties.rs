//! From a table's optional keys to the engine's builders.

use masatsu::{Drive, Error, Heights, Layers, SpeedTable, WallMotion};

use crate::error::Fault;
use crate::schema::{Access, Coefficient, Form, Path, Subject};
use crate::syntax::Node;

/// Gives a definition the properties that the table has, which leaves the defaults to the engine.
pub(super) fn with_properties<T: Subject>(
    mut definition: T,
    table: &Node,
    path: &Path,
) -> Result<T, Fault> {
    for property in T::PROPERTIES {
        let name = property.name();
        let Some(node) = table.get(name) else { continue };
        definition = match &property.form {
            Form::Number(access) => set(definition, access, node.as_number()),
            Form::Whole(access) => set(definition, access, node.as_number().map(|n| n as u64)),
            Form::Flag(access) => (access.set)(definition, table.flag(name)),
            Form::Vector(access) => set(definition, access, node.as_array::<2>().map(Into::into)),
            Form::BySpeed(access) => {
                (access.set)(definition, coefficient(node, &Path::Key(path, name))?)
            }
            Form::Grid(_) if table.get("slope").is_some() => {
                let message = format!("{path} has `heights`, so it cannot have `slope` too");
                return Err(Fault::new(table.span_of("slope"), message));
            }
            Form::Grid(access) => (access.set)(definition, heights(node, &Path::Key(path, name))?),
            Form::Motor(access) => (access.set)(definition, drive(node)),
            Form::Motion(access) => (access.set)(definition, Some(motion(node))),
        };
    }
    Ok(definition)
}

fn set<T: Subject, V>(definition: T, access: &Access<T, V>, value: Option<V>) -> T {
    (access.set)(definition, value.expect("a property's form matches the type of its key"))
}

fn drive(node: &Node) -> Option<Drive> {
    Some(Drive::new(node.array::<2>("velocity")?, node.number("max_force")?))
}

fn motion(node: &Node) -> WallMotion {
    let [velocity, pivot] =
        ["velocity", "pivot"].map(|key| node.array::<2>(key).unwrap_or_default());
    let motion = WallMotion::new().velocity(velocity).pivot(pivot);
    motion.spin(node.number("spin").unwrap_or_default()).reverse_every(node.number("reverse_every"))
}

fn coefficient(node: &Node, path: &Path) -> Result<Coefficient, Fault> {
    if let Some(number) = node.as_number() {
        return Ok(number.into());
    }
    let table = SpeedTable::new(node.as_list().iter().filter_map(Node::as_array));
    table.map(Coefficient::from).map_err(|error| refusal(&error, (node, path), (node, path)))
}

fn heights(node: &Node, path: &Path) -> Result<Heights, Fault> {
    let [min, max] = ["min", "max"].map(|key| node.array::<2>(key).unwrap_or_default());
    let rows = node.get("rows").unwrap_or(node);
    let numbers = |row: &Node| Vec::from_iter(row.as_list().iter().filter_map(Node::as_number));
    Heights::new(min, max, rows.as_list().iter().map(numbers))
        .map_err(|error| refusal(&error, (node, path), (rows, &Path::Key(path, "rows"))))
}

/// Places the engine's refusal of a table or a height map at the row that it names, if any.
fn refusal(error: &Error, (whole, path): (&Node, &Path), rows: (&Node, &Path)) -> Fault {
    match *error {
        Error::BadRow { row, reason, .. } => {
            let span = rows.0.as_list().get(row).unwrap_or(whole).span;
            Fault::new(span, format!("{}: {reason}", Path::Item(rows.1, row)))
        }
        Error::Invalid { reason, .. } => Fault::new(whole.span, format!("{path}: {reason}")),
        _ => Fault::new(whole.span, format!("{path}: {error}")),
    }
}

pub(super) fn layers(table: &Node) -> Layers {
    let mask = |key| {
        table.get(key).map_or(u32::MAX, |list| {
            let layers = list.as_list().iter().filter_map(Node::as_number);
            layers.fold(0, |mask, layer| mask | 1 << layer as u32)
        })
    };
    Layers::new(mask("layers"), mask("collides_with"))
}
