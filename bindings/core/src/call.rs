//! One named call, and how it is made.

use crate::arguments::Parameters;
use crate::{Arguments, Failure, Table, Value};

pub(crate) type Reply = Result<Value, Failure>;

/// The language that is waiting for a long call.
pub trait Host {
    /// Called between pieces of work. An error ends the call, with the world valid.
    fn checkpoint(&mut self) -> Result<(), Failure>;
}

/// What a call does, by what it needs.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    /// Needs no world.
    Free(fn(&Arguments) -> Reply),
    /// Looks at a world.
    Read(fn(&Table, &Arguments) -> Reply),
    /// Changes a world.
    Edit(fn(&mut Table, &Arguments) -> Reply),
    /// Plays on copies of a world, perhaps for long.
    Search(fn(&Table, &Arguments, &mut dyn Host) -> Reply),
    /// Moves a world through time, perhaps for long.
    Advance(fn(&mut Table, &Arguments, &mut dyn Host) -> Reply),
}

/// One thing that a package can ask for. Its arguments come in the order of its parameters.
pub struct Call {
    /// Its name.
    pub name: &'static str,
    parameters: Parameters,
    action: Action,
}

impl Call {
    /// Adds properties to its parameters.
    pub(crate) const fn with(mut self, properties: fn(usize) -> Option<&'static str>) -> Self {
        self.parameters.properties = properties;
        self
    }

    /// The names of its parameters.
    pub fn parameters(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.parameters.names()
    }

    /// Whether it needs [`edit`](Self::edit).
    pub fn edits(&self) -> bool {
        matches!(self.action, Action::Edit(_) | Action::Advance(_))
    }

    /// Whether it may take long enough that other threads should run meanwhile.
    pub fn is_long(&self) -> bool {
        matches!(self.action, Action::Search(_) | Action::Advance(_))
    }

    /// Makes a call that needs no world.
    pub fn free(&self, values: Vec<Value>) -> Reply {
        match self.action {
            Action::Free(action) => action(&Arguments::new(self.parameters, values)),
            _ => Err(Failure::input(format!("{} needs a world that it can change", self.name))),
        }
    }

    /// Makes a call that leaves the world as it is.
    pub fn read(&self, table: &Table, values: Vec<Value>, host: &mut dyn Host) -> Reply {
        let reply = match self.action {
            Action::Read(action) => action(table, &Arguments::new(self.parameters, values)),
            Action::Search(action) => action(table, &Arguments::new(self.parameters, values), host),
            _ => self.free(values),
        };
        reply.map_err(|failure| failure.explained(&table.scene))
    }

    /// Makes any call.
    pub fn edit(&self, table: &mut Table, values: Vec<Value>, host: &mut dyn Host) -> Reply {
        let reply = match self.action {
            Action::Edit(action) => action(table, &Arguments::new(self.parameters, values)),
            Action::Advance(action) => {
                action(table, &Arguments::new(self.parameters, values), host)
            }
            _ => return self.read(table, values, host),
        };
        reply.map_err(|failure| failure.explained(&table.scene))
    }
}

/// `parameters` are separated by spaces.
pub(crate) const fn call(name: &'static str, parameters: &'static str, action: Action) -> Call {
    Call { name, parameters: Parameters { own: parameters, properties: |_| None }, action }
}
