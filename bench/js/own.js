// Masatsu's package, through the calls that a game would make.

/**
 * @param {import("masatsu").World} scene
 * @param {import("./race.js").Request} request
 * @returns {import("./race.js").Run}
 */
export function prepare(scene, { launches, rate, frames, herd }) {
  const world = scene.clone();
  const velocities = new Float64Array(launches);
  const drives = new Float64Array(1.5 * launches.length);

  function play() {
    world.setBodies({ velocities });
    if (!frames) return void world.run();
    for (let frame = 1; frame <= frames; frame++) {
      const positions = world.positions();
      if (herd) {
        for (let body = 0; 2 * body < positions.length; body++) {
          const [x, y] = [positions[2 * body] ?? 0, positions[2 * body + 1] ?? 0];
          const share = -herd.speed / Math.max(1, Math.sqrt(x * x + y * y));
          drives[3 * body] = x * share;
          drives[3 * body + 1] = y * share;
          drives[3 * body + 2] = herd.maxForce;
        }
        world.setBodies({ drives });
      }
      world.stepTo(frame / rate);
    }
  }

  return { play, hash: () => world.stateHash(), free: () => world.free() };
}
