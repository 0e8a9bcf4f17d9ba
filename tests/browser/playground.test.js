// Plays the page that `cargo xtask web` writes, and judges it by what is on the screen.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { after, before, test } from "node:test";
import { PNG } from "pngjs";
import { collectErrors, launch, root, serve } from "./browser.js";

const DESKTOP = {
  viewport: { width: 900, height: 600 },
  permissions: ["clipboard-read", "clipboard-write"],
};
const phone = (deviceScaleFactor) => ({
  viewport: { width: 360, height: 600 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor,
});
/** The sidebar, with its own small red ball, ends here on a desktop. */
const SIDEBAR = 290;
/** Places on the phone's screen. */
const PLAY_TAB = { x: 160, y: 27 };
const SETTINGS = { x: 332, y: 27 };
const SHEET = { top: 325, bottom: 505 };

let browser;
let site;

before(async () => {
  browser = await launch();
  site = await serve(path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "web"));
});

after(async () => {
  site?.close();
  await browser?.close();
});

/** Opens the playground, and fails the test if the page complains before it ends. */
async function open(t, device, address = "") {
  const page = await browser.newPage(device);
  page.setDefaultTimeout(90_000);
  const errors = collectErrors(page);
  t.after(async () => {
    await page.close();
    // eframe tries to prevent the default of a cancelled touch, which has none.
    const faults = errors.filter((error) => !error.includes("attempt to cancel a touchcancel"));
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(() => {
    const draw = WebGL2RenderingContext.prototype.drawElements;
    WebGL2RenderingContext.prototype.drawElements = function (...values) {
      window.quietFrames = 0;
      return draw.apply(this, values);
    };
  });
  // The same launches on every run, yet another after each reload.
  await page.addInitScript(() => {
    sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
    let draws = 1000 * sessionStorage.loads;
    Math.random = () => ((draws += 1) * 0.618034) % 1;
  });
  await page.goto(site.url + address);
  await page.locator("#splash").waitFor({ state: "detached" });
  return page;
}

const reaches = (page, status) =>
  page.getByRole("status").getByText(status).waitFor({ state: "attached" });

/** Waits until the browser offers twenty frames in a row and the page draws in none. */
async function idle(page) {
  await page.evaluate(() => (window.quietFrames = 0));
  await page.waitForFunction(() => (window.quietFrames += 1) > 20, null, { polling: "raf" });
}

const picture = async (page) => PNG.sync.read(await page.screenshot({ scale: "css" }));

/** The middle and radius of the red ball on the screen. */
async function findBall(page) {
  const { width, height, data } = await picture(page);
  const [xs, ys] = [new Set(), new Set()];
  for (let y = 0; y < height; y += 1) {
    for (let x = width > 820 ? SIDEBAR : 0; x < width; x += 1) {
      const at = 4 * (y * width + x);
      if (data[at] > 240 && data[at + 1] < 20 && data[at + 2] < 20) {
        xs.add(x);
        ys.add(y);
      }
    }
  }
  assert.ok(xs.size > 10, "the red ball is on the screen");
  const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  return { x: middle(xs), y: middle(ys), radius: xs.size / 2 };
}

async function ballAtRest(page) {
  await reaches(page, "At rest");
  await idle(page);
  return findBall(page);
}

async function save(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.keyboard.press("Control+s"),
  ]);
  return {
    name: download.suggestedFilename(),
    text: await readFile(await download.path(), "utf8"),
  };
}

/** Drops files, given as their texts by their names. */
async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

/** Gives a function that sends a touch event with the given fingers. */
async function touchscreen(page) {
  const screen = await page.context().newCDPSession(page);
  return (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
}

/** Draws a finger through `points`, slowly enough that nothing coasts on after it. */
async function swipe(page, ...points) {
  const touch = await touchscreen(page);
  for (const [index, point] of points.entries()) {
    await touch(index === 0 ? "touchStart" : "touchMove", point);
    await idle(page);
  }
  await touch("touchEnd");
  await idle(page);
}

/** Where the coloured part of the first slider in a phone's sheet ends. */
async function findSlider(page) {
  const { width, data } = await picture(page);
  const isAccent = (x, y) => data[4 * (y * width + x)] > 240 && data[4 * (y * width + x) + 2] < 100;
  for (let y = SHEET.top; y < SHEET.bottom; y += 1) {
    let x = 20;
    while (isAccent(x, y)) x += 1;
    if (x > 40) return { x, y };
  }
  assert.fail("no slider is in view");
}

test("a flick of the mouse sends the ball off, and a link reopens that shot", async (t) => {
  const page = await open(t, DESKTOP);
  const start = await ballAtRest(page);
  // Toward the middle of the table, so that the view need not move.
  const way = start.x < (SIDEBAR + 900) / 2 ? 1 : -1;
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x - way * (start.radius + 65), start.y, { steps: 3 });
  await reaches(page, "Aiming");
  await page.mouse.up();
  const end = await ballAtRest(page);
  assert.ok(way * (end.x - start.x) > 40, `it went from ${start.x} to ${end.x}`);
  assert.ok(Math.abs(end.y - start.y) < 3, "in a straight line");

  const played = await save(page);
  await page.keyboard.press("l");
  await page.waitForURL(/#shot=/);
  const link = page.url();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);

  await page.keyboard.press("Control+z");
  await idle(page);
  assert.ok(Math.abs((await findBall(page)).x - start.x) < 2, "and undo brings it back");

  await page.reload();
  await reaches(page, "At rest");
  assert.deepEqual(await save(page), played);

  await page.goto(link.slice(0, -10));
  await reaches(page, "That link could not be opened");
  await page.reload();
  await reaches(page, "That link could not be opened");
  await page.keyboard.press("Escape");
  await reaches(page, /Moving|At rest/);
  const seed = ({ text }) => JSON.parse(text).seed;
  assert.notEqual(seed(await save(page)), seed(played), "with no link, each load launches afresh");
});

test("on a phone a finger flicks, a cancelled touch does not, and a pinch zooms", async (t) => {
  const page = await open(t, phone(2));
  const start = await ballAtRest(page);
  const way = start.y < 280 ? 1 : -1;
  const touch = await touchscreen(page);
  const pull = async () => {
    await touch("touchStart", { x: start.x, y: start.y });
    await touch("touchMove", { x: start.x, y: start.y - way * (start.radius + 55) });
    await reaches(page, "Aiming");
  };
  await pull();
  await touch("touchCancel");
  await reaches(page, "At rest");
  await page.touchscreen.tap(PLAY_TAB.x, PLAY_TAB.y);
  assert.deepEqual(await ballAtRest(page), start);

  await pull();
  await touch("touchEnd");
  const end = await ballAtRest(page);
  assert.ok(way * (end.y - start.y) > 25, `it went from ${start.y} to ${end.y}`);

  const fingers = (spread) => [-1, 1].map((side, id) => ({ x: 180 + side * spread, y: 280, id }));
  await touch("touchStart", ...fingers(25));
  for (const spread of [20, 16, 12]) {
    await idle(page);
    await touch("touchMove", ...fingers(spread));
  }
  await idle(page);
  await touch("touchEnd");
  assert.ok((await ballAtRest(page)).radius < 0.8 * end.radius, "and a pinch zooms out");
});

test("a phone's sheet scrolls under a swipe that starts on a slider", async (t) => {
  const page = await open(t, phone(3));
  assert.equal(await page.locator("canvas").evaluate((canvas) => canvas.width), 3 * 360);
  await page.keyboard.press("Space");
  await page.touchscreen.tap(SETTINGS.x, SETTINGS.y);
  await idle(page);
  await swipe(page, { x: 180, y: SHEET.bottom - 10 }, { x: 180, y: 10 });
  const before = await findSlider(page);

  await swipe(page, { x: 250, y: before.y }, { x: 255, y: before.y + 30 });
  const scrolled = await findSlider(page);
  assert.equal(scrolled.x, before.x, "the slider keeps its value");
  assert.ok(scrolled.y > before.y + 15, `it went from ${before.y} to ${scrolled.y}`);

  const by = (x, y) => ({ x: scrolled.x + x, y: scrolled.y + y });
  await swipe(page, scrolled, by(20, 0), by(100, 25));
  const slid = await findSlider(page);
  assert.ok(slid.x > scrolled.x + 80 && slid.y === scrolled.y, "and a swipe along it slides it");
});

test("the address names the scene, and files can be chosen, dropped or refused", async (t) => {
  const page = await open(t, DESKTOP, "#pool");
  assert.equal((await save(page)).name, "pool-snapshot.json");

  const scene = '[[bodies]]\nposition = [0, 0]\nradius = 1\ncolor = "#ff0000"';
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.keyboard.press("Control+o"),
  ]);
  await chooser.setFiles({
    name: "chosen.toml",
    mimeType: "text/plain",
    buffer: Buffer.from(scene),
  });
  await page.waitForURL(`${site.url}#`);
  await ballAtRest(page);
  assert.equal((await save(page)).name, "chosen-snapshot.json");

  const fixtures = path.join(root, "crates/masatsu-import/tests/fixtures");
  const read = async (name) => [name, await readFile(path.join(fixtures, name), "utf8")];
  const level = await Promise.all(["tiles.tsx", "room.tmx", "bumper.tx"].map(read));
  await drop(page, Object.fromEntries(level));
  await reaches(page, /Moving|warnings/);
  await page.keyboard.press("Escape");
  await reaches(page, "Moving");
  assert.equal((await save(page)).name, "room-snapshot.json");

  await drop(page, { "dropped.toml": scene });
  await idle(page);
  assert.equal((await save(page)).name, "dropped-snapshot.json");

  const grid = '{ pattern = "grid", count = 2000000, columns = 2000, gap = 1 }';
  const drawing = `<svg><circle class="body" r="1" data-layout='${grid}'/></svg>`;
  for (const huge of [{ "huge.toml": `${scene}\nlayout = ${grid}` }, { "huge.svg": drawing }]) {
    await drop(page, huge);
    await reaches(page, "That scene could not be opened");
    await page.keyboard.press("Enter");
    await reaches(page, "At rest");
    assert.equal((await save(page)).name, "dropped-snapshot.json");
  }
});
