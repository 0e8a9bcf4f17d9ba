// Rapier's package, in its faster build with SIMD, set up as its crate is in `bench/src/engines`.
import RAPIER from "@dimforge/rapier2d-simd-compat";

/** The smallest disc's radius. Rapier's tolerances suit things of about a metre. */
const RADIUS = 0.5;
/** A run to rest ends once nothing is faster, or after a minute. */
const REST_SPEED = 1e-3;

await RAPIER.init();

/**
 * @param {RAPIER.ColliderDesc} collider
 * @param {number} restitution
 * @returns {RAPIER.ColliderDesc}
 */
function smooth(collider, restitution) {
  return collider.setFriction(0).setRestitution(restitution).setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Min);
}

/**
 * @param {import("masatsu").World} scene
 * @param {import("./race.js").Request} request
 * @returns {import("./race.js").Run}
 */
export function prepare(scene, { launches, rate, frames, herd }) {
  const discs = scene.bodies();
  const scale = RADIUS / Math.min(...discs.map((disc) => disc.radius));
  const deceleration = scene.floor.friction * scene.gravity * scale;
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.timestep = 1 / rate;
  for (const { shape, restitution } of scene.walls()) {
    const points = (shape.points ?? []).map(([x, y]) => ({ x: x * scale, y: y * scale }));
    for (const [at, from] of points.entries()) {
      const to = points[shape.closed ? (at + 1) % points.length : at + 1];
      if (to) world.createCollider(smooth(RAPIER.ColliderDesc.segment(from, to), restitution));
    }
  }
  const bodies = discs.map(({ position, radius, mass, restitution }, row) => {
    const [x = 0, y = 0] = launches.slice(2 * row, 2 * row + 2);
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(position[0] * scale, position[1] * scale)
        .setLinvel(x * scale, y * scale)
        .lockRotations()
        .setCcdEnabled(Math.hypot(x, y) / rate > 0.5 * radius),
    );
    world.createCollider(smooth(RAPIER.ColliderDesc.ball(radius * scale).setMass(mass), restitution), body);
    return { body, mass };
  });

  /**
   * Friction and a drive both take a velocity toward another at a limited rate. That is one call
   * into the module, where a force would be two.
   * @param {{ body: RAPIER.RigidBody, mass: number }} disc
   * @returns {boolean} Whether it moves.
   */
  function push({ body, mass }) {
    const velocity = body.linvel();
    const place = frames ? body.translation() : { x: 0, y: 0 };
    const share = herd ? -herd.speed / Math.max(1, Math.sqrt(place.x ** 2 + place.y ** 2) / scale) : 0;
    const [x, y] = [place.x * share - velocity.x, place.y * share - velocity.y];
    const most = (herd ? (herd.maxForce / mass) * scale : deceleration) / rate;
    const part = Math.min(1, most / Math.sqrt(x * x + y * y));
    if (x || y) body.setLinvel({ x: velocity.x + x * part, y: velocity.y + y * part }, Boolean(herd));
    return Math.max(Math.abs(velocity.x), Math.abs(velocity.y)) > REST_SPEED;
  }

  function play() {
    for (let frame = 0; frame < (frames ?? 60 * rate); frame++) {
      let isMoving = false;
      for (const disc of bodies) isMoving = push(disc) || isMoving;
      if (!isMoving && !frames) break;
      world.step();
    }
  }

  return { play, free: () => world.free() };
}
