// Walls that travel, turn and crush, and shots that wait for them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../../../tests/browser/browser.js";
import { assertNear, masatsu } from "./support.js";

const { World } = masatsu;

function works() {
  const world = new World({ friction: 1, gravity: 1 });
  world.addBody([0.625, 0], 0.125, { name: "struck", restitution: 1 });
  world.addBody([0.875, 4], 0.125, { name: "pinned" });
  world.addWall({ points: [[0, -1], [0, 1]], name: "piston", motion: { velocity: [1, 0], reverseEvery: 0.75 } });
  world.addWall({ points: [[0, 3], [0, 5]], name: "press", motion: { velocity: { x: 0.5, y: 0 } } });
  world.addWall({ points: [[1, 3], [1, 5]], name: "anvil" });
  world.addWall({ points: [[0, -4], [1, -4]], name: "blade", motion: { pivot: [0, -4], spin: 0.5 } });
  return world;
}

test("options make what a scene does, and a crush names its wall", () => {
  const fixture = path.join(root, "crates/masatsu-scene/tests/fixtures/scene-v1-moving-walls.toml");
  const worlds = [works(), World.fromScene(readFileSync(fixture)), World.fromScene(works().snapshot())];
  for (const world of worlds) {
    assert.deepEqual(world.walls().map((wall) => wall.motion), [
      { velocity: [1, 0], pivot: [0, 0], spin: 0, reverseEvery: 0.75 },
      { velocity: [0.5, 0], pivot: [0, 0], spin: 0 },
      undefined,
      { velocity: [0, 0], pivot: [0, -4], spin: 0.5 },
    ]);
    const crushes = world.step(3).filter((event) => event.kind === "crush");
    assert.deepEqual(crushes.map(({ body, wall }) => [body, wall]), [["pinned", "press"]]);
    assertNear(world.positions(), [2.625, 0, 0.875, 4]);
  }
  assert.equal(new Set(worlds.map((world) => world.stateHash())).size, 1);
});

test("a pose is read now or at any time", () => {
  const world = works();
  world.step(1);
  assertNear(world.wallPose("piston").shift, [0.5, 0]);
  const { angle, shape } = world.wallPose("blade", Math.PI);
  assertNear([angle, ...shape.points.flat()], [Math.PI / 2, 0, -4, 0, -3]);
});

test("a motion is changed, kept and stopped", () => {
  const world = works();
  world.step(1);
  world.setWall("press", { motion: { velocity: [0, 2] } });
  world.setWall("press", { restitution: 0.5 });
  world.step(1);
  const before = world.stateHash();
  world.setWall("press", { motion: world.walls()[1].motion });
  assert.equal(world.stateHash(), before);
  world.setWall("press", { motion: "off" });
  world.step(1);
  assert.equal(world.walls()[1].motion, undefined);
  assertNear(world.wallPose("press").shape.points.flat(), [0.5, 5, 0.5, 7]);
});

test("a refused call names the cause and changes nothing", () => {
  const world = works();
  const before = world.stateHash();
  const motion = (motion) => () => world.setWall("press", { restitution: 0.5, motion });
  for (const [call, name, message] of [
    [motion([1, 0]), "TypeError", /motion must be { velocity, pivot, spin, reverseEvery }/],
    [motion({ reverse_every: 1 }), "TypeError", /motion must be {/],
    [motion({ pivot: 1 }), "TypeError", /motion.pivot must be two numbers/],
    [motion({ spin: Infinity }), "MasatsuError", /spin must be/],
    [motion({ reverseEvery: 0 }), "MasatsuError", /reverse_?[eE]very must be/],
    [motion("stop"), "MasatsuError", /`off`/],
    [() => world.wallPose("blade", NaN), "MasatsuError", /time must be/],
    [() => world.aim("struck", { to: [2, 0], maxWait: -1 }), "MasatsuError", /max_?[wW]ait must be/],
  ]) {
    assert.throws(call, { name, message });
  }
  assert.equal(world.stateHash(), before);
});

test("the windmill is holed in one, after the wait", () => {
  const world = World.builtIn("windmill");
  world.halt();
  const [shot] = world.aim("ball", { sink: "ball", hole: "cup", maxWait: 2 }).shots;
  assert.ok(shot.wait >= 0 && shot.wait <= 2 && shot.waitTolerance > 0);
  world.step(shot.wait);
  world.launch("ball", shot.velocity);
  world.run();
  assert.equal(world.body("ball").hole, "cup");
});
