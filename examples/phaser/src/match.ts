// The rules. Nothing here knows of Phaser, so a match can also be played in Node.
import { type Point, World, type WorldEvent } from "masatsu";
import { Bot } from "./bot";
import { type Side, TICK, steer, withinReach } from "./paddle";

export const GOALS_TO_WIN = 7;
/** A side that keeps the puck in its half for this many seconds loses it. */
export const SHOT_CLOCK = 7;
const PAUSE = 1;
const PLAYER_SPEED = 4;

/** `side` is the one that serves, has the puck, has scored, has been too slow or has won. */
export interface Phase {
  kind: "serve" | "play" | "goal" | "foul" | "won";
  side: Side;
  since: number;
}

export class Match {
  readonly world = World.builtIn("air-hockey");
  readonly score = { red: 0, blue: 0 };
  phase: Phase = { kind: "serve", side: "red", since: 0 };
  /** Where the player wants the red paddle. */
  pointer: Point = this.world.body("red").position;
  #bot = new Bot();
  #ticks = 0;

  constructor() {
    this.#serve("red");
  }

  /**
   * Plays on for `dt` seconds. Decisions fall on fixed ticks, so the game is the same at any frame
   * rate. The world then goes on to the frame's own time, so there is nothing to interpolate.
   */
  advance(dt: number): WorldEvent[] {
    const [end, events] = [this.world.time + dt, [] as WorldEvent[]];
    for (; this.#ticks * TICK <= end; this.#ticks++) {
      events.push(...this.#stepTo(this.#ticks * TICK));
      this.#referee();
      steer(this.world, "red", { to: withinReach("red", this.pointer), speed: PLAYER_SPEED });
      steer(this.world, "blue", this.#bot.move(this.world));
    }
    return [...events, ...this.#stepTo(end)];
  }

  #stepTo(time: number): WorldEvent[] {
    const events = this.world.stepTo(time);
    for (const event of events) {
      if (event.kind === "sink") this.#goal(event.hole === "blue-goal" ? "red" : "blue", event.time);
      const pair = "other" in event ? [event.body, event.other] : [];
      if (pair.includes("puck") && pair.includes("blue")) this.#bot.rest(event.time + 0.3);
    }
    return events;
  }

  #goal(side: Side, since: number): void {
    this.score[side] += 1;
    this.phase = { kind: this.score[side] === GOALS_TO_WIN ? "won" : "goal", side, since };
    this.#bot.rest(Infinity);
  }

  #referee(): void {
    const { kind, side, since } = this.phase;
    const [now, puck] = [this.world.time, this.world.body("puck")];
    const half = puck.position[0] > 0 ? "blue" : "red";
    if (kind === "goal" || kind === "foul") {
      if (now - since > PAUSE) this.#serve(side === "red" ? "blue" : "red");
    } else if ((kind === "serve" && puck.state !== "resting") || (kind === "play" && half !== side)) {
      this.phase = { kind: "play", side: half, since: now };
    } else if (kind === "play" && now - since > SHOT_CLOCK) {
      this.phase = { kind: "foul", side, since: now };
    }
  }

  #serve(side: Side): void {
    // A paddle may be standing on the spot, and the world refuses an overlap.
    const spot = this.world.freeSpot([side === "red" ? -0.45 : 0.45, 0], 2 * this.world.body("puck").radius);
    this.world.place("puck", spot);
    this.phase = { kind: "serve", side, since: this.world.time };
    this.#bot.rest(this.world.time + PAUSE);
  }
}
