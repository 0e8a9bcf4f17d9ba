import type { WorldEvent } from "./records.js";
/** What the engine throws. An argument of the wrong type is a `TypeError` instead. */
export declare class MasatsuError extends Error {
    name: string;
    /**
     * After `never-stops` and `budget-spent` the world is valid at the moment that it had reached.
     * After the others it is unchanged.
     */
    readonly code: "input" | "scene" | "unknown-name" | "never-stops" | "budget-spent" | "memory";
    /** If a step failed on its way, what happened until then. Otherwise it is empty. */
    readonly events: WorldEvent[];
    constructor(code: MasatsuError["code"], message: string, events?: WorldEvent[]);
}
