// Paints the table from the world's own walls and zones.
import { POINTS } from "./game.js";

/** The part of the floor to show, in metres. */
const VIEW = { x: 1.6, length: 3.7, width: 0.76 };

/**
 * From metres to CSS pixels. On a tall canvas the table runs upwards.
 * @param {HTMLCanvasElement} canvas
 * @returns {DOMMatrix}
 */
export function viewOf({ clientWidth: width, clientHeight: height }) {
  const [long, short] = [Math.max(width, height), Math.min(width, height)];
  return new DOMMatrix()
    .translate(width / 2, height / 2)
    .rotate(height > width ? -90 : 0)
    .scale(Math.min(long / VIEW.length, short / VIEW.width))
    .translate(-VIEW.x, 0);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("masatsu").World} world
 * @param {import("masatsu").Prediction} [preview]
 */
export function draw(canvas, world, preview) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(viewOf(canvas)));

  for (const wall of world.walls()) {
    Object.assign(pen, { strokeStyle: "#5b3520", fillStyle: "#2c3138", lineWidth: 0.1 });
    pen.stroke(polygon(wall.shape));
    pen.fill(polygon(wall.shape));
  }
  for (const zone of world.zones()) {
    pen.fillStyle = zone.color ?? "tan";
    pen.fill(polygon(zone.shape), "evenodd");
    label(pen, String(POINTS[zone.name] ?? ""), zone.shape);
  }
  for (const puck of world.bodies()) {
    const color = puck.color ?? "gray";
    Object.assign(pen, { strokeStyle: color, fillStyle: color, lineWidth: 0.007 });
    drawPath(pen, preview?.paths.get(puck.name) ?? [], puck.radius);
    pen.fill(circle(puck.position, puck.radius));
    pen.fillStyle = "#fff8";
    pen.fill(circle(puck.position, puck.radius / 2));
  }
}

/**
 * The exact path, and a ring where it ends.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("masatsu").Piece[]} pieces
 * @param {number} radius
 */
function drawPath(pen, pieces, radius) {
  const path = new Path2D();
  for (const piece of pieces) {
    path.lineTo(...piece.position);
    path.quadraticCurveTo(...piece.control, ...piece.finish);
  }
  pen.setLineDash([0.025, 0.02]);
  pen.stroke(path);
  pen.setLineDash([]);
  const last = pieces.at(-1);
  if (last) pen.stroke(circle(last.finish, radius - pen.lineWidth / 2));
}

/**
 * Upright text in the middle of a zone.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {import("masatsu").Shape} shape
 */
function label(pen, text, { points = [] }) {
  const view = pen.getTransform();
  const x = points.reduce((sum, point) => sum + point[0], 0) / points.length;
  const middle = view.transformPoint({ x, y: 0 });
  pen.resetTransform();
  pen.font = `bold ${0.15 * Math.hypot(view.a, view.b)}px system-ui, sans-serif`;
  Object.assign(pen, { fillStyle: "#5b352055", textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, middle.x, middle.y);
  pen.setTransform(view);
}

/**
 * @param {import("masatsu").Shape} shape
 * @returns {Path2D}
 */
function polygon({ points = [] }) {
  return new Path2D(`M${points.join("L")}Z`);
}

/**
 * @param {import("masatsu").Point} center
 * @param {number} radius
 * @returns {Path2D}
 */
function circle(center, radius) {
  const path = new Path2D();
  path.arc(...center, radius, 0, 2 * Math.PI);
  return path;
}
