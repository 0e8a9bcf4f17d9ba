/** Builds a nested reply from the flat form in which `convert.rs` sends it. */

const [NUMBER, TEXT, LIST, RECORD, OBJECT] = [1, 2, 3, 4, 5];
const EVENT_LENGTH = 14;

/** The keys of each kind of record, by its field names, each of which follows a space. */
const KEYS = new Map<string, string[]>();

export function camelCase(text: string): string {
  return text.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function unwind(numbers: Float64Array, text: string, objects?: unknown[]): unknown {
  const shapes: string[][] = [];
  let [at, textAt] = [0, 0];

  function next(): unknown {
    const tag = numbers[at++];
    const number = numbers[at++] as number;
    if (tag === NUMBER) return number;
    if (tag === TEXT) return text.slice(textAt, (textAt += number));
    if (tag === LIST) return list(number);
    if (tag === RECORD) return record((shapes[number] ??= keysOf(next() as string)));
    return tag === OBJECT ? objects?.[number] : undefined;
  }

  function list(length: number): unknown[] {
    // Most are points, and `push` would give each room for many more numbers.
    if (length === 2) return [next(), next()];
    const items = [];
    while (items.length < length) items.push(next());
    return items;
  }

  /** A plain object, without the fields that do not apply. */
  function record(keys: string[]): object {
    const fields: Record<string, unknown> = {};
    for (const key of keys) {
      const value = next();
      if (value !== undefined) fields[key] = value;
    }
    return fields;
  }

  return next();
}

/**
 * An event is a row of numbers: its time and position, the lengths in `text` of its kind and its five names, or -1 for
 * none, and an impulse, point and normal, or NaNs. Fields are set by name, which is far faster than by a variable key.
 */
export function unwindEvents(numbers: Float64Array, text: string): object[] {
  const events = [];
  let [at, textAt] = [0, 0];
  const number = (place: number): number => numbers[at + place] as number;
  const name = (place: number): string => text.slice(textAt, (textAt += number(place)));
  for (; at < numbers.length; at += EVENT_LENGTH) {
    const event: Record<string, unknown> = { time: number(0), kind: name(3), body: name(4), position: [number(1), number(2)] };
    if (number(5) >= 0) event.other = name(5);
    if (number(6) >= 0) event.wall = name(6);
    if (number(7) >= 0) event.zone = name(7);
    if (number(8) >= 0) event.hole = name(8);
    if (!Number.isNaN(number(9))) {
      event.impulse = number(9);
      event.point = [number(10), number(11)];
      event.normal = [number(12), number(13)];
    }
    events.push(event);
  }
  return events;
}

function keysOf(names: string): string[] {
  const keys = KEYS.get(names) ?? camelCase(names).split(" ").slice(1);
  KEYS.set(names, keys);
  return keys;
}
