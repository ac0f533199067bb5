import { call, hex, structOut } from "./core/call.js";
import { classOf, refuse } from "./core/checks.js";
import { copyIn, type Pointer } from "./core/pointers.js";
import type { Unit } from "./types.js";

/** A world's whole state, as bytes that jounce reads on any platform. */
export type Snapshot = Uint8Array | ArrayBuffer;

export interface SnapshotInfo {
  formatVersion: number;
  simulationVersion: number;
  hasMap: boolean;
  terrainHash: string;
  steps: number;
}

export interface Difference {
  /** The first that differs, or null if the difference is in no unit. */
  unit: Unit | null;
  /** Such as "pitch". */
  field: string;
  /** As stored: the world's, and the snapshot's. */
  values: [number, number];
}

/** @internal */
export function snapshotIn(snapshot: Snapshot): [Pointer, number] {
  const bytes = classOf(snapshot) === "ArrayBuffer" ? new Uint8Array(snapshot) : (snapshot as Uint8Array);
  if (classOf(bytes) !== "Uint8Array") refuse("snapshot", "a Uint8Array or an ArrayBuffer", snapshot);
  return [copyIn(bytes), bytes.length];
}

/** Also checks that the snapshot is whole. */
export function describeSnapshot(snapshot: Snapshot): SnapshotInfo {
  const info = structOut("jn_snapshot_info", (out) => call("jn_snapshot_describe", ...snapshotIn(snapshot), out));
  const { formatVersion, simulationVersion, hasMap } = info;
  return { formatVersion, simulationVersion, hasMap, terrainHash: hex(info.terrainHash), steps: Number(info.steps) };
}
