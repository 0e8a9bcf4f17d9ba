// Slopes, height maps, belts, tables and forces: given, read back, changed and felt.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, masatsu } from "./support.js";

const { World } = masatsu;
const heights = { min: [0, 0], max: [4, 2], rows: [[0, 1], [0.5, 1.5]] };
const table = [[0, 0.125], [2, 0.25]];
const area = { center: [0, 0], radius: 9 };

// What is given, and the fields that show it if they differ.
const KEYS = [
  [{ friction: table }, { friction: 0.125, frictionTable: table }],
  [{ rollingFriction: table }, { rollingFriction: 0.125, rollingFrictionTable: table }],
  [{ staticFriction: 0.5 }],
  [{ slope: [0.25, -0.5] }],
  [{ heights }],
  [{ velocity: [1, 2] }],
  [{ drag: 3 }],
];

function zoned(keys) {
  const world = new World();
  world.addZone({ ...area, ...keys });
  return world;
}

test("the floor takes each key", () => {
  const plain = new World({ spinFriction: 1 }).floor;
  for (const [given, shown = given] of [...KEYS, [{ rollingFrictionWhileSliding: true }]]) {
    const changed = new World();
    changed.setFloor(given);
    for (const world of [new World(given), changed]) {
      world.setFloor({ spinFriction: 1 });
      assert.deepEqual(world.floor, { ...plain, ...shown });
    }
  }
  const world = new World({ staticFriction: 0.5 });
  world.setFloor({ friction: 1, staticFriction: "friction" });
  assert.deepEqual([world.floor.friction, world.floor.staticFriction], [1, undefined]);
});

test("a zone takes each key, and gives it back to the floor", () => {
  const [plain] = zoned({ spinFriction: 1 }).zones();
  for (const [given, shown = given] of KEYS) {
    const changed = zoned();
    changed.setZone(0, given);
    for (const world of [zoned(given), changed]) {
      world.setZone(0, { spinFriction: 1 });
      assert.deepEqual(world.zones(), [{ ...plain, ...shown }]);
      world.setZone(0, { [Object.keys(given)[0]]: "floor" });
      assert.deepEqual(world.zones(), [plain]);
    }
  }
});

test("a height map may hold typed arrays and vectors, or come from another floor", () => {
  const rows = heights.rows.map((row) => new Float32Array(row));
  const world = new World({ heights: { min: { x: 0, y: 0 }, max: new Int32Array([4, 2]), rows } });
  assert.deepEqual(new World(world.floor).floor.heights, heights);
  assert.deepEqual(world.surfaceAt([1, 1]).slope, [0.25, 0.25]);
  world.setFloor({ slope: [0, 0] });
  assert.equal(world.floor.heights, undefined);
});

test("a refusal changes nothing", () => {
  const world = zoned();
  world.addBody([0, 0], 1, { velocity: [1, 0] });
  const before = world.snapshot();
  for (const [bad, message, name = "MasatsuError"] of [
    [{ slope: [0.8, 0.6] }, /sine/],
    [{ slope: [0.1, 0], heights }, /either slope or heights/],
    [{ heights: { ...heights, rows: [[0, 0], [0]] } }, /heights.rows\[1\]: the grid is ragged/],
    [{ heights: { ...heights, rows: [[0, 9], [0, 9]] } }, /the slope reaches 1/],
    [{ heights: { rows: heights.rows } }, /heights.min must be two numbers/, "TypeError"],
    [{ heights: { ...heights, row: [] } }, /must be \{ min, max, rows \}/, "TypeError"],
    [{ heights: heights.rows }, /must be \{ min, max, rows \}/, "TypeError"],
    [{ friction: [[1, 0.1], [0, 0.2]] }, /friction\[1\]: the rows must be sorted/],
    [{ staticFriction: 0.1 }, /at least the friction/],
    [{ drag: NaN }, /drag must be from 0/],
  ]) {
    const keys = { ...bad, spinFriction: 0.5 };
    assert.throws(() => new World(keys), { name, message });
    assert.throws(() => world.setFloor(keys), { name, message });
    assert.throws(() => world.addZone({ ...area, ...keys }), { name, message });
    assert.throws(() => world.setZone(0, keys), { name, message });
  }
  assert.throws(() => world.setBody(0, { restitution: 0, force: [NaN, 0] }), /force must be/);
  assert.throws(() => world.setZone(0, { rollingFrictionWhileSliding: true }), /same as the floor's/);
  assert.equal(world.snapshot(), before);
});

test("a force and a belt are changed between steps", () => {
  const world = new World({ friction: 1, gravity: 1 });
  const sled = world.addBody([0, 0], 0.1, { mass: 2, force: [6, 0], name: "sled" });
  assert.deepEqual(world.body(sled).force, [6, 0]);
  assert.throws(() => world.predict(), { code: "never-stops", message: /`sled` never stops.*until/ });
  world.step(1);
  world.setBody(sled, { force: { x: 0, y: 0 } });
  world.run();
  assertNear(world.positions(), [3, 0]);
  world.setFloor({ velocity: [0, 1] });
  world.step(2);
  assertNear(world.positions(), [3, 1.5]);
});

test("samples give velocity, spin and energy", () => {
  const world = new World({ friction: 1, rollingFriction: 0, gravity: 1 });
  world.addBody([0, 0], 0.5, { kind: "ball", mass: 2, velocity: [7, 0] });
  const sample = (of) => world.sample([-1, 1, 9], { until: 3, of });
  // It slips until time 2, and then rolls at 5/7 of its speed.
  assertNear(sample(), [0, 0, 6.5, 0, 17, 0]);
  assertNear(sample("position"), sample());
  assertNear(sample("velocity"), [7, 0, 6, 0, 5, 0]);
  assertNear(sample("spin"), [0, 0, 0, 0, 5, 0, 0, 10, 0]);
  assertNear(sample("energy"), [49, 38.5, 35]);
  assert.throws(() => sample("speed"), /of must be one of `position`, `velocity`/);
  assert.throws(() => world.sample([0], { off: "spin" }), /no option `off`/);
});

test("a record can be given back as it is", () => {
  for (const [given] of [[{}], ...KEYS]) {
    const world = new World(given);
    for (const surface of [world.floor, world.surfaceAt([1, 1])]) {
      const [changed, rezoned] = [new World(), zoned({})];
      changed.setFloor(surface);
      rezoned.setZone(0, surface);
      assert.deepEqual([new World(surface).floor, changed.floor], [surface, surface]);
      assert.deepEqual(rezoned.zones(), zoned(surface).zones());
      assert.deepEqual(rezoned.surfaceAt([1, 1]), world.surfaceAt([1, 1]));
    }
    const [{ shape, ...fields }] = zoned(given).zones();
    assert.deepEqual(zoned(fields).zones(), [{ shape, ...fields }]);
  }
  assert.throws(() => new World({ friction: 1, frictionTable: table }), /0\.125 at no speed/);
  assert.throws(() => zoned({ rollingFrictionWhileSliding: true }), /same as the floor's/);
});
