//! The table in play, the edits made to it, and their undoing.

use std::mem;
use std::rc::Rc;

use masatsu::{BodyId, Error, Launch, State, Vec2, World};
use masatsu_scene::LoadError;

use super::timeline::MOST_TRACED_BODIES;
use super::{Knob, Table, Timeline};

/// Seconds of playback after which a timeline ends, if things still move.
const LONGEST_TIMELINE: f64 = 120.0;
const MOST_UNDOS: usize = 200;
/// Bodies held over all undo steps, which bounds their memory.
const MOST_UNDO_BODIES: usize = 100_000;

/// Everything that one step of undo brings back.
struct Take {
    table: Rc<Table>,
    timeline: Timeline,
    /// The world as the last shot began, with the sliders as they are now.
    last_shot: World,
    tuning: Vec<(Knob, f64)>,
}

impl Take {
    fn opening(table: Rc<Table>, mut tuning: Vec<(Knob, f64)>) -> Self {
        let mut world = table.scene.world.clone();
        if world.body_count() <= MOST_TRACED_BODIES {
            world.track_orientation(true);
        }
        tuning
            .retain(|&(knob, value)| knob.set(&mut world, &table.scene.world, Some(value)).is_ok());
        Self::starting(table, world, tuning)
    }

    fn starting(table: Rc<Table>, world: World, tuning: Vec<(Knob, f64)>) -> Self {
        let until = table.scene.until().filter(|&until| until > world.time());
        let horizon = until.unwrap_or(world.time() + LONGEST_TIMELINE * table.pace());
        Self { table, timeline: Timeline::new(world.clone(), horizon), last_shot: world, tuning }
    }
}

pub struct Session {
    take: Take,
    undos: Vec<Take>,
    redos: Vec<Take>,
    /// The slider behind the last edit. Further moves of it share one step of undo.
    last_knob: Option<Knob>,
    pub playing: bool,
}

impl Session {
    pub fn new(table: Table) -> Self {
        let take = Take::opening(Rc::new(table), Vec::new());
        Self { take, undos: Vec::new(), redos: Vec::new(), last_knob: None, playing: true }
    }

    pub fn table(&self) -> &Rc<Table> {
        &self.take.table
    }

    pub fn timeline(&self) -> &Timeline {
        &self.take.timeline
    }

    pub fn world(&self) -> &World {
        self.take.timeline.world()
    }

    pub fn open(&mut self, table: Table) {
        self.begin(Take::opening(Rc::new(table), Vec::new()));
        self.playing = true;
    }

    /// Starts the scene over, with fresh random values and the sliders as they are.
    pub fn relaunch(&mut self, seed: u64) -> Result<(), LoadError> {
        let table = match self.table().scene.seed {
            Some(_) => Rc::new(Table::load(self.table().source.clone(), seed)?),
            None => Rc::clone(self.table()),
        };
        self.begin(Take::opening(table, self.take.tuning.clone()));
        self.playing = true;
        Ok(())
    }

    /// Lets `seconds` of playback pass, if playing.
    pub fn advance(&mut self, seconds: f64) -> Result<(), Error> {
        let elapsed = if self.playing { seconds * self.table().pace() } else { 0.0 };
        let outcome = self.take.timeline.work(elapsed);
        self.playing &= !self.timeline().is_finished() || self.timeline().idles();
        outcome
    }

    /// At the end of the timeline, playing carries on if things still move, and else replays.
    pub fn toggle_playing(&mut self) {
        self.playing = !self.playing;
        if self.playing && self.timeline().is_finished() {
            let at_rest = self.world().is_at_rest();
            let start = if at_rest { &self.take.last_shot } else { self.world() };
            self.take = self.take_from(start.clone());
        }
    }

    pub fn seek(&mut self, time: f64) {
        self.playing = false;
        self.take.timeline.seek(time);
    }

    pub fn shoot(&mut self, body: BodyId, launch: Launch) -> Result<(), Error> {
        self.edit(|world| world.launch(body, launch))?;
        self.playing = true;
        Ok(())
    }

    /// The striker, if it has sunk.
    pub fn sunk_striker(&self) -> Option<BodyId> {
        let is_sunk = |&id: &BodyId| self.world().body(id).is_ok_and(|b| b.state() == State::Sunk);
        self.table().striker().filter(is_sunk)
    }

    /// Puts a body where it started, or on the nearest free spot.
    pub fn put_back(&mut self, id: BodyId) -> Result<(), Error> {
        let opening = self.table().scene.world.body(id)?;
        let (start, radius) = (opening.position(), opening.radius());
        // A sunflower's spiral: evenly spread, and nearest first.
        let spot = |n: f64| start + Vec2::from_angle(2.4 * n) * (radius * n.sqrt());
        self.edit(|world| {
            let mut open = (0..200).map(|n| spot(f64::from(n)));
            let placed = open.any(|at| world.hole_at(at).is_none() && world.place(id, at).is_ok());
            if placed { Ok(()) } else { world.place(id, start) }
        })
    }

    pub fn is_tuned(&self) -> bool {
        !self.take.tuning.is_empty()
    }

    pub fn tune(&mut self, knob: Knob, value: f64) -> Result<(), Error> {
        let opening = &self.table().scene.world;
        let mut take = self.retuned(|world| knob.set(world, opening, Some(value)))?;
        take.tuning.retain(|&(other, _)| other != knob);
        take.tuning.push((knob, value));
        if self.last_knob == Some(knob) {
            self.take = take;
        } else {
            self.begin(take);
        }
        self.last_knob = Some(knob);
        Ok(())
    }

    /// Gives every coefficient the scene's own value, and leaves the bodies where they are.
    pub fn untune(&mut self) -> Result<(), Error> {
        let opening = &self.table().scene.world;
        let take = self.retuned(|world| {
            self.take.tuning.iter().try_for_each(|(knob, _)| knob.set(world, opening, None))
        })?;
        self.begin(Take { tuning: Vec::new(), ..take });
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(take) = self.undos.pop() {
            let undone = self.replace(take);
            self.redos.push(undone);
            self.playing = false;
        }
    }

    pub fn redo(&mut self) {
        if let Some(take) = self.redos.pop() {
            let redone = self.replace(take);
            self.undos.push(redone);
            self.playing = false;
        }
    }

    /// The moment shown, as the text of a snapshot file.
    pub fn snapshot(&self) -> String {
        let mut scene = self.table().scene.clone();
        scene.world = self.world().clone();
        if scene.until().is_some_and(|until| until <= scene.world.time()) {
            scene.set_until(None).expect("no limit is always valid");
        }
        scene.snapshot_text()
    }

    fn edit(&mut self, change: impl FnOnce(&mut World) -> Result<(), Error>) -> Result<(), Error> {
        let mut world = self.world().clone();
        change(&mut world)?;
        self.begin(self.take_from(world));
        Ok(())
    }

    /// A take from this moment, with a change made both now and to the shot that replays.
    fn retuned(&self, change: impl Fn(&mut World) -> Result<(), Error>) -> Result<Take, Error> {
        let (mut world, mut last_shot) = (self.world().clone(), self.take.last_shot.clone());
        change(&mut world)?;
        change(&mut last_shot)?;
        Ok(Take { last_shot, ..self.take_from(world) })
    }

    fn take_from(&self, world: World) -> Take {
        Take::starting(Rc::clone(self.table()), world, self.take.tuning.clone())
    }

    fn begin(&mut self, take: Take) {
        let previous = self.replace(take);
        self.undos.push(previous);
        self.redos.clear();
        let bodies = |take: &Take| take.last_shot.body_count();
        while self.undos.len() > MOST_UNDOS
            || self.undos.len() > 1
                && self.undos.iter().map(bodies).sum::<usize>() > MOST_UNDO_BODIES
        {
            self.undos.remove(0);
        }
    }

    fn replace(&mut self, take: Take) -> Take {
        self.last_knob = None;
        let mut previous = mem::replace(&mut self.take, take);
        previous.timeline.shrink();
        previous
    }
}
