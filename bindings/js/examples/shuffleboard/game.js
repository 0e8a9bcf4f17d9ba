// The rules: two sides slide four pucks each, in turn. The side with the furthest puck scores each
// of its pucks that is beyond all of the other side's.
import { World } from "masatsu";

/** @type {Record<string, number>} */
export const POINTS = { one: 1, two: 2, three: 3 };
const COLORS = { red: "#d63031", blue: "#1f6fd0" };
const PUCKS_AN_END = 8;
const START = [0.3, 0];

export class Game {
  world = World.builtIn("shuffleboard");
  score = { red: 0, blue: 0 };
  /** @type {"red" | "blue"} */
  side = "red";
  /** The name of the puck that waits to be thrown. @type {string | undefined} */
  puck;
  thrown = 0;
  /** What `side` scored in the end that is just over. */
  gained = 0;
  #model = this.world.body(0);

  constructor() {
    this.beginEnd();
  }

  get isEndOver() {
    return this.thrown === PUCKS_AN_END && this.world.atRest;
  }

  beginEnd() {
    for (const name of this.world.names()) this.world.removeBody(name);
    this.thrown = this.gained = 0;
    this.#offerPuck();
  }

  /**
   * What a throw would do, tried on a copy of the world.
   * @param {import("masatsu").Point} velocity
   * @returns {import("masatsu").Prediction | undefined}
   */
  preview(velocity) {
    if (!this.puck) return undefined;
    const trial = this.world.clone();
    trial.launch(this.puck, velocity);
    const prediction = trial.predict();
    trial.free();
    return prediction;
  }

  /** @param {import("masatsu").Point} velocity */
  throwPuck(velocity) {
    if (!this.puck) return;
    this.world.launch(this.puck, velocity);
    this.puck = undefined;
    this.thrown += 1;
  }

  /** @param {number} dt Seconds. */
  advance(dt) {
    if (this.world.atRest) return;
    this.world.step(dt);
    if (!this.world.atRest) return;
    // Pucks in the gutter, or short of the first line, are out.
    for (const puck of this.world.bodies()) {
      if (this.#pointsOf(puck) === 0) this.world.removeBody(puck.name);
    }
    this.side = this.side === "red" ? "blue" : "red";
    if (this.isEndOver) this.#scoreEnd();
    else this.#offerPuck();
  }

  #offerPuck() {
    const { radius, mass, restitution } = this.#model;
    const [name, color] = [`${this.side}-${this.thrown}`, COLORS[this.side]];
    this.puck = this.world.addBody(START, radius, { mass, restitution, name, color });
  }

  /**
   * @param {import("masatsu").Body} puck
   * @returns {number}
   */
  #pointsOf(puck) {
    return Math.max(0, ...this.world.zonesAt(puck.position).map((zone) => POINTS[zone] ?? 0));
  }

  #scoreEnd() {
    const pucks = this.world.bodies().sort((a, b) => b.position[0] - a.position[0]);
    const winner = pucks[0]?.name.startsWith("red") ? "red" : "blue";
    for (const puck of pucks) {
      if (!puck.name.startsWith(winner)) break;
      this.gained += this.#pointsOf(puck);
      this.side = winner;
    }
    this.score[winner] += this.gained;
  }
}
