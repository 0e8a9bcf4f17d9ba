// Starts Phaser, with a canvas that fills its place in the page at the screen's own resolution.
import Phaser from "phaser";
import { Rink } from "./rink";

const parent = document.querySelector("main") as HTMLElement;
const game = new Phaser.Game({ parent, backgroundColor: "#151a22", audio: { noAudio: true }, scene: Rink });

// Phaser's own RESIZE mode counts CSS pixels, which blurs on a phone.
const fit = new ResizeObserver(() => {
  const pixels = (length: number): number => Math.max(1, Math.floor(length * devicePixelRatio));
  game.scale.resize(pixels(parent.clientWidth), pixels(parent.clientHeight));
  game.scale.setZoom(1 / devicePixelRatio);
});
game.events.once(Phaser.Core.Events.READY, () => fit.observe(parent));
