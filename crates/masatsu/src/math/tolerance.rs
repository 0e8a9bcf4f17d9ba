//! Every tolerance that can change a result, with its unit and its reason.
//!
//! A length "in radii" is in the smaller radius of the things involved. Margins that only widen a
//! search, and so change nothing, stay beside that search.

// Touches and impacts.

/// In radii: how deep a pair that already touches may pass without an impact.
pub(crate) const SKIN: f64 = 1e-6;

/// If it would go deeper, the impact comes once it has closed by this share of what is left of the
/// skin. The delay orders the impacts of a touching rack by speed, and not by rounding.
pub(crate) const GIVE: f64 = 0.1;

/// In radii: the overlap that still counts as touching when something is added or placed.
pub(crate) const TOUCHING: f64 = 2.0 * SKIN;

/// As a share of its radius and its distance from the origin: how far outside a hole a body that is
/// set at rest counts as sunk. It covers the blur of the rim on which a shot left it.
pub(crate) const RIM: f64 = 1e-10;

/// In radii: the gap from which a push toward a wall is lasting contact. It is wider than the skin,
/// so that a ball that has run along a straight wall rolls on into the next curve without a bounce.
pub(crate) const WALL_PRESSING: f64 = 20.0 * SKIN;

/// In radii: how much deeper than it lies in a wall a body may pass the end of a part. Its path
/// sags a little on the way there.
pub(crate) const JOINT_ROOM: f64 = 0.5 * SKIN;

/// In skins: the height below which a bounce is lasting contact.
pub(crate) const LOWEST_BOUNCE: f64 = 1e-3;

/// In radii: the overlap allowed in lasting contact, and so in a snapshot.
pub(crate) const DEEPEST: f64 = 1e-3;

/// In radii: the overlap from which a body is passing through a one-way wall, and not pressed on
/// it. It is also the gap from which a wall that has crushed a body is clear of it.
pub(crate) const PASSING: f64 = 2.0 * DEEPEST;

/// As a share of its height: how far a bounce that starts touching sinks before it is an impact,
/// if that is less than its give. A push would otherwise speed it up on the way.
pub(crate) const BOUNCE_DEPTH: f64 = 0.002;

/// In radii travelled: impacts this close together tie.
pub(crate) const TIE: f64 = 1e-9;

/// In impacts: the most that are played out at once, since the budget is only checked after.
pub(crate) const LONGEST_CASCADE: u32 = 1000;

// Moving walls.

/// In radii: the furthest that a body near a turning wall moves past it between samples of the gap.
pub(crate) const SAMPLE_TRAVEL: f64 = 0.02;

/// The most legs between reversals, and the most samples, in one search of a moving wall.
pub(crate) const MOST_LEGS: u32 = 24;
pub(crate) const MOST_SAMPLES: u32 = 20_000;

/// In radii: a wall that cannot go this much further has left no room. An elastic body would
/// otherwise rattle ever faster, for millions of impacts.
pub(crate) const NO_ROOM: f64 = DEEPEST;

/// In the wall's own speed: a body that could only get out of its way faster than this is crushed.
pub(crate) const SQUIRT: f64 = 100.0;

/// As shares of the wall's speed: the error that the test for a crush aims for, and settles for.
pub(crate) const SQUEEZE_SOLVE: [f64; 2] = [1e-12, 1e-7];

/// In radians: the furthest that a wall turns in one step of an island.
pub(crate) const LONGEST_TURN: f64 = 0.1;

// Edits to the scenery.

/// In radii from its centre: an edit this near gives a body a new piece. It is beyond the sight of a pile.
pub(crate) const DISTURBING_IN_MOTION: f64 = 1.05 + FURTHEST;

/// The same for a body at rest. It is within what the grid finds, so that the grid decides nothing.
pub(crate) const DISTURBING_AT_REST: f64 = 1.01;

// Easing bodies apart.

/// In radii: the overlap that may be left. It is well within the skin.
pub(crate) const EASED: f64 = 0.1 * SKIN;

/// In radii: a round that moves no body further than this has found the least shifts.
pub(crate) const EASING_SETTLED: f64 = 1e-5;

/// In radii: how far any body may go in one round, and so how near a neighbour is heeded.
pub(crate) const LEAST_EASING: f64 = 0.02;

/// In radii: the nudge that lets a straight row buckle.
pub(crate) const EASING_NUDGE: f64 = 1e-2;

// Rounding.

/// In radii: the error of a gap that owes nothing to the size of its coordinates.
pub(crate) const GAP_NOISE: f64 = 1e-11;

/// As a share of the speeds involved: the error of a closing speed.
pub(crate) const SPEED_NOISE: f64 = 1e-14;

/// As a share of the terms: what is left by rounding when a few of them cancel.
pub(crate) const CANCELLATION: f64 = 8.0 * f64::EPSILON;

/// As a share of the coordinates: the width of the edge of a zone or a hole.
pub(crate) const EDGE_BLUR: f64 = 16.0 * f64::EPSILON;

/// In radii: how far a free body may stray over a zone's edge and stay on its side. Each piece
/// starts with the rounding of the last.
pub(crate) const FREE_WOBBLE: f64 = 1e-9;

/// In radii: the same in an island, whose contacts have some play.
pub(crate) const ISLAND_WOBBLE: f64 = 10.0 * SKIN;

/// In radians: how nearly a body in an island must head along an edge to be running along it.
pub(crate) const ISLAND_HEADING: f64 = 1e-4;

/// In radians: a hit this near to head-on is head-on. Round things magnify any miss at every
/// bounce, so rounding alone would scatter a straight row that does not lie along an axis.
pub(crate) const HEAD_ON: f64 = 1e-9;

/// In degrees: the ends of an arc this near each other, as 30.1 and 390.1 are, mean a whole circle.
pub(crate) const WHOLE_TURN: f64 = 1e-9;

/// As a share of the bodies' momenta: a sum that no impact among them could cancel.
pub(crate) const NET_MOMENTUM: f64 = 1e-6;

/// A deceleration below this is zero, which keeps its square and quotients in range.
pub(crate) const WEAKEST: f64 = 1e-60;

/// The same for a speed or a length.
pub(crate) const SLOWEST: f64 = 1e-100;

/// A time from here on is never: no speed that slow can be squared.
pub(crate) const LATEST: f64 = 1e100;

/// As a share of a saved number: how differently another release may have rounded it.
#[cfg(feature = "serde")]
pub(crate) const SAVED_ROUNDING: f64 = 1e-12;

// Laws that are not parabolas.

/// In cells: the rim of a height map, across which its slope fades to level.
pub(crate) const GRID_RIM: f64 = 0.01;

/// In radii: how far the parabolas of a free body may stray from its true path, by an estimate. The
/// manual promises 1e-4.
pub(crate) const PATH_ERROR: f64 = 7e-5;

/// In radii: the way to a stop that may be taken in one step, by the closed form for a steady law.
pub(crate) const LAST_STRETCH: f64 = 4e-3;

/// In radii: the same for a puck that spins, which has no closed form.
pub(crate) const LAST_WHIRL: f64 = 4e-7;

/// As a share of the other: a puck's twist, or its speed, that counts as none. Neither would ever
/// end while the other lasts.
pub(crate) const FAINT: f64 = 1e-9;

/// As a share of what friction beats the pull by: how much either may change on that way.
pub(crate) const STEADY: f64 = 0.01;

/// As a share of what holds a part: how far the pull may have passed that by the end of a step.
pub(crate) const BREAKAWAY: f64 = 1e-6;

/// As a share of a step's travel: what rounding alone makes of that estimate.
pub(crate) const TRAVEL_NOISE: f64 = 1e-13;

/// As a share of the speed, and of the way so far: the error of a step's fourth-order answer. The
/// fifth-order one is used.
pub(crate) const FLOW_ERROR: f64 = 3e-7;

/// As a share of that: what is allowed where friction falls with speed, and so magnifies an error.
pub(crate) const UNSTABLE: f64 = 0.1;

/// In radii: beyond this way, that error is held to a length and not a share, or it would pass the drawing's.
pub(crate) const LONG_WAY: f64 = 500.0;

/// As a share of the time to move a radius: the first step after an event or an edit. Another may
/// soon follow, as in a game that sets a force every frame, and the drawing's error then stays.
pub(crate) const FIRST_FLOW: f64 = 0.125;

/// As a share of that time: the shortest step, which guarantees progress.
pub(crate) const SHORTEST_FLOW: f64 = 1e-7;

/// As a share of the time until a body could stop: the longest step. Its direction turns ever faster.
pub(crate) const STOP_APPROACH: f64 = 0.7;

/// As a share of a step: this near either end, its parabolas have a hundredth of their error.
pub(crate) const NEAR_STEP_END: f64 = 0.02;

/// In cells or rims, and in the least step between rows: how far a step may run past a kink in its law.
pub(crate) const GRID_SEAM: f64 = 3e-4;
pub(crate) const TABLE_SEAM: f64 = 5e-5;

/// In the shorter step beside a row: the same for a puck that spins. The error goes with its square.
pub(crate) const ROW_SEAM: f64 = 2e-4;

/// As a share of that: what a step that runs along a line of a height map is allowed.
pub(crate) const SHALLOWEST: f64 = 0.01;

/// As a share of the forces: how nearly they must cancel to balance. Drag alone never stops a body,
/// so it is also how near, in radii, that must have come to its end.
pub(crate) const BALANCE: f64 = 1e-9;

/// In radii: a body that rocks across the edge of a zone by no more than this is held on it.
pub(crate) const CREASE: f64 = 1e-5;

/// In those widths: how near a junction it must be for the force on it to be in doubt.
pub(crate) const JUNCTION_DOUBT: f64 = 8.0;

// The detector of lasting contact.

/// In radii: a gap that counts as closed in an island, and the play within which an elastic rattle
/// is a jam.
pub(crate) const CLOSED: f64 = 2e-5;

/// In elastic impacts with no play: the chatter at which impacts give way to an island.
pub(crate) const RATTLING: f64 = 400.0;

/// The chatter between two looks for a cascade.
pub(crate) const CASCADE_INTERVAL: u32 = 8;

/// The chatter at which even the heaviest body is taken to be in a jam.
pub(crate) const MOST_CHATTER: f64 = 1e8;

/// The chatter that a dead impact adds. After some 60 there is too little left of a rattle to matter.
pub(crate) const DEAD_CHATTER: f64 = RATTLING / 64.0;

/// In bodies: each step that is cut short adds an island's size over this to its chatter, since
/// each costs a solve.
pub(crate) const PATIENT_ISLAND: f64 = 32.0;

/// The cosine of the greatest angle between two normals that are one place on the walls.
pub(crate) const SMOOTH_JOINT: f64 = 0.9999;

// Piles.

/// In bodies: the smallest pile.
pub(crate) const PILE: usize = 12;

/// As a share of the top speed: bodies that slide past each other this slowly are a row.
pub(crate) const SLIDING: f64 = 1e-4;

/// In bodies: the smallest crowd that nothing pulls or drives. It is more than any table game has.
pub(crate) const CROWD: usize = 32;

/// In dead impacts with no play: the jostling at which a crowd becomes a pile. By then next to
/// nothing is left of the speeds at which its bodies met.
pub(crate) const JOSTLED: f64 = 3.0;

/// In radii: the travel that undoes one such impact.
pub(crate) const JOSTLE_PLAY: f64 = 0.1;

/// The jostling that even an elastic impact adds, and that a step of lasting contact does.
pub(crate) const LEAST_JOSTLE: f64 = 0.01;
pub(crate) const STEP_JOSTLE: f64 = 0.5;

/// In radii: how far a pile looks for near misses. The grid's cells allow for it.
pub(crate) const FURTHEST: f64 = 0.2;

/// In radii: the longest slide in a step of a pile. What is out of its sight seldom closes faster.
pub(crate) const PILE_STRIDE: f64 = FURTHEST;

/// As a share of such a step: the shortest in which a pile stops. Its bodies would otherwise
/// stop in turn, with a step for each.
pub(crate) const LAST_STRIDE: f64 = 0.1;

/// In radii: how far a rough step may sink a contact that is only just closed, and one with a wall,
/// which may also curve.
pub(crate) const ROUGH_SINK: f64 = 0.4 * DEEPEST;
pub(crate) const PILE_WALL_SINK: f64 = 0.6 * DEEPEST;

/// In radii: the error of a close step under a pull. Those of all a heap's layers add up to a lift.
pub(crate) const CLOSE_SINK: f64 = 5.0 * SKIN;

/// As a share of a pile's pushes: the first that is taken off, if they would add energy.
pub(crate) const LEAST_EASED_PUSH: f64 = 1e-4;

/// As a share of such a step: where a wall would cut it shorter, it is solved again at this length.
pub(crate) const RETAKEN: f64 = 0.25;

/// As a share of its overlap: how far such a step reopens a contact.
pub(crate) const REOPENING: f64 = 0.5;

/// As a share of the top speed: the fastest that it does so, and its greatest error. Neither may
/// keep a pile from coming to rest.
pub(crate) const ROUGHNESS: f64 = 0.01;

/// As a share of the top speed: an impulse that keeps a large collapse going.
pub(crate) const JOLT: f64 = 1e-3;

/// In radii: how far a firm step of a pile may sink a contact.
pub(crate) const PILE_SINK: f64 = CLOSED;

// The step controller.

/// In radii: how far a step may part from the parabola of its first forces. Its own error is
/// about a hundredth of that.
pub(crate) const STEP_ERROR: f64 = SKIN;

/// The same under a pull, which magnifies errors where friction alone would damp them.
pub(crate) const DRIVEN_STEP_ERROR: f64 = STEP_ERROR / 8.0;

/// In radii: the shortest slide in a step.
pub(crate) const SHORTEST_STRIDE: f64 = 1e-4;

/// As a share of the shortest step: one that only finishes a face.
pub(crate) const SLIVER: f64 = 1e-4;

/// In radii: the furthest that a body goes in one step.
pub(crate) const LONGEST_TRAVEL: f64 = 1e3;

/// In radii: how far a smooth step may change the gap of a contact that pushes.
pub(crate) const GAP_DRIFT: f64 = 1e-10;

/// In radii: how far a contact may sink in the middle of a smooth step, and of one along chords.
pub(crate) const PARABOLA_SAG: f64 = 0.2 * SKIN;
pub(crate) const CHORD_SAG: f64 = 0.1 * DEEPEST;

/// In radii: how far a firm step outside a pile may sink a contact.
pub(crate) const FIRM_SINK: f64 = 0.1 * SKIN;

/// How many times as far any firm step may sink one in its middle.
pub(crate) const FIRM_SAG: f64 = 20.0;

/// As a share of each allowance: what a contact is left with however deep it lies.
pub(crate) const LEAST_ROOM: f64 = 1e-3;

/// The cosine of the greatest turn in half a step. A guess beyond it says nothing of the chord.
pub(crate) const STRAIGHT_CHORD: f64 = 0.9;

/// In radians: how far a smooth step may take a body round the inside of a curve. Any further, and
/// it could be judged by another stretch of the wall.
pub(crate) const WIDEST_TURN: f64 = 0.5;

/// As shares of the top speed: the error that a solve aims for, and the most that it settles for.
pub(crate) const SMOOTH_SOLVE: [f64; 2] = [1e-14, 1e-9];
pub(crate) const FIRM_SOLVE: [f64; 2] = [1e-12, 1e-4];

/// As a share of the energy: a dip and rise within a piece that is only rounding.
pub(crate) const ENERGY_DIP: f64 = 1e-14;

/// In radii: a slide that friction would end within this distance is over.
pub(crate) const CREEP: f64 = 1e-12;

/// As a share of the top speed: what a dead impact leaves only by the error of its solve.
pub(crate) const DEAD_STOP: f64 = 1e-11;

/// As a share of its speed at the step's start: what a body that was pushed to a stop may be left with.
pub(crate) const ALL_BUT_STOPPED: f64 = 1e-2;

// The long steps of an island that is pulled or driven.

/// In radii: how far such a step may part from the parabola of its first forces.
pub(crate) const CURVE_STRAY: f64 = 3e-3;

/// As a share of the speed gained over a radius: how far extrapolation may move a velocity. What
/// is then left of the error is about a hundredth of that.
pub(crate) const CURVE_ERROR: f64 = 2.5e-5;

/// In radii: how far its parabolas may open or sink a contact. An impact or an edit leaves that
/// gap as it is, so it must still count as closed.
pub(crate) const CURVE_SAG: f64 = 0.4 * CLOSED;

/// In radii: how far one of its solves may miss the gap that it aims for.
pub(crate) const CURVE_DRIFT: f64 = 10.0 * GAP_DRIFT;

/// As a share of the slowest bounce: how fast it mends a gap that such a cut has left.
pub(crate) const MENDING: f64 = 0.2;

/// As a share of the time until something sudden is foreseen: the longest such step.
pub(crate) const KINK_APPROACH: f64 = 0.85;

/// In single smooth steps: the shortest that is worth its solves.
pub(crate) const LEAST_CURVE: f64 = 2.5;

/// As a share of its impulse in the last step: what a contact may take back, to stay closed.
pub(crate) const TAKEN_BACK: f64 = 0.5;
