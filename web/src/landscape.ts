import { call } from "./core/call.js";
import { only, whole } from "./core/checks.js";
import { copyOut } from "./core/pointers.js";
import { constants } from "./generated/abi.js";
import type { Vec2 } from "./types.js";

export interface GridSize {
  /** Samples along the first ground axis: 33 samples 1 m apart span 32 m. */
  columns: number;
  /** Samples along the second. */
  rows: number;
  /** From one sample to the next: on both axes, or on each. Default: 1. */
  cell?: number | Readonly<Vec2>;
}

export interface LandscapeOptions extends GridSize {
  seed?: number;
  /** Roughly the metres from the valley's floor to the hilltops. Default: 60. */
  relief?: number;
}

/** Heights in metres, with their grid: ready for `new Terrain({ ...landscape })`. */
export interface Landscape extends GridSize {
  heights: Float32Array;
}

/** @internal */
export function checkGrid({ columns, rows, cell }: GridSize) {
  return {
    columns: whole("columns", columns, 2, constants.JN_MAX_SAMPLES),
    rows: whole("rows", rows, 2, constants.JN_MAX_SAMPLES),
    cell: typeof cell === "number" ? ([cell, cell] as const) : cell,
  };
}

/** Rolling hills, a winding valley and patches of rough ground, with the same bits on every machine. */
export function generateLandscape(options: LandscapeOptions): Landscape {
  const grid = checkGrid(only("the landscape's options", options, ["columns", "rows", "cell", "seed", "relief"]));
  const heights = new Float32Array(grid.columns * grid.rows);
  call("jn_generate_landscape", { ...options, ...grid }, copyOut(heights));
  return { ...grid, heights };
}
