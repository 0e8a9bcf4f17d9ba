// Input, and the frame loop. It draws only while something changes.
import { draw, viewOf } from "./draw.js";
import { Game } from "./game.js";

const TOP_SPEED = 3;
/** Speeds by the share of a full pull. Most of the pull goes to those that stop in a zone. */
const POWER = [
  { share: 0.05, speed: 0 },
  { share: 0.2, speed: 1.1 },
  { share: 0.8, speed: 1.55 },
  { share: 1, speed: TOP_SPEED },
];
/** In metres on the table. A pull that starts nearer to the edge than this is full at the edge. */
const LONGEST_PULL = 1.5;
/** The speed across the table for each metre pulled across it. */
const STEERING = 0.32;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
let game = new Game();
/** The throw being lined up. @type {import("masatsu").Point | undefined} */
let aim;
/** Where a drag began, on the table. @type {DOMPoint | undefined} */
let grip;

/**
 * @param {string} selector
 * @param {string} text
 */
function write(selector, text) {
  const element = document.querySelector(selector);
  if (element && element.textContent !== text) element.textContent = text;
}

/** @returns {string} */
function sideName() {
  return game.side === "red" ? "Red" : "Blue";
}

/** @returns {string} */
function advice() {
  if (game.isEndOver) {
    const result = game.gained ? `${sideName()} scores ${game.gained}` : "Nobody scores";
    return `The end is over. ${result}. Tap or press Space for the next.`;
  }
  if (!game.puck) return "Sliding…";
  const turn = `${sideName()} throws puck ${game.thrown + 1} of 8.`;
  return `${turn} Drag back on the table and let go, or use the arrow keys and Space.`;
}

function show() {
  draw(canvas, game.world, aim && game.preview(aim));
  write("#red", `Red ${game.score.red}`);
  write("#blue", `Blue ${game.score.blue}`);
  write("[role=status]", advice());
}

/** @param {number} before When the last frame was, in milliseconds. */
function animate(before) {
  requestAnimationFrame((now) => {
    game.advance(Math.max(0, now - before) / 1000);
    show();
    if (!game.world.atRest) animate(now);
  });
}

function release() {
  if (game.isEndOver) game.beginEnd();
  else if (aim && game.puck) {
    game.throwPuck(aim);
    animate(performance.now());
  }
  cancel();
}

function cancel() {
  aim = grip = undefined;
  show();
}

/**
 * @param {number} forward
 * @param {number} sideways
 */
function aimAt(forward, sideways) {
  aim = game.puck && forward > 0.1 ? [Math.min(forward, TOP_SPEED), sideways] : undefined;
  show();
}

/**
 * @param {PointerEvent} event
 * @returns {DOMPoint}
 */
function onTable(event) {
  return viewOf(canvas).inverse().transformPoint({ x: event.offsetX, y: event.offsetY });
}

/**
 * @param {number} from Where the pull began, along the table.
 * @param {number} to
 * @returns {number}
 */
function speedOfPull(from, to) {
  // The canvas's bottom left corner is behind the puck, whichever way the table runs.
  const edge = viewOf(canvas).inverse().transformPoint({ x: 0, y: canvas.clientHeight }).x;
  const share = (from - to) / Math.max(0.1, Math.min(from - edge, LONGEST_PULL));
  const high = POWER.find((row) => row.share > share);
  const low = POWER.filter((row) => row.share <= share).at(-1);
  if (!low || !high) return low?.speed ?? 0;
  return low.speed + ((high.speed - low.speed) * (share - low.share)) / (high.share - low.share);
}

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  [aim, grip] = [undefined, onTable(event)];
});
canvas.addEventListener("pointermove", (event) => {
  if (!grip) return;
  const { x, y } = onTable(event);
  aimAt(speedOfPull(grip.x, x), (grip.y - y) * STEERING);
});
canvas.addEventListener("pointerup", release);
canvas.addEventListener("pointercancel", cancel);
// On the window, so that the keys work wherever the focus is. The browser keeps its shortcuts,
// and a button keeps its Space.
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  const x = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
  const y = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
  if (x || y) {
    const nudge = viewOf(canvas).inverse().transformPoint({ x, y, w: 0 });
    const step = 0.01 / Math.hypot(nudge.x, nudge.y);
    const [forward, sideways] = aim ?? [1.3, 0];
    canvas.focus();
    aimAt(forward + nudge.x * step, sideways + nudge.y * step);
  } else if (event.key === " ") release();
  else if (event.key === "Escape") cancel();
  else return;
  event.preventDefault();
});
document.querySelector("button")?.addEventListener("click", () => {
  game.world.free();
  game = new Game();
  cancel();
  canvas.focus();
});
new ResizeObserver(show).observe(canvas);
