// The pictures. The rails, paddles and puck are drawn from the world's own shapes.
import type { Body, Shape, World } from "masatsu";
import Phaser from "phaser";

/** Phaser draws in millimetres here, and the world is in metres. */
export const MM = 1000;
/** The table with its frame. */
export const SIZE = { length: 2320, width: 1100 };

export function drawTable(scene: Phaser.Scene, world: World): Phaser.GameObjects.Graphics {
  const pen = scene.add.graphics();
  pen.fillStyle(0x323c4d).fillRoundedRect(-SIZE.length / 2, -SIZE.width / 2, SIZE.length, SIZE.width, 190);
  pen.fillStyle(0xf3f7fb).fillRoundedRect(-1000, -500, 2000, 1000, 150);
  pen.lineStyle(6, 0xb9c4d2).strokeCircle(0, 0, 150);
  for (const [x, color] of [[-1000, 0xeab0b0], [1000, 0xa9c6ec]] as const) {
    pen.lineStyle(6, color).beginPath().arc(x, 0, 250, -Math.PI / 2, Math.PI / 2, x > 0).strokePath();
    pen.fillStyle(0x0b0e13).fillRect(x > 0 ? x : x - 120, -150, 120, 300);
  }
  for (const wall of world.walls()) {
    trace(pen.lineStyle(8, colorOf(wall.color ?? "#8b97a6")), wall.shape);
  }
  return pen;
}

export function drawBody(scene: Phaser.Scene, body: Body): Phaser.GameObjects.Graphics {
  const [pen, radius] = [scene.add.graphics(), body.radius * MM];
  pen.fillStyle(colorOf(body.color ?? "#808080")).fillCircle(0, 0, radius);
  pen.fillStyle(0x000000, 0.2).fillCircle(0, 0, 0.75 * radius);
  return pen.fillStyle(0xffffff, 0.35).fillCircle(0, 0, 0.45 * radius);
}

function trace(pen: Phaser.GameObjects.Graphics, { points = [], center, radius = 0, degrees = [0, 360] }: Shape): void {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x * MM, y * MM);
  const [from, to] = [Phaser.Math.DegToRad(degrees[0]), Phaser.Math.DegToRad(degrees[1])];
  if (center) pen.arc(center[0] * MM, center[1] * MM, radius * MM, from, to);
  pen.strokePath();
}

function colorOf(hex: string): number {
  return Phaser.Display.Color.HexStringToColor(hex).color;
}
