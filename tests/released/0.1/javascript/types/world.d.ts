import type * as In from "./options.js";
import type { Key, Vector, Vectors } from "./options.js";
import type * as Out from "./records.js";
/** The names of the scenes that come with the package. */
export declare const BUILT_INS: readonly string[];
/**
 * Discs and balls on a floor, with walls, zones and holes.
 *
 * A thing is given by its name, or by its row in `names()`, `walls()`, `zones()` or `holes()`.
 * A call that is refused throws a `MasatsuError` and changes nothing.
 */
export declare class World {
    #private;
    /** An empty floor. */
    constructor(options?: In.WorldOptions);
    /** Reads a TOML or JSON scene, or a snapshot. */
    static fromScene(text: string | Uint8Array | ArrayBuffer, options?: In.SeedOptions): World;
    /** One of `BUILT_INS`. */
    static builtIn(name: string, options?: In.SeedOptions): World;
    /** An independent world that will repeat this one exactly. */
    clone(): World;
    /** Gives its memory back now, and not at some later garbage collection. */
    free(): void;
    /** The whole state as JSON, which `fromScene` carries on from to the same bits. */
    snapshot(): string;
    /** 16 hex digits that are the same for the same state, in any language, on any machine. */
    stateHash(): string;
    /** Advances by `dt`, and returns what happened. */
    step(dt: number): Out.WorldEvent[];
    /** Advances to `time`, and returns what happened. How time is sliced changes no bit. */
    stepTo(time: number): Out.WorldEvent[];
    /** Advances to the very moment of the next event, or to `latest` if that comes first. */
    stepToNextEvent(latest: number): Out.WorldEvent[];
    /** Runs to rest, or to a limit. */
    run(limit?: In.Limit): Out.Summary;
    /** The paths and events that `run` would have, without touching the world. */
    predict(limit?: In.Limit): Out.Prediction;
    /**
     * Where `run` would have the bodies, without touching the world: x and y, for each body, for each
     * of `times`. Before or after the run, a body is at that end of its path.
     */
    sample(times: ArrayLike<number>, limit?: In.Limit): Float64Array;
    /** The JSON text that `masatsu run --json` would print, without touching the world. */
    report(options?: In.ReportOptions, limit?: In.Limit): string;
    /** Finds launches of `body` that leave it at rest on a point, or that sink a body. */
    aim(body: Key, goal: In.AimOptions): Out.Aimed;
    /** Plays each velocity as a launch of `body` from this moment, without touching the world. */
    playAll(body: Key, velocities: Vectors, options?: In.BatchOptions): Out.Outcomes;
    /** Adds a disc or a ball, and returns its name. */
    addBody(position: Vector, radius: number, options?: In.BodyOptions): string;
    /** Adds a like body at each position, all or none, and returns their names. */
    addBodies(positions: Vectors, radius: number, options?: In.BodiesOptions): string[];
    /** Adds a fixed, two-sided line or curve, and returns its name. */
    addWall(wall: In.WallOptions): string;
    /** Adds an area of other friction on top of the rest, and returns its name. */
    addZone(zone: In.ZoneOptions): string;
    /** Adds a hole, and returns its name. */
    addHole(center: Vector, radius: number, options?: In.HoleOptions): string;
    /** Removes a body. Those after it move up a row. */
    removeBody(body: Key): void;
    /** Removes a wall. */
    removeWall(wall: Key): void;
    /** Removes a zone. */
    removeZone(zone: Key): void;
    /** Removes a hole. */
    removeHole(hole: Key): void;
    /** Sets a body's velocity, and a ball's spin (by default none). */
    launch(body: Key, velocity: Vector, options?: In.SpinOptions): void;
    /** Hits a ball with a cue. A miscue is refused. */
    strike(body: Key, direction: Vector, speed: number, options?: In.StrikeOptions): void;
    /** The velocity and spin that `strike` would give, as for `playAll`. Nothing moves. */
    strikeLaunch(body: Key, direction: Vector, speed: number, options?: In.StrikeOptions): Out.Launch;
    /** Adds to a body's momentum. */
    applyImpulse(body: Key, impulse: Vector): void;
    /** Moves a body and leaves it at rest. A sunk body is back in play. */
    place(body: Key, position: Vector): void;
    /** Stops every body where it is, such as the one that a built-in scene launches. */
    halt(): void;
    /** Changes the floor's friction. */
    setFloor(changes: In.SurfaceOptions): void;
    /** Changes a zone's friction. */
    setZone(zone: Key, changes: In.ZoneChanges): void;
    /** Changes a body's properties. */
    setBody(body: Key, changes: In.BodyChanges): void;
    /** Changes a wall's restitution. */
    setWall(wall: Key, changes: {
        restitution: number;
    }): void;
    /** Follows each ball's orientation from now on, for drawing. */
    trackOrientation(enabled?: boolean): void;
    /** The clock. */
    get time(): number;
    /** Whether nothing moves or spins. */
    get atRest(): boolean;
    /** How many impacts there have been since time 0. */
    get impacts(): number;
    /** The energy of all motion and spin. */
    get kineticEnergy(): number;
    /** The friction outside all zones. */
    get floor(): Out.Surface;
    /** What turns a coefficient of friction into a deceleration. */
    get gravity(): number;
    /** The seed, if the scene drew random values. */
    get seed(): number | bigint | undefined;
    /** The scene's own time at which runs end, if things still move. */
    get until(): number | undefined;
    set until(until: number | undefined);
    /** How many events one call may take before it throws. Set `undefined` for the default. */
    get eventBudget(): number;
    set eventBudget(budget: number | undefined);
    /** A new array with the x and y of each body, in the order of `names()`. */
    positions(): Float64Array;
    /** A new array with two numbers for each body. */
    velocities(): Float64Array;
    /** A new array with three numbers for each body. */
    spins(): Float64Array;
    /** The bodies' names. */
    names(): string[];
    /** One body as it is now. */
    body(body: Key): Out.Body;
    /** Every body as it is now. */
    bodies(): Out.Body[];
    /** Every wall. */
    walls(): Out.Wall[];
    /** Every zone, from the bottom to the top. */
    zones(): Out.Zone[];
    /** Every hole. */
    holes(): Out.Hole[];
    /** The body that covers a point. */
    bodyAt(point: Vector): string | undefined;
    /** The hole that covers a point. */
    holeAt(point: Vector): string | undefined;
    /** The zones that cover a point. */
    zonesAt(point: Vector): string[];
    /** The friction that a body would feel at a point. */
    surfaceAt(point: Vector): Out.Surface;
    /** The bodies whose centres are in a zone. */
    bodiesIn(zone: Key): string[];
    /** The first thing that a disc would meet along a ray. */
    cast(start: Vector, direction: Vector, radius: number, options?: In.CastOptions): Out.Hit | undefined;
}
