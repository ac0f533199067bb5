import { call, structsOut } from "./core/call.js";
import { Pointer } from "./core/pointers.js";
import * as rows from "./core/rows.js";
import { constants } from "./generated/abi.js";
import { Terrain } from "./terrain.js";
import type { Area, Point, Rect } from "./types.js";

/** The ground as one world has it, which lives as long as that world. Edits show at once, and only in that world. */
export class WorldTerrain extends Terrain {
  readonly #world: Pointer;

  private constructor(world: Pointer) {
    super(new Pointer(() => call("jn_world_terrain", world)));
    this.#world = world;
  }

  /** @internal */
  static of(world: Pointer): WorldTerrain {
    return new WorldTerrain(world);
  }

  /** Digs a bowl under a point. A negative depth makes a mound. */
  crater(point: Point, radius: number, depth: number): void {
    call("jn_crater", this.#world, rows.points("point", rows.point("point", point), 1), radius, depth);
  }

  raise(area: Area, by: number): void {
    call("jn_raise", this.#world, rows.area(area), by);
  }

  /** Sets the area to `height`, and eases the ground within `margin` of it towards that. */
  flatten(area: Area, height: number, margin = 0): void {
    call("jn_flatten", this.#world, rows.area(area), height, margin);
  }

  /** Gives a surface, from 0 to 255, to each cell whose centre is in the area. */
  paint(area: Area, surface: number): void {
    call("jn_paint", this.#world, rows.area(area), surface);
  }

  setHeights(samples: Rect, heights: ArrayLike<number>): void {
    call(
      "jn_set_heights",
      this.#world,
      samples,
      rows.heightsIn(heights, rows.sizeOfRect("samples", samples, constants.JN_MAX_SAMPLES)),
    );
  }

  setSurfaces(cells: Rect, surfaces: ArrayLike<number>): void {
    call(
      "jn_set_surfaces",
      this.#world,
      cells,
      rows.surfacesIn(surfaces, rows.sizeOfRect("cells", cells, constants.JN_MAX_SAMPLES)),
    );
  }

  /** The rectangles of cells that have changed since the last call, for meshing anew. */
  takeChanges(): Rect[] {
    const changes: Rect[] = [],
      room = 64;
    for (let count = room; count > 0;) {
      const taken = structsOut("jn_rect", room, (out) => (count = call("jn_take_changes", this.#world, out, room)));
      changes.push(...taken.slice(0, count));
    }
    return changes;
  }
}
