import { call } from "./core/call.js";
import { core, start, textAt } from "./core/heap.js";
import { JounceError } from "./error.js";

/** The address of `jounce.wasm`, as a string or a `URL`, or its bytes. */
export type WasmSource = string | { readonly href: string } | ArrayBuffer | Uint8Array;

async function bytesOf(source?: WasmSource): Promise<BufferSource> {
  if (source === undefined) {
    // As a module, it is found by every bundler, by node and by a bare page, with no setting.
    const text = atob((await import("./generated/binary.js")).base64),
      bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  }
  if (typeof source !== "string" && !("href" in source)) return source as BufferSource;
  const response = await fetch(typeof source === "string" ? source : source.href);
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  return response.arrayBuffer();
}

let loading: Promise<void> | undefined;

async function load(source?: WasmSource): Promise<void> {
  try {
    await start(await WebAssembly.compile(await bytesOf(source)));
  } catch (cause) {
    loading = undefined;
    throw new JounceError("bad-file", `cannot load jounce.wasm, which needs WebAssembly with SIMD: ${String(cause)}`);
  }
}

/** Loads the WebAssembly: the package's own copy, or else `source`. Await it before any other call; a second does nothing. */
export function init(source?: WasmSource): Promise<void> {
  return (loading ??= load(source));
}

/** The library's version, such as "1.2.0". */
export function version(): string {
  return textAt(call("jn_version"));
}

/** Builds that agree on it give the same bits for the same commands. Peers should compare it before a match. */
export function simulationVersion(): number {
  return call("jn_simulation_version");
}

/** The size of the WebAssembly memory that all terrains and worlds share. It is used again, but never shrinks. */
export function memoryBytes(): number {
  return core().memory.buffer.byteLength;
}
