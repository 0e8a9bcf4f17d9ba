// The package as users get it: packed, installed in an empty folder, and run in each way.
import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as vite from "vite";
import { collectErrors, launch, root, serve } from "../../../tests/browser/browser.js";
import { blocks, installedProject } from "./project.js";
import { built, hashesOf, pinned } from "./support.js";

const manual = path.join(root, "docs/javascript.md");
const { folder, run, runProgram, remove } = installedProject();
let browser;

before(async () => {
  cpSync(path.join(root, "bindings/js/examples/shuffleboard"), folder, { recursive: true });
  browser = await launch();
});

after(async () => {
  await browser?.close();
  remove();
});

async function inPage(url, act) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 600 } });
  const errors = collectErrors(page);
  try {
    await page.goto(url);
    await act(page);
    assert.deepEqual(errors, []);
  } finally {
    await page.close();
  }
}

const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

test("what a page downloads is under 400 KB gzipped", (t) => {
  const files = readdirSync(built).filter((name) => /\.(js|wasm)$/.test(name));
  const sizes = files.map((name) => gzipSync(readFileSync(path.join(built, name))).length);
  const size = sizes.reduce((sum, one) => sum + one);
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 400_000, `${size} bytes`);
});

test("the manual's examples run in Node, and fit the types", () => {
  for (const page of [manual, path.join(built, "README.md")]) {
    assert.match(runProgram(blocks(page, "js").join("\n")), /^\d+ impacts/);
  }
});

test("the manual's rollback recipe guesses wrong, and ends in sync", () => {
  const [recipe] = blocks(path.join(root, "docs/games.md"), "js");
  assert.match(runProgram(recipe, "js"), /differed in [1-9]\d* frames. In sync at frame 240: true/);
});

test("the manual's plain page works, and the pinned hashes hold in Chromium", async (t) => {
  writeFileSync(path.join(folder, "plain.html"), blocks(manual, "html")[0]);
  const server = await serve(folder);
  t.after(server.close);
  await inPage(`${server.url}plain.html`, async (page) => {
    await page.getByText(/^\d+ impacts/).waitFor();
    const module = await page.evaluateHandle(() => import("masatsu"));
    const hashes = await module.evaluate(hashesOf, pinned);
    assert.deepEqual(hashes, pinned.map((pin) => pin.hash));
  });
});

test("Vite serves it and bundles it, without a warning", async (t) => {
  const warnings = [];
  const note = (text) => warnings.push(text);
  const customLogger = { ...vite.createLogger("error"), warn: note, warnOnce: note };
  const options = { root: folder, configFile: false, logLevel: "warn", customLogger };
  const live = await vite.createServer({ ...options, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => live.close());
  await live.listen();
  await inPage(live.resolvedUrls.local[0], (page) => says(page, "Red throws"));

  await vite.build(options);
  const server = await serve(path.join(folder, "dist"));
  t.after(server.close);
  await inPage(server.url, (page) => says(page, "Red throws"));
  assert.deepEqual(warnings, []);
});

test("the manual's esbuild recipe makes a bundle that runs in Node and in a page", async (t) => {
  const [recipe] = blocks(manual, "sh").filter((code) => code.includes("esbuild"));
  assert.deepEqual(blocks(path.join(built, "README.md"), "sh").at(-1), recipe);
  writeFileSync(path.join(folder, "main.js"), blocks(manual, "js")[0]);
  const esbuild = path.join(root, "bindings/js/node_modules/.bin/esbuild");
  run("sh", "-c", recipe.replace("npx esbuild", '"$0" --log-level=warning'), esbuild);
  const bundle = path.join(folder, "bundle");
  assert.deepEqual(readdirSync(bundle).sort(), ["main.js", "native_bg.wasm"]);
  assert.match(run("node", "bundle/main.js"), /^\d+ impacts/);

  writeFileSync(path.join(bundle, "index.html"), '<script type="module" src="main.js"></script>');
  const server = await serve(bundle);
  t.after(server.close);
  await inPage(server.url, async (page) => {
    const logged = page.waitForEvent("console", (line) => /^\d+ impacts/.test(line.text()));
    await Promise.all([logged, page.reload()]);
  });
});
