// Checks of what JavaScript callers pass, whom no compiler has stopped.
import { JounceError } from "../error.js";

/** "Float32Array" and so on. Unlike instanceof, it also knows arrays from another frame or sandbox. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (isList(value)) return `${classOf(value)}(${value.length})`;
  return value === null || typeof value !== "object" ? String(value) : classOf(value);
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new JounceError("invalid", `${name} must be ${wanted}, not ${show(value)}`);
}

export function number(name: string, value: unknown): number {
  return typeof value === "number" && !Number.isNaN(value) ? value : refuse(name, "a number", value);
}

export function finite(name: string, value: unknown): number {
  return Number.isFinite(value) ? (value as number) : refuse(name, "a finite number", value);
}

export function whole(name: string, value: unknown, least = 0, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  return refuse(name, `a whole number from ${least} to ${most}`, value);
}

export function oneOf<Name extends string>(name: string, value: unknown, names: readonly Name[]): Name {
  return names.includes(value as Name) ? (value as Name) : refuse(name, `one of "${names.join('", "')}"`, value);
}

/** Refuses anything but an object with only these keys. */
export function only<Options extends object>(name: string, options: Options, keys: readonly (keyof Options)[]): Options {
  if (classOf(options) !== "Object") refuse(name, "an object", options);
  for (const key of Object.keys(options)) {
    if (!keys.includes(key as keyof Options)) {
      throw new JounceError("invalid", `"${key}" is unknown in ${name}, which takes: ${keys.join(", ")}`);
    }
  }
  return options;
}
