// Edits for a game loop.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, masatsu } from "./support.js";

/**
 * Unit discs 3 apart along x, which slow at 1.
 * @param {number} count
 */
function row(count) {
  const world = new masatsu.World({ friction: 1, gravity: 1 });
  world.addBodies(Array.from({ length: count }, (_, k) => [3 * k, 0]), 1);
  return world;
}

test("an overlap is refused or separated", () => {
  const edits = [
    [(world, how) => world.addBody([4, 0], 1, how), [0, 2.5, 4.5]],
    [(world, how) => world.addBodies([8, 0, 9, 0], 1, how), [0, 3, 7.5, 9.5]],
    [(world, how) => world.place(1, [1, 0], how), [-0.5, 1.5]],
    [(world, how) => world.setBody(1, { radius: 3, mass: 2, ...how }), [-0.5, 3.5]],
  ];
  for (const [edit, xs] of edits) {
    const world = row(2);
    const before = world.stateHash();
    assert.throws(() => edit(world), { code: "input", message: /would overlap.*`separate`/ });
    assert.equal(world.stateHash(), before);
    edit(world, { separate: true });
    assertNear(world.positions(), xs.flatMap((x) => [x, 0]), 1e-6);
  }
});

test("the nearest free spot", () => {
  const world = row(1);
  assert.deepEqual(world.freeSpot([0, 0.5], 1), [0, 2]);
  assert.deepEqual(world.freeSpot({ x: 0, y: 0.5 }, 1, { ignore: 0 }), [0, 0.5]);
  world.addWall({ center: [0, 0], radius: 2 });
  assert.throws(() => world.freeSpot([0, 0.5], 1), { code: "input", message: /no room/ });
});

test("a door opens and shuts", () => {
  const world = row(1);
  const door = world.addWall({ points: [2, -5, 2, 5], enabled: false });
  world.launch(0, [2, 0]);
  assert.equal(world.predict().impacts, 0);
  world.setWall(door, { enabled: true });
  assert.equal(world.walls()[0].enabled, true);
  assert.equal(world.run().impacts, 1);
});

test("zones and holes have tags", () => {
  const world = row(0);
  world.addZone({ center: [0, 0], radius: 1, tag: 2n ** 64n - 1n });
  world.addHole([5, 0], 1, { tag: 7 });
  world.setZone(0, { friction: 0.5 });
  assert.deepEqual([world.zones()[0].tag, world.holes()[0].tag], [2n ** 64n - 1n, 7]);
});

test("many bodies are set in one call, all or none", () => {
  const world = row(3);
  world.setBodies({ velocities: new Float32Array([0, 1, 2, 3, 4, 5]) });
  world.setBodies({ bodies: ["2", 0], velocities: [{ x: 0, y: 7 }, [0, 8]] });
  world.setBodies({ bodies: new Uint32Array([1]), forces: [0, 9] });
  assertNear(world.velocities(), [0, 8, 2, 3, 0, 7]);
  assert.deepEqual(world.body(1).force, [0, 9]);

  const before = world.stateHash();
  assert.throws(() => world.setBodies({ forces: [1, 1, 1, 1, 1, NaN] }), { message: /^row 2: force/ });
  assert.throws(() => world.setBodies({ bodies: [0, 3], forces: [1, 1, 1, 1] }), { code: "unknown-name" });
  assert.equal(world.stateHash(), before);
});

test("the table hash ignores the clock", () => {
  const [played, placed] = [row(1), row(1)];
  played.launch(0, [2, 0]);
  played.step(9);
  assert.notEqual(played.tableHash(), placed.tableHash());
  placed.place(0, [2, 0]);
  assert.deepEqual([played.tableHash(), placed.tableHash()], ["c2fdfa25cec3f7fd", "c2fdfa25cec3f7fd"]);
});
