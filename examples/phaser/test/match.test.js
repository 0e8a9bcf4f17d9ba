// The rules and the bot, in Node.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

const source = fileURLToPath(new URL("../src/match.ts", import.meta.url));
const { Match, GOALS_TO_WIN, SHOT_CLOCK } = (await runnerImport(source)).module;
const FRAME = 1 / 60;

/** Plays until `isDone`, and says whether that came in time. */
function playUntil(match, seconds, isDone) {
  for (const end = match.world.time + seconds; match.world.time < end; match.advance(FRAME)) {
    if (isDone()) return true;
  }
  return false;
}

/** A match in which the player stands aside, and the bot is ready. */
function withPuckAt(position) {
  const match = new Match();
  match.pointer = [-0.85, 0.4];
  match.advance(2);
  match.world.place("puck", position, { separate: true });
  return match;
}

test("the bot clears a dead puck from its rails, its corners and the open ice", () => {
  const corner = [0, 0.4, 0.8, 1.2].map((turn) => [0.85 + 0.118 * Math.cos(turn), 0.35 + 0.118 * Math.sin(turn)]);
  const rails = [[0.04, 0.468], [0.4, 0.468], [0.85, 0.468], [0.968, 0.25], [0.968, 0.17]];
  const open = [[0.02, 0.1], [0.45, 0], [0.6, 0.3], [0.89, 0.03], [0.9, 0.3]];
  for (const [x, y] of [...corner, ...rails, ...open].flatMap(([x, y]) => [[x, y], [x, -y]])) {
    const match = withPuckAt([x, y]);
    const isCleared = playUntil(match, SHOT_CLOCK, () => match.world.body("puck").position[0] < 0);
    assert.ok(isCleared && match.score.red === 0, `from ${x}, ${y}: ${JSON.stringify(match.phase)}`);
  }
});

test("the bot saves straight shots", () => {
  for (const from of [-0.3, 0, 0.3]) {
    for (const to of [-0.06, 0, 0.06]) {
      const match = withPuckAt([-0.4, from]);
      match.advance(0.5);
      match.world.launch("puck", [4, (4 * (to - from)) / 1.4]);
      match.advance(0.6);
      assert.equal(match.score.red, 0, `from ${from} to ${to}`);
    }
  }
});

test("the side that lets a goal in serves, even with a paddle on the spot", () => {
  const match = withPuckAt([-0.9, 0]);
  match.world.launch("puck", [-1, 0]);
  match.pointer = [-0.45, 0];
  match.advance(2);
  assert.deepEqual([match.score, match.phase.kind, match.phase.side], [{ red: 0, blue: 1 }, "serve", "red"]);
});

test("a puck that is kept too long goes to the other side", () => {
  const match = withPuckAt([-0.3, 0]);
  match.world.launch("puck", [0, 0.05]);
  match.advance(SHOT_CLOCK - 0.1);
  assert.equal(match.phase.kind, "play");
  match.advance(1.5);
  assert.deepEqual([match.phase.kind, match.phase.side], ["serve", "blue"]);
});

test("the bot wins against a player who only serves, and the game ends there", () => {
  const match = new Match();
  const isOver = () => {
    const [x, y] = match.world.body("puck").position;
    match.pointer = match.phase.kind === "serve" && x < 0 ? [x, y] : [-0.85, 0.4];
    return match.phase.kind === "won";
  };
  assert.ok(playUntil(match, 300, isOver));
  match.advance(5);
  assert.deepEqual([match.score.blue, match.phase.kind, match.phase.side], [GOALS_TO_WIN, "won", "blue"]);
});

test("the frame rate changes no bit", () => {
  const [slow, fast] = [16, 128].map((rate) => {
    const match = new Match();
    match.pointer = [-0.3, 0.02];
    for (let frame = 0; frame < 8 * rate; frame++) match.advance(1 / rate);
    assert.ok(match.world.impacts > 5);
    return match.world.stateHash();
  });
  assert.equal(slow, fast);
});
