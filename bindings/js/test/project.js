// A user's project: an empty folder with the packed package installed in it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { built } from "./support.js";

const compiler = fileURLToPath(new URL("../node_modules/typescript/bin/tsc", import.meta.url));
const options = ["--noEmit", "--strict", "--skipDefaultLibCheck", "--module", "nodenext"];

/** A Markdown file's code blocks in one language. */
export function blocks(page, language) {
  const fence = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  return [...readFileSync(page, "utf8").matchAll(fence)].map(([, code]) => code);
}

export function installedProject() {
  const folder = mkdtempSync(path.join(tmpdir(), "masatsu-"));
  const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });
  writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
  const tarball = run("npm", "pack", "--silent", built).trim();
  run("npm", "install", "--offline", "--no-audit", `./${tarball}`);

  /** Type-checks a program and runs it, and gives what it printed. JSDoc counts only in "js". */
  function runProgram(source, language = "ts") {
    for (const name of ["program.ts", "program.js"]) writeFileSync(path.join(folder, name), source);
    run("node", compiler, ...options, "--checkJs", `program.${language}`);
    return run("node", "program.js");
  }

  return { folder, run, runProgram, remove: () => rmSync(folder, { recursive: true }) };
}
