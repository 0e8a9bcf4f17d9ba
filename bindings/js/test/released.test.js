// What was written against a release still works.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { root } from "../../../tests/browser/browser.js";
import { blocks, installedProject } from "./project.js";
import { publicNames } from "./public-names.js";
import { built } from "./support.js";

const released = path.join(root, "tests/released");
const { runProgram, remove } = installedProject();
after(remove);

for (const release of readdirSync(released).filter((name) => /^\d/.test(name))) {
  const frozen = (name) => path.join(released, release, "javascript", name);

  test(`the names of release ${release} are all there`, () => {
    const then = [...publicNames(frozen("types/index.d.ts"))];
    const now = publicNames(path.join(built, "index.d.ts"));
    assert.ok(then.includes('World.prototype.addBody(2).kind: "ball"'), "the types were not read");
    assert.deepEqual(then.filter((fact) => !now.has(fact)), []);
  });

  test(`the examples of release ${release} run, and fit the types`, () => {
    for (const page of ["manual.md", "readme.md"]) {
      assert.match(runProgram(blocks(frozen(page), "js").join("\n")), /^\d+ impacts/);
    }
  });

  // The types say what is offered, but the module decides what is taken and given.
  test(`the module takes the options of release ${release}, and gives its fields`, () => {
    assert.equal(runProgram(readFileSync(frozen("calls.js"), "utf8")), "Nothing is missing.\n");
  });
}
