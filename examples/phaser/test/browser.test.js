// The game in Chromium, on a clock that only the test moves, and the manual's recipe in real Phaser.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { createServer } from "vite";
import { blocks } from "../../../bindings/js/test/project.js";
import { collectErrors, launch, root, serve } from "../../../tests/browser/browser.js";

const folder = path.join(root, "examples/phaser");
const [PHONE, DESKTOP] = [{ width: 360, height: 640 }, { width: 800, height: 480 }];
let browser, site;

before(async () => {
  [browser, site] = await Promise.all([launch(), serve(folder)]);
});

after(async () => {
  await browser?.close();
  site?.close();
});

/** Runs in the page. Frames then come only from `playFrames`, a thirtieth of a second apart. */
function holdFrames() {
  const waiting = [];
  let now = 0;
  performance.now = () => now;
  window.requestAnimationFrame = (frame) => waiting.push(frame);
  window.playFrames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / 30;
      for (const due of waiting.splice(0)) due(now);
    }
    return document.querySelector("[role=status]").textContent;
  };
}

const play = (page, frames) => page.evaluate((count) => window.playFrames(count), frames);
const score = async (page) => String(await page.locator("output").allTextContents());

async function inPage(options, act) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(180_000);
  const errors = collectErrors(page);
  await act(page);
  assert.deepEqual(errors, []);
  await page.close();
}

/** Banks the serve off a rail and past the bot. `moveTo` takes a point of the page. */
async function scoreAGoal(page, url, moveTo) {
  await page.addInitScript(holdFrames);
  await page.goto(url);
  const isReady = () =>
    window.playFrames(1).startsWith("Your serve") && document.querySelector("canvas").clientWidth === innerWidth;
  await page.waitForFunction(isReady, null, { polling: 50 });
  await play(page, 1);

  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const scale = 0.97 * Math.min(Math.max(width, height) / 2.32, Math.min(width, height) / 1.1);
  const fromPuck = (distance) => {
    const [along, across] = [-0.45 + distance * Math.cos(0.59), distance * Math.sin(0.59)];
    const [right, down] = height > width ? [across, -along] : [along, across];
    return { x: x + width / 2 + scale * right, y: y + height / 2 + scale * down };
  };
  await moveTo(fromPuck(-0.25));
  assert.match(await play(page, 24), /^Your serve/);
  await moveTo(fromPuck(0.25));
  for (let frame = 0; frame < 90 && (await score(page)) === "You 0,Bot 0"; frame += 5) await play(page, 5);
  assert.equal(await score(page), "You 1,Bot 0");
}

test("a finger scores in the build, on a phone", () =>
  inPage({ viewport: PHONE, deviceScaleFactor: 1.5, hasTouch: true, isMobile: true }, async (page) => {
    const screen = await page.context().newCDPSession(page);
    let type = "touchStart";
    await scoreAGoal(page, `${site.url}dist/`, async (point) => {
      // Chromium hands a move to the page at its own next frame.
      const heard = await page.evaluateHandle(
        (name) => [new Promise((resolve) => addEventListener(name, resolve, { once: true }))],
        type.toLowerCase(),
      );
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [point] });
      await heard.evaluate(([event]) => event);
      type = "touchMove";
    });
    assert.equal(await play(page, 1), "Goal!");
  }));

test("a mouse wins a game of one goal under Vite's own server, and starts another", async (t) => {
  const plugins = [{ name: "one-goal", transform: (code) => code.replace("GOALS_TO_WIN = 7", "GOALS_TO_WIN = 1") }];
  const live = await createServer({ root: folder, plugins, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => live.close());
  await live.listen();
  await inPage({ viewport: DESKTOP }, async (page) => {
    await scoreAGoal(page, live.resolvedUrls.local[0], ({ x, y }) => page.mouse.move(x, y));
    assert.match(await play(page, 1), /^You win/);
    await page.mouse.down();
    assert.match(await play(page, 1), /^Your serve/);
    assert.equal(await score(page), "You 0,Bot 0");
  });
});

test("the manual's lines stop an Arcade body on its line, where Phaser's drag veers", () =>
  inPage({}, async (page) => {
    const [recipe] = blocks(path.join(root, "docs/phaser.md"), "js");
    const imports = { phaser: "./node_modules/phaser/dist/phaser.esm.min.js", masatsu: "./node_modules/masatsu/index.js" };
    const body = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
    await page.route("**/recipe.html", (route) => route.fulfill({ contentType: "text/html", body }));
    await page.route("**/recipe.js", (route) => route.fulfill({ contentType: "text/javascript", body: recipe }));
    await page.goto(`${site.url}recipe.html`);
    const [ours, theirs] = await page.evaluate(async () => {
      const [Phaser, { addFriction }] = await Promise.all([import("phaser"), import("./recipe.js")]);
      const { physics } = await new Promise((resolve) => {
        const scene = { create() { resolve(this); } };
        new Phaser.Game({ type: Phaser.HEADLESS, audio: { noAudio: true }, physics: { default: "arcade" }, scene });
      });
      const bodies = [0, 1].map(() => physics.add.body(0, 0, 10, 10).setVelocity(360, 150));
      addFriction(physics.world, [bodies[0]], 300);
      bodies[1].setDrag(300);
      for (let step = 0; step < 120; step++) physics.world.singleStep();
      return bodies.map(({ x, y, velocity }) => [x, y, velocity.length()]);
    });
    // Arcade moves a body by the velocity at the start of a step, which adds v·dt/2 to v²/2a.
    const distance = 390 ** 2 / 600 + 390 / 120;
    assert.ok(Math.hypot(ours[0] - (distance * 360) / 390, ours[1] - (distance * 150) / 390) < 1e-9, `${ours}`);
    assert.equal(ours[2], 0);
    // Each axis of its own drag slows and then moves, which takes v·dt/2 from that axis's v²/2a.
    assert.ok(Math.hypot(theirs[0] - (216 - 3), theirs[1] - (37.5 - 1.25)) < 1e-9, `${theirs}`);
  }));
