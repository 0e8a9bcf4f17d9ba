// Makes every call of release 0.1 with every option, and looks for every field of the answers.
import { BUILT_INS, Friction, MasatsuError, World, compare } from "masatsu";

/** Some record must have a value for each key. */
function have(records = [{}], keys = "") {
  const lost = keys.split(" ").filter((key) => records.every((it) => Reflect.get(it, key) === undefined));
  if (lost.length > 0) throw new Error(`no ${lost} in ${JSON.stringify(records)}`);
}

function include(values = [""], words = "") {
  have([Object.fromEntries(values.map((value) => [value, true]))], words);
}

const surface = { friction: 1, rollingFriction: 0.1, spinFriction: 0.1 };
const layers = { layers: [0], collidesWith: [0] };
const traits = { ...layers, restitution: 0.5, frictionScale: 1, tag: 7 };
const color = "#ff0000";
const limit = { until: 100, impacts: 1000 };

// Each kind of event happens in a lane of its own, and by a wide margin.
const world = new World({ ...surface, gravity: 1 });
world.trackOrientation(true);
world.addBody([0, 0], 0.1, { ...traits, name: "puck", color, kind: "disc", mass: 2, velocity: [3, 0] });
world.addBody([1, 0], 0.1, { name: "target" });
world.addWall({ ...layers, name: "end", color, points: [[2, -0.5], [2, 0.5]], closed: false, restitution: 0.1, grip: 0.1, tag: 7 });
world.addBody([0, 2], 0.1, { name: "putt", velocity: [3, 0] });
world.addZone({ ...surface, name: "sand", color, center: [0.4, 2], radius: 0.2, friction: 2 });
world.addHole([1, 2], 0.1, { name: "cup", color, maxSpeed: 10 });
world.addBody([0, 4], 0.1, { name: "ball", kind: "ball", grip: 0.1, velocity: [1, 0], spin: [0, 0, 1] });
world.addBodies([[0, 6]], 0.1, { ...traits, color, kind: "ball", mass: 2, grip: 0.1, velocities: [[0, 0]], spins: [[0, 0, 50]] });
world.addBody([0, 8], 0.1, { velocity: [2, 0], frictionScale: 0.5 });
world.addBody([0.2, 8], 0.1, { velocity: [2, 0] });
world.addWall({ name: "arc", center: [0, 12], radius: 1, degrees: [0, 90] });
world.addZone({ name: "box", points: [[0, 20], [1, 20], [1, 21]] });

have(world.walls(), "name shape restitution grip tag layers collidesWith color");
have(world.walls().map((wall) => wall.shape), "points closed center radius degrees");
have(world.zones(), "name shape friction rollingFriction spinFriction color");
have(world.holes(), "name center radius maxSpeed color");
have([world.floor], "friction rollingFriction spinFriction");
have([world.surfaceAt([0, 0])], "friction rollingFriction spinFriction");
const casts = ["puck", "target"].map((ignore, x) => world.cast([x, 0], [1, 0], 0.1, { ...layers, maxDistance: 9, ignore }) ?? {});
have(casts, "other wall distance position normal");
include([world.bodyAt([0, 0]) ?? "", world.holeAt([1, 2]) ?? "", ...world.zonesAt([0.4, 2])], "puck cup sand");

const future = world.predict(limit);
have([future], "ending time impacts events paths positions");
have(future.events, "time kind body position other wall zone hole impulse point normal");
include(future.events.map((event) => event.kind), "impact contact-begin contact-end enter leave sink roll stop");
have(future.paths.get("puck") ?? [], "start end position velocity acceleration control finish");
include([future, world.predict({ until: 0.1 }), world.predict({ impacts: 1 })].map((run) => run.ending), "rest time impacts");
const report = JSON.parse(world.report({ paths: true, events: true }, limit));
have([report], "version time at_rest impacts bodies events");
have(report.bodies, "name state position velocity spin hole path");
have([world.sample([0, 1], limit)], "0");

const bodies = world.bodies();
world.step(0.1);
world.stepToNextEvent(0.2);
world.stepTo(2);
bodies.push(...world.bodies(), world.body("puck"));
have(bodies, "name kind state position velocity acceleration spin orientation radius mass restitution");
have(bodies, "frictionScale grip tag layers collidesWith hole inContact color");
include(bodies.map((body) => body.state), "resting sliding rolling spinning sunk");
have([world.run(limit)], "ending time impacts");

const strike = { side: 0.1, height: 0.1, elevation: 5, massRatio: 0.3, restitution: 0.7 };
have([world.strikeLaunch("ball", [1, 0], 1, { ...strike, speedOf: "cue" })], "velocity spin");
world.strike("ball", [1, 0], 1, { ...strike, speedOf: "ball" });
world.launch("ball", { x: 1, y: 0 }, { spin: { x: 0, y: 0, z: 1 } });
world.applyImpulse("ball", [1, 0]);
world.halt();
world.place("puck", [0.9, 20.1]);
include(world.bodiesIn("box"), "puck");
world.setFloor(surface);
world.setZone("sand", { friction: "floor", rollingFriction: 0.2, spinFriction: 0.2 });
world.setBody("puck", traits);
world.setWall("end", { restitution: 1 });
world.removeBody("target");
world.removeWall("arc");
world.removeZone("box");
world.removeHole("cup");
world.until = 1000;
have([world], "time atRest impacts kineticEnergy gravity until eventBudget");
for (const array of [world.positions(), world.velocities(), world.spins(), world.names()]) have([array], "0");
have([{ hash: World.fromScene(world.snapshot(), { seed: 1 }).stateHash() }], "hash");
world.clone().free();

const green = new World({ friction: 1, gravity: 1 });
green.addBody([0, 0], 0.1, { name: "cue", kind: "ball" });
green.addBody([1, 0], 0.1, { name: "ball" });
green.addHole([2, 0], 0.2, { name: "cup" });
const search = { banks: 0, maxSpeed: 9, effort: 5000, shots: 1 };
const { shots } = green.aim("ball", { ...search, sink: "ball", hole: "cup", keepStriker: false });
have(shots, "velocity miss banks hole angleTolerance speedTolerance");
have([green.aim("ball", { ...search, to: [0, 900], tolerance: 0.01, margin: 0.1 })], "shots nearestMiss simulations");
const outcomes = green.playAll("cue", [[3, 0], [NaN, 0]], { ...limit, spins: [[0, 0, 1], [0, 0, 1]] });
have([outcomes], "names positions sunkIn time impacts firstBody firstWall atRest failed errors");
have(outcomes.errors, "shot status message");

include([...BUILT_INS], "ball carrom cradle crowd minigolf pool shuffleboard");
have([World.builtIn("ball", { seed: 1 })], "seed");
have([new MasatsuError("input", "refused")], "name code message events");

const felt = new Friction(2);
have([felt], "deceleration");
have([felt.advance([0, 0], [3, 4], 1)], "position velocity");
have([felt.advanceFrame([0, 0], [3, 4])], "position velocity");
for (const point of [felt.slow([3, 4], 1), felt.stoppingPlace([0, 0], [3, 4]), felt.launchTo([0, 0], [3, 4])]) {
  have([point ?? []], "0 1");
}
have([{ time: felt.stoppingTime([3, 4]) }], "time");
felt.advanceAll(new Float64Array(2), new Float64Array(2), 1);
have(compare([5, 3], 0.1), "law stoppingTime stoppingPlace stray positions");
include(compare([5, 3], 0.1).map((slide) => slide.law), "exact per-frame per-axis damping");

console.log("Nothing is missing.");
