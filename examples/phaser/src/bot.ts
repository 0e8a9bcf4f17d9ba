// The blue paddle's player. It guards its goal until the puck is slow enough to line up a shot.
import type { Point, World } from "masatsu";
import { type Move, withinReach } from "./paddle";

// These set how hard it is to beat. Lengths are in metres, and times in seconds.
const GUARD_SPEED = 0.8;
const CHASE_SPEED = 1.8;
const STRIKE_SPEED = 2.6;
const FASTEST_PUCK_TO_CHASE = 1.3;
const REACTION_TICKS = 10;
const LOOK_AHEAD = 0.08;

const OWN_GOAL: Point = [1, 0];
const GUARD_DISTANCE = 0.24;
/** From the puck's centre to the paddle's, at the start of a strike. */
const RUN_UP = 0.13;
/** Where it aims across the far end, in turn. Those beyond the rails are bank shots. */
const AIMS = [0.1, -0.95, -0.1, 0.95, 0];

export class Bot {
  #restsUntil = 0;
  #shots = 0;
  /** Where the puck has been in the last few ticks, the oldest first. */
  #seen: Point[] = [];

  /** Backs off for a moment. It does so after every touch, and so never pins the puck to a rail. */
  rest(until: number): void {
    this.#restsUntil = until;
    this.#shots += 1;
  }

  move(world: World): Move {
    const puck = world.body("puck");
    this.#seen = [...this.#seen.slice(-REACTION_TICKS), puck.position];
    const isSlow = Math.hypot(...puck.velocity) < FASTEST_PUCK_TO_CHASE;
    if (puck.position[0] < 0 || !isSlow || world.time < this.#restsUntil) return guard(this.#seen[0] ?? puck.position);
    // The engine plays a copy ahead, so this allows for any bounce on the way. The puck is its first body.
    const soon = world.time + LOOK_AHEAD;
    const [x = 0, y = 0] = world.sample([soon], { until: soon });
    return this.#attack(world.body("blue").position, [x, y]);
  }

  #attack(paddle: Point, puck: Point): Move {
    const bearing = angle(puck, paddle);
    const aim = AIMS[this.#shots % AIMS.length] ?? 0;
    const error = runUpBearing(puck, [-1, aim]) - bearing;
    const turn = Math.atan2(Math.sin(error), Math.cos(error));
    if (Math.abs(turn) < 0.2) return { to: along(puck, bearing, -RUN_UP), speed: STRIKE_SPEED };
    // Circle the puck, so as not to knock it on the way behind it.
    const next = along(puck, bearing + Math.max(-0.8, Math.min(turn, 0.8)), RUN_UP);
    return { to: withinReach("blue", next), speed: CHASE_SPEED };
  }
}

/** Stands between the puck and the middle of the goal, which leaves it open to a fast bank shot. */
function guard(puck: Point): Move {
  const to = along(OWN_GOAL, angle(OWN_GOAL, puck), GUARD_DISTANCE);
  return { to: withinReach("blue", to), speed: GUARD_SPEED };
}

/**
 * The bearing from the puck of the place to strike from. Where a rail leaves no room behind the
 * puck, the shot turns toward the nearer side until there is some. That sweeps it out of a corner.
 */
function runUpBearing(puck: Point, target: Point): number {
  const bearings = Array.from({ length: 32 }, (_, n) => angle(target, puck) + (puck[1] > 0 ? -0.1 : 0.1) * n);
  const hasRoom = (bearing: number): boolean => {
    const spot = along(puck, bearing, RUN_UP);
    const [x, y] = withinReach("blue", spot);
    return Math.hypot(x - spot[0], y - spot[1]) < 0.001;
  };
  return bearings.find(hasRoom) ?? Math.PI;
}

function angle(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

function along([x, y]: Point, bearing: number, distance: number): Point {
  return [x + distance * Math.cos(bearing), y + distance * Math.sin(bearing)];
}
