// The Phaser scene: it hands the pointer to the match, and shows what the match did.
import type { Point } from "masatsu";
import Phaser from "phaser";
import { MM, SIZE, drawBody, drawTable } from "./art";
import { GOALS_TO_WIN, Match, type Phase, SHOT_CLOCK } from "./match";
import type { Side } from "./paddle";

const MESSAGES: Record<Phase["kind"], Record<Side, string>> = {
  serve: { red: "Your serve. Drag the red paddle.", blue: "The bot serves." },
  play: { red: `First to ${GOALS_TO_WIN} wins.`, blue: `First to ${GOALS_TO_WIN} wins.` },
  goal: { red: "Goal!", blue: "The bot scores. Try a bank shot." },
  foul: { red: `${SHOT_CLOCK} seconds are up: the bot's puck.`, blue: "The bot was too slow: your puck." },
  won: { red: "You win! Tap to play again.", blue: "The bot wins. Tap to play again." },
};

export class Rink extends Phaser.Scene {
  #match = new Match();
  #table!: Phaser.GameObjects.Container;
  #sprites = new Map<string, Phaser.GameObjects.Graphics>();

  create(): void {
    const { world } = this.#match;
    for (const body of world.bodies()) this.#sprites.set(body.name, drawBody(this, body));
    this.#table = this.add.container(0, 0, [drawTable(this, world), ...this.#sprites.values()]);

    this.input.on(Phaser.Input.Events.POINTER_MOVE, this.#follow, this);
    this.input.on(Phaser.Input.Events.POINTER_DOWN, (pointer: Phaser.Input.Pointer) => {
      if (this.#match.phase.kind === "won") {
        this.#match.world.free();
        this.#match = new Match();
      }
      this.#follow(pointer);
    });
  }

  override update(_time: number, delta: number): void {
    for (const event of this.#match.advance(delta / 1000)) {
      if (event.kind === "impact" && event.impulse > 0.02 && event.body === "puck") this.#ripple(event.point, 60);
      if (event.kind === "sink") this.#ripple(event.position, 400);
    }
    const { world, score, phase } = this.#match;
    for (const { name, position, state } of world.bodies()) {
      this.#sprites.get(name)?.setPosition(position[0] * MM, position[1] * MM).setVisible(state !== "sunk");
    }
    this.#fitTable();
    write("#red", `You ${score.red}`);
    write("#blue", `Bot ${score.blue}`);
    write("p", MESSAGES[phase.kind][phase.side]);
  }

  #follow(pointer: Phaser.Input.Pointer): void {
    const { x, y } = this.#table.getLocalPoint(pointer.x, pointer.y);
    this.#match.pointer = [x / MM, y / MM];
  }

  /** On a tall screen the table stands upright, with the player at the bottom. */
  #fitTable(): void {
    const { width, height } = this.scale;
    const scale = Math.min(Math.max(width, height) / SIZE.length, Math.min(width, height) / SIZE.width);
    this.#table.setPosition(width / 2, height / 2).setAngle(height > width ? -90 : 0).setScale(0.97 * scale);
  }

  #ripple([x, y]: Point, radius: number): void {
    const ring = this.add.circle(x * MM, y * MM, radius, 0xffb020, 0.6).setScale(0.2);
    this.#table.add(ring);
    this.tweens.add({ targets: ring, scale: 1, alpha: 0, duration: 200 + radius, onComplete: () => ring.destroy() });
  }
}

function write(selector: string, text: string): void {
  const element = document.querySelector(selector);
  if (element && element.textContent !== text) element.textContent = text;
}
