import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import * as jounce from "jounce";
import { playGoldenScenes } from "./golden_scenes.js";
import { readFromCheckout, storedHashes } from "./support.js";

const wasm = readFileSync("node_modules/jounce/dist/jounce.wasm");

test("it says so if it is not loaded, and can be loaded after a failure", async () => {
  assert.throws(() => jounce.preset("jeep"), /await init\(\) first/);
  await assert.rejects(jounce.init(wasm.subarray(0, 100)), { status: "bad-file" });
  await jounce.init(wasm);
});

for (const simd of [true, false]) {
  test(`jounce.wasm gives the golden hashes ${simd ? "with" : "without"} SIMD`, async () => {
    await jounce.init(wasm);
    const world = new jounce.World(new jounce.Terrain({ heights: [0, 0, 0, 0], columns: 2, rows: 2 }), { simd });
    assert.equal(world.info().simd, simd);
    assert.deepEqual(playGoldenScenes(jounce, { simd }), storedHashes());
  });
}

test("the package has the version of the headers", async () => {
  await jounce.init(wasm);
  const [, version] = /#define JN_VERSION "(.*)"/.exec(readFromCheckout("include/jounce/base.h"));
  assert.equal(JSON.parse(readFileSync("node_modules/jounce/package.json")).version, version);
  assert.equal(jounce.version(), version);
});
