// Times one job in one engine. It reads a `Request` as JSON, and prints the seconds of each run.
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

/**
 * @typedef {object} Request
 * @property {"Masatsu" | "Rapier"} engine
 * @property {string} package The path of the built package's `index.js`.
 * @property {string} snapshot The scene, with nothing launched yet.
 * @property {number[]} launches A velocity for each body.
 * @property {number} rate Frames in a second.
 * @property {number | null} frames How many to play, with every position read in each. `null` runs to rest.
 * @property {{ speed: number, maxForce: number } | null} herd A drive toward the origin, set in every frame.
 */

/**
 * A scene that is ready to be played once.
 * @typedef {{ play(): void, hash?(): string, free(): void }} Run
 */

/** The runs of the first second are dropped, as V8 is still compiling. */
const WARM_UP = 1;
/** Samples are taken until they add up to this many seconds. */
const ENOUGH = 0.5;
/** A short job is timed in batches, to hide the cost of reading the clock. */
const BATCH = 16;

/** The processor time of all threads, so that garbage collection counts. @returns {number} */
function now() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const request = /** @type {Request} */ (await json(process.stdin));
/** @type {typeof import("masatsu")} */
const { World } = await import(pathToFileURL(request.package).href);
const { prepare } = await (request.engine === "Rapier" ? import("./rapier.js") : import("./own.js"));
const scene = World.fromScene(request.snapshot);
/** @type {string | undefined} */
let hash;

/**
 * @param {number} least The seconds to spend.
 * @param {number} fewest
 * @returns {number[]}
 */
function sample(least, fewest) {
  const samples = [];
  for (let total = 0; total < least || samples.length < fewest; ) {
    const runs = Array.from({ length: request.frames ? 1 : BATCH }, () => prepare(scene, request));
    const start = now();
    for (const run of runs) run.play();
    const seconds = now() - start;
    samples.push(seconds / runs.length);
    total += seconds;
    hash = runs[0]?.hash?.();
    for (const run of runs) run.free();
  }
  return samples;
}

sample(WARM_UP, 1);
console.log(JSON.stringify({ seconds: sample(ENOUGH, 3), hash }));
