/** Builds a nested reply from the flat form in which `convert.rs` sends it. */

const [NUMBER, TEXT, LIST, RECORD, OBJECT] = [1, 2, 3, 4, 5];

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

function keysOf(names: string): string[] {
  const keys = KEYS.get(names) ?? camelCase(names).split(" ").slice(1);
  KEYS.set(names, keys);
  return keys;
}
