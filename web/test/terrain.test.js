import assert from "node:assert/strict";
import test from "node:test";
import { atan2, cos, init, sin, Y_UP } from "jounce";
import { near, worldOn } from "./support.js";

await init();

test("a ramp has its height, normal and slope, with y up", () => {
  const { terrain } = worldOn((x) => 0.75 * x, { frame: Y_UP, waterLevel: 10 });
  near(terrain.heightAt(9, 50), 6.75);
  near(terrain.normalAt(9, 50), [-0.6, 0.8, 0]);
  near(terrain.slopeAt(9, 50), Math.atan(0.75));
  const ground = terrain.probe([{ x: 4, y: 0, z: 9 }, [20, 0, 9]], ["height", "waterDepth"]);
  near(ground.height, [3, 15]);
  near(ground.waterDepth, [7, 0]);
  const { min, max, frame, waterLevel, cell } = terrain.info();
  assert.deepEqual([min, max, frame.up, waterLevel, cell], [0, 150, "y", 10, [2, 2]]);
});

test("rays meet a ramp where geometry says, and a wall blocks sight", () => {
  const { terrain } = worldOn((x) => 0.75 * x);
  const hit = terrain.ray([0, 50, 30], [5, 0, 0]);
  near([hit.distance, ...hit.point, ...hit.normal], [40, 40, 50, 30, -0.6, 0, 0.8]);
  assert.equal(terrain.ray([0, 50, 30], [1, 0, 0], 39), null);
  near(terrain.rays([20, 20, 100], Float32Array.of(0, 0, -1, 0, 0, 1)).distance, [85, 0]);

  const walled = worldOn((x) => (x === 100 ? 10 : 0)).terrain;
  assert.equal(walled.sight([50, 50, 2], [150, 50, 2]), false);
  assert.equal(walled.sight([50, 50, 2], [90, 50, 2]), true);
  near(
    walled.sights(
      [50, 50, 2],
      [
        [150, 50, 17],
        [150, 50, 19],
      ],
    ),
    [0, 1],
  );
});

test("the mesh lies on the ground and faces up", () => {
  const { terrain } = worldOn((x, z) => x / 2 + z / 4, { frame: Y_UP });
  const { position, index } = terrain.mesh({ cells: { column: 1, row: 2, columns: 3, rows: 2 } });
  assert.deepEqual([position.length, index.length], [4 * 3 * 3, 3 * 2 * 6]);
  near(position.subarray(0, 3), [2, 2, 4]);
  const [a, b, c] = [...index].map((vertex) => position.subarray(3 * vertex));
  near((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]), 4);
  assert.equal(terrain.mesh({ skip: 10 }).position.length, 11 * 11 * 3);
});

test("edits show in the world's terrain, and are handed over once", () => {
  const world = worldOn(),
    samples = { column: 1, row: 1, columns: 2, rows: 1 };
  world.terrain.crater([100, 100, 0], 8, 4);
  near(
    [100, 104, 108].map((x) => world.terrain.heightAt(x, 100)),
    [-4, -3, 0],
  );
  const covers = ({ column, row, columns, rows }) => column <= 50 && 50 < column + columns && row <= 50 && 50 < row + rows;
  assert.ok(world.terrain.takeChanges().some(covers));
  assert.deepEqual(world.terrain.takeChanges(), []);
  world.terrain.setHeights(samples, [5, 6]);
  world.terrain.setSurfaces(samples, [7, 8]);
  near(world.terrain.getHeights(samples), [5, 6]);
  near(world.terrain.getSurfaces().subarray(100, 104), [0, 7, 8, 0]);
  assert.equal(world.terrain.surfaceAt(5, 3), 8);
});

test("the portable trigonometry agrees with Math", () => {
  near([sin(1), cos(1), atan2(1, -2)], [Math.sin(1), Math.cos(1), Math.atan2(1, -2)], 1e-6);
});
