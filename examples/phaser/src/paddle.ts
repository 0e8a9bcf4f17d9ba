// Moves a paddle with a drive, so that it strikes with its real speed and walls stop it.
import type { Point, World } from "masatsu";

export type Side = "red" | "blue";

/** Where a paddle should go, and its top speed on the way. */
export interface Move {
  to: Point;
  speed: number;
}

/** The seconds between two settings of a drive. */
export const TICK = 1 / 60;
const MAX_FORCE = 20;

export function steer(world: World, side: Side, move: Move): void {
  const { position, mass } = world.body(side);
  const [x, y] = [move.to[0] - position[0], move.to[1] - position[1]];
  const gap = Math.hypot(x, y);
  // Go no faster than half the force can stop in the gap, and never close it in under two ticks.
  const speed = Math.min(move.speed, Math.sqrt((MAX_FORCE / mass) * gap), gap / (2 * TICK));
  const share = gap > 0 ? speed / gap : 0;
  world.setBody(side, { drive: { velocity: [x * share, y * share], maxForce: MAX_FORCE } });
}

/** The nearest point to this one that a side's paddle may go to, in its own half of the built-in `air-hockey`. */
export function withinReach(side: Side, [x, y]: Point): Point {
  const sign = side === "red" ? -1 : 1;
  // The paddle's centre keeps within 0.1 of a box, which rounds the corners as the rails do.
  const depth = Math.max(sign * x, 0.05);
  const [boxX, boxY] = [Math.min(depth, 0.85), Math.max(-0.35, Math.min(y, 0.35))];
  const share = Math.min(1, 0.1 / Math.hypot(depth - boxX, y - boxY));
  return [sign * (boxX + (depth - boxX) * share), boxY + (y - boxY) * share];
}
