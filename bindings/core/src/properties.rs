//! The scene crate's properties, as a call's arguments and as a record's fields.

use masatsu::{Error, Vec2, World};
use masatsu_scene::keys::{Access, Change, Form, Property, Subject};

use crate::surfaces::given_table;
use crate::{Arguments, Failure, Value};

/// One change to a world, with its argument read.
pub(crate) struct Edit {
    may_be_refused: bool,
    make: Box<Maker>,
}

type Maker = dyn FnOnce(&mut World) -> Result<(), Error>;

impl Edit {
    pub(crate) fn new(make: impl FnOnce(&mut World) -> Result<(), Error> + 'static) -> Self {
        Self { may_be_refused: true, make: Box::new(make) }
    }
}

/// The type of a property's value.
pub(crate) trait Argument: Sized + Into<Value> + 'static {
    /// Reads an argument that is there.
    fn read(name: &str, arguments: &Arguments) -> Result<Self, Failure>;
}

macro_rules! plain_arguments {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            fn read(name: &str, arguments: &Arguments) -> Result<Self, Failure> {
                arguments.get(name)
            }
        }
    )*};
}

plain_arguments!(f64, u64, bool, Vec2);

/// A property's calls, on dynamic values.
trait Dynamic<T: Subject> {
    fn set(&self, definition: T, name: &str, arguments: &Arguments) -> Result<T, Failure>;
    fn get(&self, view: &T::View<'_>) -> Value;
    fn copy(&self, definition: T, from: &T::View<'_>) -> T;
    fn can_change(&self) -> bool;
    fn edit(&self, id: T::Id, name: &str, arguments: &Arguments) -> Result<Option<Edit>, Failure>;
}

fn dynamic<T: Subject>(property: &Property<T>) -> &dyn Dynamic<T> {
    match &property.form {
        Form::Number(access) => access,
        Form::Whole(access) => access,
        Form::Flag(access) => access,
        Form::Vector(access) => access,
        Form::BySpeed(access) => access,
        Form::Grid(access) => access,
        Form::Motor(access) => access,
        Form::Motion(access) => access,
    }
}

impl<T: Subject, V: Argument> Dynamic<T> for Access<T, V> {
    fn set(&self, definition: T, name: &str, arguments: &Arguments) -> Result<T, Failure> {
        Ok((self.set)(definition, V::read(name, arguments)?))
    }

    fn get(&self, view: &T::View<'_>) -> Value {
        (self.get)(view).into()
    }

    fn copy(&self, definition: T, from: &T::View<'_>) -> T {
        (self.get)(from).into_iter().fold(definition, self.set)
    }

    fn can_change(&self) -> bool {
        !matches!(self.change, Change::Never)
    }

    fn edit(&self, id: T::Id, name: &str, arguments: &Arguments) -> Result<Option<Edit>, Failure> {
        Ok(match self.change {
            Change::Checked(change) | Change::Unchecked(change) if arguments.has(name) => {
                let value = V::read(name, arguments)?;
                let edit = Edit::new(move |world| change(world, id, value));
                Some(Edit { may_be_refused: matches!(self.change, Change::Checked(_)), ..edit })
            }
            _ => None,
        })
    }
}

/// The name of each property of a `T`, by its place.
pub(crate) fn all<T: Subject>(place: usize) -> Option<&'static str> {
    T::PROPERTIES.get(place).map(Property::name)
}

/// The name of each property that can be changed in a world, by its place among those.
pub(crate) fn changeable<T: Subject>(place: usize) -> Option<&'static str> {
    let mut changeable = T::PROPERTIES.iter().filter(|property| dynamic(property).can_change());
    changeable.nth(place).map(Property::name)
}

/// `definition` with the properties that the call gives.
pub(crate) fn given<T: Subject>(definition: T, arguments: &Arguments) -> Result<T, Failure> {
    given_except(definition, arguments, &[])
}

/// The same, leaving out the arguments named in `skipped`.
pub(crate) fn given_except<T: Subject>(
    definition: T,
    arguments: &Arguments,
    skipped: &[&str],
) -> Result<T, Failure> {
    let is_given = |name| {
        (arguments.has(name) || given_table(name, arguments).is_some()) && !skipped.contains(&name)
    };
    let mut given = T::PROPERTIES.iter().filter(|property| is_given(property.name()));
    given.try_fold(definition, |definition, property| {
        dynamic(property).set(definition, property.name(), arguments)
    })
}

/// `definition` with the properties of another, leaving out those named in `skipped`.
pub(crate) fn copied<T: Subject>(definition: T, from: &T::View<'_>, skipped: &[&str]) -> T {
    let kept = T::PROPERTIES.iter().filter(|property| !skipped.contains(&property.name()));
    kept.fold(definition, |definition, property| dynamic(property).copy(definition, from))
}

/// The value of each property, in order.
pub(crate) fn values<T: Subject>(view: &T::View<'_>) -> Vec<Value> {
    T::PROPERTIES.iter().map(|property| dynamic(property).get(view)).collect()
}

/// Makes the `edits` and then the changes that the call gives, all or none.
pub(crate) fn change<T: Subject>(
    world: &mut World,
    id: T::Id,
    mut edits: Vec<Edit>,
    arguments: &Arguments,
) -> Result<(), Failure> {
    for property in T::PROPERTIES {
        edits.extend(dynamic(property).edit(id, property.name(), arguments)?);
    }
    // Each of the engine's edits is all or nothing by itself, so only later ones need a way back.
    let before = edits.iter().skip(1).any(|edit| edit.may_be_refused).then(|| world.clone());
    let edited = edits.into_iter().try_for_each(|edit| (edit.make)(world));
    if let (Err(_), Some(before)) = (edited, before) {
        *world = before;
    }
    Ok(edited?)
}

/// Like `record!`, with a field for each of a subject's properties after those given.
macro_rules! record_with_properties {
    ($subject:ident { $($fields:tt)* }) => {
        $crate::properties::record_with_properties!($subject as $subject { $($fields)* })
    };
    ($subject:ident as $record:ident { $($field:ident: $value:expr,)* ..$view:expr }) => {{
        static NAMES: std::sync::LazyLock<Vec<&str>> = std::sync::LazyLock::new(|| {
            let properties = (0..).map_while($crate::properties::all::<$subject>);
            [$(stringify!($field)),*].into_iter().chain(properties).collect()
        });
        let own = [$($crate::Value::from($value)),*];
        let values = own.into_iter().chain($crate::properties::values::<$subject>($view));
        $crate::Value::Record(stringify!($record), &NAMES, values.collect())
    }};
}
pub(crate) use record_with_properties;
