//! The table in play, the edits made to it, and their undoing.

use std::mem;
use std::rc::Rc;

use masatsu::{BodyId, Error, Launch, State, Vec2, World};
use masatsu_scene::LoadError;

use super::{Knob, Table, Take, Timeline, Tuning, link};

const MOST_UNDOS: usize = 200;
/// Bodies held over all undo steps, which bounds their memory.
const MOST_UNDO_BODIES: usize = 100_000;

pub struct Session {
    take: Take,
    undos: Vec<Take>,
    redos: Vec<Take>,
    /// The slider being dragged. All its moves share one step of undo.
    last_knob: Option<Knob>,
    pub playing: bool,
}

impl Session {
    pub fn new(take: Take) -> Self {
        Self { take, undos: Vec::new(), redos: Vec::new(), last_knob: None, playing: true }
    }

    pub fn table(&self) -> &Rc<Table> {
        &self.take.table
    }

    pub fn timeline(&self) -> &Timeline {
        &self.take.timeline
    }

    /// The timeline on the bar. After a slider has moved at rest, that is the last shot run afresh.
    pub fn scrubbed(&self) -> &Timeline {
        self.take.scrubbed()
    }

    /// The moment shown, on that timeline.
    pub fn cursor(&self) -> f64 {
        self.take.replay.as_ref().map_or(self.timeline().cursor(), Timeline::end)
    }

    pub fn world(&self) -> &World {
        self.take.timeline.world()
    }

    pub fn open(&mut self, take: Take) {
        self.begin(take);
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
        let outcome = self.take.work(elapsed);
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
        if let Some(replay) = self.take.replay.take() {
            self.take.timeline = replay;
        }
        self.take.timeline.seek(time);
    }

    pub fn shoot(&mut self, body: BodyId, launch: Launch) -> Result<(), Error> {
        self.edit(|world| world.launch(body, launch))?;
        self.playing = true;
        Ok(())
    }

    /// Plays on from `world`, which a paddle has brought about. That is a new step of undo, unless
    /// it `continues` the last.
    pub fn carry_on(&mut self, world: World, continues: bool) {
        let take = self.take_from(world);
        if continues {
            self.take = take;
        } else {
            self.begin(take);
        }
        self.playing = true;
    }

    /// The striker, if it has sunk.
    pub fn sunk_striker(&self) -> Option<BodyId> {
        let is_sunk = |&id: &BodyId| self.world().body(id).is_ok_and(|b| b.state() == State::Sunk);
        self.table().striker().filter(is_sunk)
    }

    /// Puts a body where it started, or on the nearest free spot.
    pub fn put_back(&mut self, id: BodyId) -> Result<(), Error> {
        let opening = self.table().scene.world.body(id)?;
        let tee = self.table().scene.tee().filter(|_| self.table().striker() == Some(id));
        let (start, radius) = (tee.unwrap_or(opening.position()), opening.radius());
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
        let mut tuning = self.take.tuning.clone();
        tuning.set(knob, value);
        let take = self.retuned(|world| tuning.apply(world, &self.table().scene.world))?;
        let take = Take { tuning, ..take };
        self.play_if_stirred(&take);
        if self.last_knob == Some(knob) {
            self.take = take;
        } else {
            self.begin(take);
        }
        self.last_knob = Some(knob);
        Ok(())
    }

    /// Lets go of any slider, so that its next move is another step of undo.
    pub fn end_gesture(&mut self) {
        self.last_knob = None;
    }

    /// Gives every coefficient the scene's own value, and leaves the bodies where they are.
    pub fn untune(&mut self) -> Result<(), Error> {
        let take =
            self.retuned(|world| self.take.tuning.revert(world, &self.table().scene.world))?;
        self.play_if_stirred(&take);
        self.begin(Take { tuning: Tuning::default(), ..take });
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
        scene.snapshot_text()
    }

    /// The end of an address that reopens the timeline.
    pub fn link(&self) -> Result<String, String> {
        link::write(&self.take)
    }

    /// A steeper slope that sets a resting body off should be seen to.
    fn play_if_stirred(&mut self, next: &Take) {
        self.playing |= self.world().is_at_rest() && !next.timeline.is_empty();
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
        previous.replay = None;
        previous
    }
}
