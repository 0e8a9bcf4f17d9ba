import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, hashesOf, masatsu, pinned } from "./support.js";

const { BUILT_INS, MasatsuError, World } = masatsu;

/** Deceleration 1, and two elastic discs whose rims are 1 apart. */
function pair() {
  const world = new World({ friction: 1, gravity: 1 });
  world.addBody([0, 0], 0.5, { name: "a", restitution: 1 });
  world.addBody([2, 0], 0.5, { name: "b", restitution: 1, color: "#ff0000" });
  return world;
}

test("the pinned hashes hold", () => {
  assert.ok(pinned.length > 0);
  assert.deepEqual(hashesOf(masatsu, pinned), pinned.map((pin) => pin.hash));
});

test("a scene runs to the closed form, from text or bytes", () => {
  const text = "gravity = 1\nfloor.friction = 1\nbodies = [{position=[0,0], radius=1, velocity=[2,0]}]";
  const bytes = new TextEncoder().encode(`\uFEFF${text.replaceAll("\n", "\r\n")}`);
  for (const source of [text, bytes, bytes.buffer]) {
    const world = World.fromScene(source);
    assert.deepEqual(world.run(), { ending: "rest", time: 2, impacts: 0 });
    assert.deepEqual(world.positions(), new Float64Array([2, 0]));
  }
});

test("built-in scenes load, and draw afresh unless seeded", () => {
  for (const name of BUILT_INS) assert.ok(World.builtIn(name).kineticEnergy > 0);
  const ball = World.builtIn("ball");
  assert.notEqual(World.builtIn("ball").stateHash(), ball.stateHash());
  assert.equal(World.builtIn("ball", { seed: ball.seed }).stateHash(), ball.stateHash());
});

test("events come in order, with only the fields of their kind", () => {
  const world = pair();
  world.addZone({ center: [3, 0], radius: 0.5, name: "house" });
  world.addHole([2.8, 0], 0.1, { name: "cup" });
  world.launch("a", [2, 0]);
  const [impact] = world.stepToNextEvent(10);
  assertNear([world.time, impact.impulse], [2 - Math.SQRT2, Math.SQRT2]);
  assert.deepEqual([impact.body, impact.other].sort(), ["a", "b"]);
  assert.ok(!("wall" in impact));
  const [enter, sink] = world.step(10).filter((event) => event.body === "b");
  assert.deepEqual([enter.kind, enter.zone, sink.kind, sink.hole], ["enter", "house", "sink", "cup"]);
  assert.equal(world.body("b").state, "sunk");
});

test("a prediction is the run, and leaves the world alone", () => {
  const world = World.builtIn("pool", { seed: 1 });
  const before = world.stateHash();
  const prediction = world.predict();
  assert.equal(world.predict({ impacts: 1 }).ending, "impacts");
  assert.equal(world.stateHash(), before);
  assert.equal(world.run().impacts, prediction.events.filter((e) => e.kind === "impact").length);
  assert.deepEqual(prediction.positions, world.positions());
  assertNear(prediction.paths.get("cue").at(-1).finish, world.body("cue").position);
});

test("samples and a report tell of the run to come", () => {
  const world = pair();
  world.launch("a", [0, 2]);
  const before = world.stateHash();
  assert.deepEqual([...world.sample([-1, 1, 9])], [0, 0, 2, 0, 0, 1.5, 2, 0, 0, 2, 2, 0]);
  assert.deepEqual([...world.sample([9], { until: 1 })], [0, 1.5, 2, 0]);
  const report = JSON.parse(world.report({ events: true }));
  assert.deepEqual(report.events, [{ time: 2, kind: "stop", body: "a", position: [0, 2] }]);
  const early = JSON.parse(world.report({ paths: true }, { until: 1 }));
  assert.deepEqual([early.at_rest, early.events, early.bodies[0].path[0].end], [false, undefined, 1]);
  assert.equal(world.stateHash(), before);
});

test("clones, snapshots and slices of time all give the same bits", () => {
  const world = World.builtIn("pool", { seed: 1 });
  world.stepTo(0.5);
  const others = [world.clone(), World.fromScene(world.snapshot())];
  for (let frame = 31; frame <= 180; frame++) world.stepTo(frame / 60);
  for (const other of others) {
    other.stepTo(3);
    assert.equal(other.stateHash(), world.stateHash());
    assert.deepEqual(other.bodies(), world.bodies());
  }
});

test("edits show in what is read", () => {
  const world = pair();
  const wall = world.addWall({ points: [[5, -1], { x: 5, y: 1 }], restitution: 0.5 });
  const zone = world.addZone({ points: [-1, -1, 1, -1, 0, 1], friction: 0.1 });
  const hole = world.addHole([0, 9], 1, { maxSpeed: 2 });
  world.setWall(wall, { restitution: 0.25 });
  world.setZone(zone, { friction: 0.5 });
  world.setFloor({ rollingFriction: 0.03 });
  world.setBody("b", { tag: 2n ** 63n, frictionScale: 2, collidesWith: [31, 0] });
  world.place(1, [3, 0]);
  assert.equal(world.walls()[0].restitution, 0.25);
  assert.deepEqual([world.surfaceAt([0, 0]).friction, world.floor.rollingFriction], [0.5, 0.03]);
  const { tag, frictionScale, collidesWith, color } = world.body("b");
  assert.deepEqual([tag, frictionScale, collidesWith, color], [2n ** 63n, 2, [0, 31], "#ff0000"]);
  assert.deepEqual([world.bodyAt([3, 0]), world.holeAt([0, 9]), world.bodyAt([9, 9])], ["b", hole, undefined]);
  assert.deepEqual([world.zonesAt([0, 0]), world.bodiesIn(zone)], [[zone], ["a"]]);
  assert.deepEqual(world.walls()[0].layers, [...Array(32).keys()]);
  const hit = world.cast([0, 0], [1, 0], 0.5, { ignore: "a" });
  assertNear(hit.distance, 2);
  assert.equal(hit.other, "b");
  assert.equal(world.cast([0, 0], [1, 0], 0.5, { ignore: "a", layers: [1] }).wall, wall);
  world.setZone(zone, { friction: "floor", spinFriction: 2 });
  assert.deepEqual(world.surfaceAt([0, 0]), { ...new World().floor, friction: 1, rollingFriction: 0.03, spinFriction: 2 });
  world.applyImpulse("a", [0, 3]);
  assert.deepEqual([...world.velocities()], [0, 3, 0, 0]);
  world.halt();
  assert.ok(world.atRest);
  world.removeWall(wall);
  world.removeZone(zone);
  world.removeHole(hole);
  world.removeBody("a");
  assert.deepEqual([world.walls(), world.zones(), world.holes(), world.names()], [[], [], [], ["b"]]);
  assert.equal(world.addBodies(new Float32Array([0, 0, 0, 2]), 0.5).length, 2);
});

test("a strike above centre gives follow", () => {
  const world = new World();
  const ball = world.addBody([0, 0], 0.03, { kind: "ball" });
  world.trackOrientation();
  world.strike(ball, [1, 0], 2, { height: 0.3 });
  assert.ok(world.spins()[1] > 0);
  assert.equal(world.body(ball).orientation.length, 4);
  assert.throws(() => world.strike(ball, [1, 0], 2, { side: 0.9 }), MasatsuError);
});

test("a strike becomes a launch for a batch", () => {
  const world = new World();
  const [ball] = world.addBodies([[0, 0]], 0.03, { kind: "ball", spins: [[1, 2, 3]] });
  assertNear(world.spins(), [1, 2, 3]);
  assert.deepEqual(world.strikeLaunch(ball, [3, 0], 2, { speedOf: "ball" }).velocity, [2, 0]);
  const options = { side: 0.3, elevation: 20, restitution: 0.5 };
  const { velocity, spin } = world.strikeLaunch(ball, [1, 0], 2, options);
  const outcomes = world.playAll(ball, [velocity], { spins: [spin] });
  world.strike(ball, [1, 0], 2, options);
  world.run();
  assert.deepEqual(outcomes.positions, world.positions());
});

test("aimed shots do what was asked", () => {
  const world = pair();
  world.launch("a", world.aim("a", { to: [0, 2] }).shots[0].velocity);
  world.run();
  assertNear(world.body("a").position, [0, 2], 1e-6);
  const golf = World.builtIn("minigolf");
  golf.launch("ball", golf.aim("ball", { sink: "ball", hole: "cup" }).shots[0].velocity);
  golf.run();
  assert.equal(golf.body("ball").hole, "cup");
});

test("a batch equals its shots one by one, and marks the one that fails", () => {
  const world = pair();
  const outcomes = world.playAll("a", [[2, 0], [NaN, 0], [0, 2]]);
  assert.deepEqual([[...outcomes.failed], [...outcomes.firstBody]], [[0, 1, 0], [1, -1, -1]]);
  assert.equal(outcomes.errors[0].status, "refused");
  assert.match(outcomes.errors[0].message, /velocity/);
  world.launch("a", [2, 0]);
  world.run();
  assert.deepEqual(outcomes.positions.slice(0, 4), world.positions());
});

test("a refused call throws the engine's message and changes nothing", () => {
  const world = pair();
  const before = world.snapshot();
  const refusals = [
    [() => world.launch("a", [NaN, 0]), "input", /velocity/],
    [() => world.launch("a", [1, 2, 3]), "input", /two numbers/],
    [() => world.launch("c", [1, 0]), "unknown-name", /`c`/],
    [() => world.launch(0.5, [1, 0]), "unknown-name", /row 0.5/],
    [() => world.place("a", [2, 0]), "input", /overlap body `b`/],
    [() => world.addBody([9, 9], 1, { name: "a" }), "input", /already named/],
    [() => world.addBodies([[9, 9], [9, 9]], 1), "input", /row 1/],
    [() => world.setBody("a", { layers: 3 }), "input", /layers must be a list/],
    [() => world.setBody("a", { layers: [0.5] }), "input", /0 to 31, not 0.5/],
    [() => world.aim("a", { sink: "b", margin: 1 }), "input", /margin: it is for stopping/],
    [() => world.step(-1), "input", /-1/],
    [() => world.stepToNextEvent(-1), "input", /^latest must be/],
    [() => world.run({ until: -1 }), "input", /^until must be/],
    [() => world.predict({ until: -1 }), "input", /^until must be/],
    [() => world.playAll("a", [], { until: -1 }), "input", /^until must be/],
    [() => World.fromScene("gravty = 1"), "scene", /gravity/],
  ];
  for (const [act, code, message] of refusals) {
    assert.throws(act, { name: "MasatsuError", code, message });
  }
  const loop = [];
  loop.push(loop, loop);
  const sentAway = new Float64Array(2);
  structuredClone(sentAway, { transfer: [sentAway.buffer] });
  const misuses = [
    [() => world.launch("a", sentAway), /detached/],
    [() => world.addBody([9, 9], 1, { mas: 2 }), /`mas`.*mass/],
    [() => world.run(5), /must be an object/],
    [() => world.step("1"), /dt must be a number/],
    [() => world.launch("a"), /velocity must be two numbers/],
    [() => world.launch("a", [1, undefined]), /velocity must be two numbers/],
    [() => world.addWall({ points: loop }), /points/],
    [() => world.launch("a", { y: 0, get x() { throw new TypeError("mine"); } }), /mine/],
  ];
  for (const [act, message] of misuses) assert.throws(act, { name: "TypeError", message });
  assert.equal(world.snapshot(), before);
});

test("a run without an end throws, and the world goes on working", () => {
  const world = new World({ friction: 0 });
  world.addBody([0, 0], 1, { velocity: [1, 0] });
  assert.throws(() => world.run(), { code: "never-stops" });
  world.until = 3;
  assert.deepEqual(world.run(), { ending: "time", time: 3, impacts: 0 });
  const pool = World.builtIn("pool");
  pool.eventBudget = 5;
  assert.throws(() => pool.run(), { code: "budget-spent", events: [] });
  pool.free();
  pool.free();
  assert.throws(() => pool.run(), /freed/);
});

test("a step that fails on its way keeps its events", () => {
  const world = World.builtIn("pool", { seed: 1 });
  const events = world.clone().step(9);
  world.eventBudget = 20;
  let kept;
  assert.throws(() => world.step(9), (error) => (kept = error.events).length > 0);
  assert.throws(() => world.step(-1), { events: [] });
  world.eventBudget = undefined;
  assert.deepEqual([...kept, ...world.stepTo(9)], events);
});

test("every options argument refuses what is not an object", () => {
  const world = pair();
  const leading = {
    run: [], predict: [], report: [], addWall: [], addZone: [], setFloor: [],
    sample: [[0]], aim: ["a"], setBody: ["a"], setZone: [0], setWall: [0],
    playAll: ["a", []], addBody: [[9, 9], 1], addBodies: [[], 1], addHole: [[9, 9], 1],
    launch: ["a", [1, 0]], strike: ["a", [1, 0], 1], strikeLaunch: ["a", [1, 0], 1],
    cast: [[9, 9], [1, 0], 1],
  };
  const acts = [
    (options) => new World(options),
    (options) => World.builtIn("ball", options),
    (options) => World.fromScene("", options),
    (limit) => world.report({}, limit),
    ...Object.entries(leading).map(([name, first]) => (options) => world[name](...first, options)),
  ];
  for (const act of acts) {
    for (const options of [null, 5, "seed", [], new Map()]) {
      assert.throws(() => act(options), { name: "TypeError", message: /^the options must be an object/ });
    }
  }
});

test("a spin may be an object, and other vectors ignore a z", () => {
  const spun = (spin, velocity) => {
    const world = new World();
    world.addBody([0, 0], 0.5, { kind: "ball", name: "a", spin });
    world.addBodies([[0, 5]], 0.5, { kind: "ball", spins: [spin] });
    const added = world.spins();
    const played = world.playAll("a", [velocity], { spins: [spin] }).positions;
    world.halt();
    world.launch("a", velocity, { spin });
    return [added, played, world.stateHash()];
  };
  assert.deepEqual(spun({ x: 1, y: 2, z: 3 }, { x: 1, y: 0, z: 9 }), spun([1, 2, 3], [1, 0]));
  assert.throws(() => spun({ x: 1, y: 2 }, [1, 0]), { name: "TypeError", message: /spin must have a z/ });
});

test("removed things keep their names while the world mentions them", () => {
  const world = new World();
  world.addBody([0, 0], 0.05, { velocity: [2, 0], frictionScale: 0.5, name: "a" });
  world.addBody([0.1, 0], 0.05, { velocity: [2, 0], name: "b" });
  world.addHole([0, 5], 0.1, { name: "cup" });
  world.addBody([0, 5], 0.05, { name: "p" });
  world.step(0.1);
  world.removeBody("b");
  world.removeHole("cup");
  const saved = World.fromScene(world.snapshot());
  world.addBody([9, 9], 0.05);
  world.addHole([9, -9], 0.1);
  for (const each of [saved, World.fromScene(world.snapshot()), world]) {
    assert.deepEqual([each.body("p").hole, each.step(0)[0].other], ["cup", "b"]);
  }
});

test("names in any script come back whole, beside tags of any size", () => {
  const names = ["\uFEFFfirst", "摩擦", "🏒 stick", "with_a space"];
  const tags = [0, 2n ** 63n, 7, 2 ** 53 - 1];
  const world = new World();
  names.forEach((name, row) => world.addBody([row, 0], 0.1, { name, tag: tags[row] }));
  assert.deepEqual(world.names(), names);
  assert.deepEqual(
    world.bodies().map(({ name, tag, position }) => [name, tag, position]),
    names.map((name, row) => [name, tags[row], [row, 0]]),
  );
});

test("events have whole names in any script, and only the fields that apply", () => {
  const world = new World({ friction: 0 });
  world.addBody([0, 0], 0.5, { name: "🏒 stick", velocity: [1, 0], mass: 1, restitution: 1 });
  world.addBody([2, 0], 0.5, { name: "摩擦", mass: 1, restitution: 1 });
  world.addZone({ center: [4, 0], radius: 1, name: "glacé" });
  const [impact, enter] = world.step(2.5).filter(({ kind }) => kind !== "stop");
  assert.deepEqual(Object.keys(impact), ["time", "kind", "body", "position", "other", "impulse", "point", "normal"]);
  assert.deepEqual([impact.body, impact.other].sort(), ["摩擦", "🏒 stick"].sort());
  assert.deepEqual([impact.time, impact.impulse, ...impact.point], [1, 1, 1.5, 0]);
  assert.deepEqual(Object.keys(enter), ["time", "kind", "body", "position", "zone"]);
  assert.deepEqual([enter.kind, enter.body, enter.zone], ["enter", "摩擦", "glacé"]);
});
