/** The friction law alone, for a loop that needs no world. */
import type { Vector } from "./options.js";
import type { Motion, Point, Slide } from "./records.js";
/** A constant deceleration (μ·g) that takes speed away and leaves direction alone. */
export declare class Friction {
    /** The speed lost in a unit of time. */
    readonly deceleration: number;
    constructor(deceleration: number);
    /** The velocity `dt` later: the same direction, or exactly zero. */
    slow(velocity: Vector, dt: number): Point;
    /** The position and velocity `dt` later, exactly, however long `dt` is. */
    advance(position: Vector, velocity: Vector, dt: number): Motion;
    /** One frame of the classic game loop: slow down, and then move by the new velocity. */
    advanceFrame(position: Vector, velocity: Vector): Motion;
    /** How long until it stops, if it ever does. */
    stoppingTime(velocity: Vector): number | undefined;
    /** Where it stops, if it ever does. */
    stoppingPlace(position: Vector, velocity: Vector): Point | undefined;
    /** The velocity that slides from `start` and stops at `target`. Without friction there is none. */
    launchTo(start: Vector, target: Vector): Point | undefined;
    /**
     * `advance` for every particle in two flat arrays (x, y, x, y…), in place.
     * A particle whose velocity is not finite is left as it is.
     */
    advanceAll(positions: Float32Array, velocities: Float32Array, dt: number): void;
    advanceAll(positions: Float64Array, velocities: Float64Array, dt: number): void;
}
/**
 * One launch from the origin under the exact, per-frame, per-axis and damping laws.
 * `friction` is the speed lost in a frame.
 */
export declare function compare(velocity: Vector, friction: number): Slide[];
