import { call } from "./core/call.js";
import { finite } from "./core/checks.js";

/** A sine with the same bits on every machine, unlike `Math.sin`. */
export const sin = (radians: number): number => call("jn_sin", finite("radians", radians));
/** A cosine with the same bits on every machine. */
export const cos = (radians: number): number => call("jn_cos", finite("radians", radians));
/** An arc tangent with the same bits on every machine. */
export const atan2 = (y: number, x: number): number => call("jn_atan2", finite("y", y), finite("x", x));
