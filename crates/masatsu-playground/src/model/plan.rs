//! The shots that the engine finds for a spot or a hole.

use masatsu::{Aim, BodyId, BodyKind, Error, HoleId, Shot, ShotRules, State, Vec2, World};

use super::{Cue, Preview, Table, hazards};

/// Trials in a search. The window waits for it, and one that finds nothing uses them all.
const AIM_EFFORT: u32 = 5_000;
/// How many bodies near a hole are tried, when none has been chosen to sink.
const SINK_CANDIDATES: usize = 4;
/// A shot that forgives this much error in angle ends the search among them.
const EASY_DEGREES: f64 = 0.25;

/// The shots that the engine found for a target, one of them on show.
pub struct Plan {
    pub target: Vec2,
    /// What the shots do, such as "Sinks 3".
    pub goal: String,
    pub preview: Preview,
    /// Whether no way round the hazards was found, so that these shots may cross one.
    pub is_risky: bool,
    shots: Vec<Shot>,
    index: usize,
    y_down: bool,
}

impl Plan {
    /// Shots that sink a body if `target` is in a hole, and else stop one there. That body is the
    /// striker, unless another is `chosen`. The error is a sentence for the player.
    pub fn new(
        table: &Table,
        world: &World,
        chosen: Option<BodyId>,
        target: Vec2,
    ) -> Result<Self, String> {
        let in_play = |&id: &BodyId| world.body(id).is_ok_and(|body| body.state() != State::Sunk);
        let striker = table.striker().ok_or("There is nothing here to aim.")?;
        let (body, hole) = (chosen.filter(in_play).unwrap_or(striker), world.hole_at(target));
        let launched = if hole.is_some() { striker } else { body };
        let name = table.scene.body_name(launched);
        if !in_play(&launched) {
            return Err(format!("Nothing to aim: {name} has sunk."));
        }
        if let Some(hole) = hole {
            return Self::sink(table, world, [striker, body], hole, target);
        }
        Self::search(table, world, body, Aim::stop_at(body, target), target, "Stops there".into())?
            .ok_or_else(|| format!("No shot found that leaves {name} there."))
    }

    /// Shots of the striker that sink `chosen`. If that is the striker itself and others are in
    /// play, shots that sink one of those nearest the hole.
    fn sink(
        table: &Table,
        world: &World,
        [striker, chosen]: [BodyId; 2],
        hole: HoleId,
        center: Vec2,
    ) -> Result<Self, String> {
        let mut others: Vec<_> = (world.bodies())
            .filter(|body| body.id() != striker && body.state() != State::Sunk)
            .map(|body| (body.position().distance(center), body.id()))
            .collect();
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        let candidates = if chosen != striker || others.is_empty() {
            vec![chosen]
        } else {
            others.iter().take(SINK_CANDIDATES).map(|&(_, id)| id).collect()
        };
        let mut best: Option<Self> = None;
        for &body in &candidates {
            let aim = Aim::sink(striker, body).hole(hole).keep_striker(body != striker);
            let goal = format!("Sinks {}", table.scene.body_name(body));
            let found = Self::search(table, world, striker, aim, center, goal)?;
            let ease = |plan: &Self| plan.shot().angle_tolerance;
            best = best.into_iter().chain(found).max_by(|a, b| ease(a).total_cmp(&ease(b)));
            if best.as_ref().is_some_and(|plan| ease(plan) >= EASY_DEGREES) {
                break;
            }
        }
        best.ok_or_else(|| match candidates[..] {
            [body] => format!("No shot found that sinks {} there.", table.scene.body_name(body)),
            _ => "No shot found for that hole. Choose a body, or try another hole.".into(),
        })
    }

    fn search(
        table: &Table,
        world: &World,
        body: BodyId,
        aim: Aim,
        target: Vec2,
        goal: String,
    ) -> Result<Option<Self>, String> {
        let explain = |error: Error| table.scene.explain(&error);
        let striker = world.body(body).map_err(explain)?;
        let aim = aim.effort(AIM_EFFORT).spin(striker.kind() != BodyKind::Disc);
        let find = |rules| world.aim_with(&aim, &rules).map(|found| found.shots).map_err(explain);
        let safe = hazards::avoiding(world, &striker, target).map(find).transpose()?;
        let is_risky = safe.as_ref().is_some_and(Vec::is_empty);
        let shots = safe.filter(|_| !is_risky).map_or_else(|| find(ShotRules::new()), Ok)?;
        let Some(best) = shots.first() else { return Ok(None) };
        let preview = Preview::new(table, world, body, best.launch()).map_err(explain)?;
        let y_down = table.scene.looks.y_down();
        Ok(Some(Self { target, goal, preview, is_risky, shots, index: 0, y_down }))
    }

    /// The spin of the shot on show, in words.
    pub fn spin(&self) -> Option<String> {
        Cue::of_shot(self.shot(), self.y_down).describe(self.preview.kind)
    }

    pub fn shot(&self) -> &Shot {
        &self.shots[self.index]
    }

    /// Which shot is on show, counting from one, and out of how many.
    pub fn rank(&self) -> (usize, usize) {
        (self.index + 1, self.shots.len())
    }

    pub fn show_next(&mut self, table: &Table, world: &World) -> Result<(), Error> {
        let index = (self.index + 1) % self.shots.len();
        self.preview = Preview::new(table, world, self.preview.body, self.shots[index].launch())?;
        self.index = index;
        Ok(())
    }
}
