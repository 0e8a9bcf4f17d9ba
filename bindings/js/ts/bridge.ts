/** Loads the WebAssembly module, and makes its calls by name. */

import init, * as native from "./native.js";
import { MasatsuError } from "./error.js";
import { camelCase } from "./tape.js";

// Bundlers recognise this very expression, and copy the file.
const url = new URL("native_bg.wasm", import.meta.url);
await init({ module_or_path: url.protocol === "file:" ? readFile(url) : url });

/** Node cannot fetch a file. Unlike an import, this asks nothing of a bundler. */
function readFile(file: URL): Uint8Array<ArrayBuffer> {
  const { process } = globalThis as {
    process?: { getBuiltinModule?(name: string): { readFileSync: typeof readFile } };
  };
  const files = process?.getBuiltinModule?.("node:fs");
  if (!files) throw new Error("masatsu needs Node ^20.16 or >=22.3, or a page served over HTTP");
  return files.readFileSync(file);
}

const CALLS = new Map(
  camelCase(native.calls())
    .split("\n")
    .map((line, number) => {
      const [name, ...parameters] = line.split(" ");
      return [name, { number, parameters }];
    }),
);

/** A world, or the module itself for calls that need none. */
export interface Target {
  call(number: number, values: unknown[]): unknown;
}

export const engine: Target = native;

/** Whether a value can hold options, which `null`, an array and a `Map` cannot. */
export function isOptions(value: unknown): value is object {
  return typeof value === "object" && value !== null && !(Symbol.iterator in value);
}

/**
 * Makes a call with the arguments that its method took by position, and the user's `options`.
 * `T` is what the Rust side answers with.
 */
export function call<T>(target: Target, name: string, fixed: object = {}, options: object = {}): T {
  const found = CALLS.get(name);
  if (!found) throw new Error(`there is no call ${name}`);
  const { number, parameters } = found;
  if (!isOptions(options)) throw new TypeError("the options must be an object");
  const isOption = (key: string): boolean => parameters.includes(key) && !(key in fixed);
  const unknown = Object.keys(options).find((key) => !isOption(key));
  if (unknown !== undefined) {
    const known = parameters.filter(isOption).join(", ");
    throw new TypeError(`there is no option \`${unknown}\` here; the options are ${known}`);
  }
  const values = parameters.map((key) => argument(Reflect.get(key in fixed ? fixed : options, key), key));
  try {
    return target.call(number, values) as T;
  } catch (thrown) {
    if (!(thrown instanceof Error && "code" in thrown)) throw thrown;
    const code = thrown.code as MasatsuError["code"] | "type";
    if (code === "type") throw new TypeError(thrown.message);
    throw new MasatsuError(code, thrown.message, (thrown as MasatsuError).events);
  }
}

const COMPOUNDS: Record<string, string[] | undefined> = {
  heights: ["min", "max", "rows"],
  drive: ["velocity", "maxForce"],
  motion: ["velocity", "pivot", "spin", "reverseEvery"],
};

/** The module takes a height map, a drive or a motion as the list of its parts. */
function argument(value: unknown, key: string): unknown {
  const parts = typeof value === "object" && value !== null && COMPOUNDS[key];
  if (!parts) return plain(value, key);
  if (!isOptions(value) || Object.keys(value).some((part) => !parts.includes(part))) {
    throw new TypeError(`${key} must be { ${parts.join(", ")} }`);
  }
  return parts.map((part) => plain(Reflect.get(value, part), key));
}

/**
 * A copy with no getters and no cycles, so that none of the user's code can run, or throw, while
 * Rust holds a world. No argument is deeper than a list of points, but for a batch's list of those.
 */
function plain(value: unknown, key: string, depth = key === "positions" ? -1 : 0): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (ArrayBuffer.isView(value) && "length" in value) {
    const array = value as Float64Array | Uint8Array;
    // Unlike `instanceof`, the tag also knows an array from another frame or test sandbox.
    const isBytes = array[Symbol.toStringTag] === "Uint8Array" && key !== "sunk";
    return isBytes ? new Uint8Array(array) : new Float64Array(array);
  }
  if (depth === 2) return {};
  if (Array.isArray(value)) return Array.from(value, (item) => plain(item, key, depth + 1));
  if (!("x" in value && "y" in value)) return {};
  const parts = [value.x, value.y];
  // Any other vector may have a `z` too, as a 3D library's has, which is ignored.
  if (key === "spin" || key === "spins") {
    if (!("z" in value)) throw new TypeError(`${key} must have a z as well as an x and a y`);
    parts.push(value.z);
  }
  return parts.map((part) => plain(part, key, 2));
}
