// Links the core's archive into dist/jounce.wasm, with the functions that the source names, and embeds a copy.
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { clang, generate, inWeb } from "./clang.js";

const sources = readdirSync(inWeb("src"), { recursive: true }).filter((path) => /^(?!generated).*\.ts$/.test(path));
const text = sources.map((path) => readFileSync(inWeb(`src/${path}`), "utf8")).join("");
const names = new Set(["malloc", "calloc", "free", ...text.match(/(?<=call\(\s*")jn_\w+/g)]);

mkdirSync(inWeb("dist"), { recursive: true });
// The stack is as in cmake/wasm32-wasi.cmake.
clang([
  "-mexec-model=reactor",
  "-Wl,-z,stack-size=1048576,--stack-first,--strip-all",
  ...[...names].map((name) => `-Wl,--export=${name}`),
  process.argv[2],
  "-o",
  inWeb("dist/jounce.wasm"),
]);
generate("binary.ts", `export const base64: string = "${readFileSync(inWeb("dist/jounce.wasm"), "base64")}";`);
