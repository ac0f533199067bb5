// The one instance of the WebAssembly, and its memory. No view of that memory ever leaves the package.
import { JounceError } from "../error.js";

type Exports = Record<string, (...values: (number | bigint)[]) => number | bigint> & {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): number;
  calloc(count: number, bytes: number): number;
  free(address: number): void;
};

let instance: Exports | undefined;
let lastView: DataView | undefined;

export async function start(module: WebAssembly.Module): Promise<void> {
  // The C library refers to files for its stdio, of which the core uses only the formatting.
  const imports: Record<string, Record<string, () => never>> = {};
  for (const wanted of WebAssembly.Module.imports(module)) {
    (imports[wanted.module] ??= {})[wanted.name] = () => {
      throw new JounceError("unsupported", `the core called ${wanted.name}`);
    };
  }
  const started = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  if (!("jn_version" in started)) throw new JounceError("bad-file", "this WebAssembly is not jounce.wasm");
  started._initialize();
  instance = started;
}

export function core(): Exports {
  if (!instance) throw new JounceError("invalid", "jounce is not loaded: await init() first");
  return instance;
}

/** Good only until the next allocation, which may move the memory. */
export function view(): DataView {
  const { buffer } = core().memory;
  if (lastView?.buffer !== buffer) lastView = new DataView(buffer);
  return lastView;
}

export function textAt(address: number): string {
  const bytes = new Uint8Array(view().buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** The memory that one call borrows, and what to copy out of it if the call succeeds. */
export class Scratch {
  readonly #addresses: number[] = [];
  readonly afterwards: (() => void)[] = [];

  allocate(bytes: number, zeroed = true): number {
    const size = Math.max(bytes, 1);
    const address = size >= 2 ** 32 ? 0 : (zeroed ? core().calloc(1, size) : core().malloc(size)) >>> 0;
    if (!address) throw new JounceError("no-memory", `WebAssembly has no room for ${bytes} more bytes`);
    this.#addresses.push(address);
    return address;
  }

  release(): void {
    for (const address of this.#addresses) core().free(address);
  }
}
