use super::shape::collect;
use super::{Heights, Shape, SpeedTable, Surface, Terrain};
use crate::error::Error;
use crate::math::{Pose, larger};
use crate::vec2::Vec2;

/// An area of the floor, such as ice, a ramp, a belt or a scoring box.
///
/// A body feels the surface under its centre, and later zones lie on top. What a zone does
/// not set is the floor's. One that sets nothing only marks an area, and hides nothing below it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Zone {
    pub(crate) shape: Shape,
    pub(crate) friction: Option<f64>,
    pub(crate) rolling_friction: Option<f64>,
    pub(crate) spin_friction: Option<f64>,
    pub(crate) static_friction: Option<f64>,
    pub(crate) slope: Option<Vec2>,
    pub(crate) velocity: Option<Vec2>,
    pub(crate) drag: Option<f64>,
    pub(crate) curl: Option<f64>,
    /// With a table, the coefficient above is its value at no speed.
    pub(crate) friction_table: Option<SpeedTable>,
    pub(crate) rolling_friction_table: Option<SpeedTable>,
    pub(crate) curl_table: Option<SpeedTable>,
    pub(crate) heights: Option<Heights>,
    pub(crate) tag: u64,
}

impl Zone {
    fn new(shape: Shape) -> Self {
        Self {
            shape,
            friction: None,
            rolling_friction: None,
            spin_friction: None,
            static_friction: None,
            slope: None,
            velocity: None,
            drag: None,
            curl: None,
            friction_table: None,
            rolling_friction_table: None,
            curl_table: None,
            heights: None,
            tag: 0,
        }
    }

    /// A polygon. Its outline may touch or cross itself: the inside is by the even-odd rule.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::new(Shape::Polygon { points: collect(points) })
    }

    /// A circle.
    pub fn circle(center: impl Into<Vec2>, radius: f64) -> Self {
        Self::new(Shape::Circle { center: center.into(), radius })
    }

    /// Sets its sliding friction.
    pub fn friction(self, friction: f64) -> Self {
        Self { friction: Some(friction), friction_table: None, ..self }
    }

    /// Sets its rolling friction.
    pub fn rolling_friction(self, rolling_friction: f64) -> Self {
        Self { rolling_friction: Some(rolling_friction), rolling_friction_table: None, ..self }
    }

    /// Sets its friction on spin about the vertical.
    pub fn spin_friction(self, spin_friction: f64) -> Self {
        Self { spin_friction: Some(spin_friction), ..self }
    }

    /// Sets what must be overcome to start a slide. If it is not set, it is the zone's own sliding
    /// friction, or with none of that the floor's static friction.
    pub fn static_friction(self, static_friction: f64) -> Self {
        Self { static_friction: Some(static_friction), ..self }
    }

    /// Sets its sliding friction against the speed of the slip.
    pub fn friction_table(self, table: SpeedTable) -> Self {
        Self { friction: Some(table.at(0.0)), friction_table: Some(table), ..self }
    }

    /// Sets its rolling friction against the ball's speed.
    pub fn rolling_friction_table(self, table: SpeedTable) -> Self {
        Self { rolling_friction: Some(table.at(0.0)), rolling_friction_table: Some(table), ..self }
    }

    /// Sets its [slope](Surface::slope), in place of any heights.
    pub fn slope(self, slope: impl Into<Vec2>) -> Self {
        Self { slope: Some(slope.into()), heights: None, ..self }
    }

    /// Sets its height map, in place of any slope.
    pub fn heights(self, heights: Heights) -> Self {
        Self { heights: Some(heights), slope: None, ..self }
    }

    /// Makes it a belt.
    pub fn velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: Some(velocity.into()), ..self }
    }

    /// Sets a further deceleration of `drag` times the speed.
    pub fn drag(self, drag: f64) -> Self {
        Self { drag: Some(drag), ..self }
    }

    /// Sets its [curl](Surface::curl).
    pub fn curl(self, curl: f64) -> Self {
        Self { curl: Some(curl), curl_table: None, ..self }
    }

    /// Sets its curl against the puck's speed.
    pub fn curl_table(self, table: SpeedTable) -> Self {
        Self { curl: Some(table.at(0.0)), curl_table: Some(table), ..self }
    }

    /// Sets a number of your own, which the engine only keeps.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Its outline: a polygon or a circle.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its sliding friction at no speed, if set.
    pub fn get_friction(&self) -> Option<f64> {
        self.friction
    }

    /// Its rolling friction at no speed, if set.
    pub fn get_rolling_friction(&self) -> Option<f64> {
        self.rolling_friction
    }

    /// Its friction on spin about the vertical, if set.
    pub fn get_spin_friction(&self) -> Option<f64> {
        self.spin_friction
    }

    /// Its static friction, if set.
    pub fn get_static_friction(&self) -> Option<f64> {
        self.static_friction
    }

    /// Its sliding friction against speed, if it has a table.
    pub fn get_friction_table(&self) -> Option<&SpeedTable> {
        self.friction_table.as_ref()
    }

    /// Its rolling friction against speed, if it has a table.
    pub fn get_rolling_friction_table(&self) -> Option<&SpeedTable> {
        self.rolling_friction_table.as_ref()
    }

    /// Its slope, if set.
    pub fn get_slope(&self) -> Option<Vec2> {
        self.slope
    }

    /// Its height map, if set.
    pub fn get_heights(&self) -> Option<&Heights> {
        self.heights.as_ref()
    }

    /// Its velocity as a belt, if set.
    pub fn get_velocity(&self) -> Option<Vec2> {
        self.velocity
    }

    /// Its drag, if set.
    pub fn get_drag(&self) -> Option<f64> {
        self.drag
    }

    /// Its curl at no speed, if set.
    pub fn get_curl(&self) -> Option<f64> {
        self.curl
    }

    /// Its curl against speed, if it has a table.
    pub fn get_curl_table(&self) -> Option<&SpeedTable> {
        self.curl_table.as_ref()
    }

    /// Your number.
    pub fn get_tag(&self) -> u64 {
        self.tag
    }

    /// What a body on it feels where it lies on `floor`, unless it only marks an area.
    pub fn terrain(&self, floor: &Terrain) -> Option<Terrain> {
        let Self { friction, rolling_friction, spin_friction, static_friction, drag, .. } = *self;
        let sets_ground = self.slope.is_some() || self.heights.is_some();
        let number = friction.or(rolling_friction).or(spin_friction).or(static_friction).or(drag);
        if number.or(self.curl).is_none() && !self.sets_pull() {
            return None;
        }
        let under = floor.surface;
        let sliding = friction.unwrap_or(under.friction);
        // Ice on a floor that grips must not grip too.
        let holding = static_friction.or(under.static_friction.filter(|_| friction.is_none()));
        let surface = Surface {
            friction: sliding,
            rolling_friction: rolling_friction.unwrap_or(under.rolling_friction),
            spin_friction: Some(spin_friction.unwrap_or(under.get_spin_friction())),
            static_friction: holding.map(|holding| larger(holding, sliding)),
            slope: if sets_ground { self.slope.unwrap_or_default() } else { under.slope },
            velocity: self.velocity.unwrap_or(under.velocity),
            drag: drag.unwrap_or(under.drag),
            curl: self.curl.unwrap_or(under.curl),
            rolling_friction_while_sliding: under.rolling_friction_while_sliding,
        };
        fn either<T: Clone>(is_set: bool, own: &Option<T>, under: &Option<T>) -> Option<T> {
            if is_set { own.clone() } else { under.clone() }
        }
        Some(Terrain {
            surface,
            friction_table: either(friction.is_some(), &self.friction_table, &floor.friction_table),
            rolling_friction_table: either(
                rolling_friction.is_some(),
                &self.rolling_friction_table,
                &floor.rolling_friction_table,
            ),
            curl_table: either(self.curl.is_some(), &self.curl_table, &floor.curl_table),
            heights: either(sets_ground, &self.heights, &floor.heights),
        })
    }

    /// The same zone, turned and moved, with its slope, belt and height map.
    ///
    /// # Errors
    ///
    /// If that would turn a height map, or move it out of range.
    pub fn posed(&self, pose: Pose) -> Result<Self, Error> {
        let moved = |heights: &Heights| {
            if pose.angle != 0.0 {
                let reason = "a height map cannot be turned";
                return Err(Error::Invalid { quantity: "pose", reason });
            }
            Heights::new(pose.place(heights.min()), pose.place(heights.max()), heights.rows())
        };
        Ok(Self {
            shape: self.shape.posed(pose),
            slope: self.slope.map(|slope| pose.turn(slope)),
            velocity: self.velocity.map(|velocity| pose.turn(velocity)),
            heights: self.heights.as_ref().map(moved).transpose()?,
            ..self.clone()
        })
    }

    /// Whether its slope or its belt may differ from the floor's.
    pub(crate) fn sets_pull(&self) -> bool {
        self.slope.is_some() || self.heights.is_some() || self.velocity.is_some()
    }

    /// Its own values, as they would lie on a floor with this sliding friction.
    pub(crate) fn check(&self, floor_friction: f64) -> Result<(), Error> {
        let Some(terrain) = self.terrain(&Terrain::new(Surface::new(floor_friction))) else {
            return Ok(());
        };
        terrain.surface.static_friction(self.static_friction).check()
    }
}
