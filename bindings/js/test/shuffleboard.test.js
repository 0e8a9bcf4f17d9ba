// The shuffleboard example, played in Chromium as a plain page.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import path from "node:path";
import { collectErrors, launch, root, serve } from "../../../tests/browser/browser.js";
import { built } from "./support.js";

const [DESKTOP, PHONE] = [{ width: 1200, height: 600 }, { width: 390, height: 720 }];
let browser, server;

before(async () => {
  [browser, server] = await Promise.all([launch(), serve(root)]);
});

after(async () => {
  await browser?.close();
  server?.close();
});

const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

async function play(viewport, act) {
  const page = await browser.newPage({ viewport });
  const errors = collectErrors(page);
  // The package is elsewhere if CARGO_TARGET_DIR is set.
  await page.route("**/target/npm/*", (route) =>
    route.fulfill({ path: path.join(built, path.basename(route.request().url())) }),
  );
  // Each frame lasts ten seconds, so that a throw takes one.
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (frame) => request((now) => frame(now + 10_000));
  });
  await page.goto(`${server.url}bindings/js/examples/shuffleboard/`);
  await says(page, "Red throws");
  await act(page);
  assert.deepEqual(errors, []);
  await page.close();
}

/** Pulls back from the waiting puck, by a share of the way to the canvas's edge. */
async function pull(page, share) {
  const [puck, edge] = await page.locator("canvas").evaluate(async (canvas) => {
    const { x, y } = (await import("./draw.js")).viewOf(canvas).transformPoint({ x: 0.3, y: 0 });
    const box = canvas.getBoundingClientRect();
    const puck = [box.x + x, box.y + y];
    return [puck, box.width > box.height ? [box.left, puck[1]] : [puck[0], box.bottom]];
  });
  await page.mouse.move(...puck);
  await page.mouse.down();
  await page.mouse.move(...puck.map((from, axis) => from + share * (edge[axis] - from)));
}

for (const viewport of [DESKTOP, PHONE]) {
  test(`at ${viewport.width} px, a previewed pull from the puck reaches the furthest zone, and scores`, () =>
    play(viewport, async (page) => {
      const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
      for (let puck = 1; puck <= 8; puck++) {
        await says(page, `puck ${puck} of 8`);
        const still = await picture();
        // 0.71 gives 1.48 m/s, which slides v²/2μg = 2.8 m to the middle of the zone. The others fall short.
        await pull(page, puck === 1 ? 0.71 : 0.15);
        assert.notEqual(await picture(), still);
        await page.mouse.up();
      }
      await says(page, "The end is over. Red scores 3.");
      assert.deepEqual(await page.locator("output").allTextContents(), ["Red 3", "Blue 0"]);
    }));
}

test("the scoring is explained on a phone's first screen", () =>
  play(PHONE, async (page) => {
    const box = await page.getByText("furthest puck then scores 1, 2 or 3").boundingBox();
    assert.ok(box.y + box.height <= PHONE.height && box.x + box.width <= PHONE.width);
  }));

test("the keys work after a click on the text, and a button keeps its Space", () =>
  play(DESKTOP, async (page) => {
    await page.getByText("Red throws").click();
    await page.keyboard.press("ArrowRight");
    await page.getByRole("heading").click();
    await page.keyboard.press("Space");
    await says(page, "Blue throws puck 2");
    await page.getByRole("button").press("Space");
    await says(page, "Red throws puck 1");
  }));
