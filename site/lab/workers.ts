// The page's end of its workers. Each has a name, starts when first asked, and answers in order.
import { XzReadableStream } from "xz-decompress";
import type { FromWorker } from "./worker.ts";

interface Pending {
  request: Uint8Array;
  onProgress(progress: Uint8Array): void;
  resolve(reply: Uint8Array): void;
  reject(why: string): void;
}

const NOT_LOADED = "The simulator could not be loaded. Check the connection and reload the page.";
const lines = new Map<string, Line>();
let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiled once, so that a worker restarts quickly after Stop. */
export function workerModule(): Promise<WebAssembly.Module> {
  compiled ??= fetch(new URL(WORKER_WASM, import.meta.url))
    .then(async (response) => new XzReadableStream((await response.blob()).stream()))
    .then((unpacked) => new Response(unpacked).arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes));
  compiled.catch(() => (compiled = undefined));
  return compiled;
}

class Line {
  private readonly worker = new Worker(new URL(WORKER_SCRIPT, import.meta.url), { type: "module" });
  private readonly ready = workerModule().then((module) => this.worker.postMessage(module));
  readonly pending: Pending[] = [];

  constructor(private readonly name: string) {
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.hear(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end(NOT_LOADED);
    };
  }

  send(pending: Pending): void {
    this.pending.push(pending);
    this.ready.then(
      () => this.worker.postMessage(pending.request),
      () => this.end(NOT_LOADED),
    );
  }

  end(why: string): void {
    this.worker.terminate();
    if (lines.get(this.name) === this) lines.delete(this.name);
    for (const pending of this.pending.splice(0)) pending.reject(why);
  }

  private hear(message: FromWorker): void {
    if ("progress" in message) this.pending[0]?.onProgress(message.progress);
    else if ("reply" in message) this.pending.shift()?.resolve(message.reply);
    else this.restart(`The simulator gave up (${message.crash}).`);
  }

  /** A crash fails only the request that caused it. */
  private restart(why: string): void {
    const innocent = this.pending.splice(1);
    this.end(why);
    for (const pending of innocent) lineFor(this.name).send(pending);
  }
}

function lineFor(name: string): Line {
  const line = lines.get(name) ?? new Line(name);
  lines.set(name, line);
  return line;
}

/** Rejects with a sentence for the reader. */
export function ask(
  name: string,
  request: Uint8Array,
  onProgress: (progress: Uint8Array) => void,
): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    lineFor(name).send({ request, onProgress, resolve, reject });
  });
}

/** Ends a worker, which also gives its memory back. */
export function end(name: string): void {
  lines.get(name)?.end("Stopped.");
}

/** Ends a worker if it is busy. One that is idle keeps its latest run, and need not start again. */
export function interrupt(name: string): void {
  if (lines.get(name)?.pending.length) end(name);
}
