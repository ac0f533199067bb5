import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const inWeb = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Runs clang for WebAssembly, with the public headers at hand, and returns what it prints. */
export function clang(flags, input = "") {
  const all = ["--target=wasm32-wasi", `-I${inWeb("../include")}`, ...flags];
  return execFileSync("clang", all, { input, encoding: "utf8", maxBuffer: 1 << 28, stdio: ["pipe", "pipe", "inherit"] });
}

export function generate(name, text) {
  mkdirSync(inWeb("src/generated"), { recursive: true });
  writeFileSync(inWeb(`src/generated/${name}`), `// Made by web/tools; do not edit.\n${text}\n`);
}
