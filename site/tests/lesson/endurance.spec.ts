// A reader who drags the sliders for an hour must not run the tab out of memory.
import type { CDPSession, Page } from "@playwright/test";
import { expect, test } from "../support/test.ts";
import { type Figure, openFigure } from "./figure.ts";

declare global {
  interface Window {
    memory: WebAssembly.Memory;
    buffers: { made: number; alive: number };
  }
}

test(
  "memory and GPU buffers level off over 1,000 changes",
  { tag: "@webgpu" },
  async ({ page }) => {
    test.slow();
    await page.addInitScript(watchAllocations);
    const figure = await openFigure(page, "fig-2d");
    const devtools = await page.context().newCDPSession(page);

    await drag(figure, 500);
    const halfway = await footprint(page, devtools);
    await drag(figure, 500);
    const end = await footprint(page, devtools);

    expect(end.made - halfway.made).toBeGreaterThanOrEqual(500);
    expect(end.alive).toBeLessThanOrEqual(halfway.alive);
    expect(end.nodes).toBeLessThanOrEqual(halfway.nodes + 50);
    expect(end.listeners).toBeLessThanOrEqual(halfway.listeners + 10);
    expect(end.wasmBytes).toBeLessThanOrEqual(halfway.wasmBytes + 2 * 65_536);
    expect(end.heapBytes).toBeLessThanOrEqual(halfway.heapBytes + 1_000_000);
  },
);

/** Moves the sliders in turn, waits for each change's dispatch, and ends where it always does. */
async function drag(figure: Figure, changes: number): Promise<void> {
  await figure.root.evaluate(async (root, count) => {
    const sliders = [...root.querySelectorAll<HTMLInputElement>("[type=range]")];
    const verdict = () => root.querySelector("[data-verdict]")?.getAttribute("data-verdict");
    for (let change = 0; change < count; change++) {
      const slider = sliders[change % sliders.length]!;
      slider.value = String(2 + (Math.floor(change / sliders.length) % 5));
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      do await new Promise((resolve) => setTimeout(resolve));
      while (verdict() === "running");
    }
  }, changes);
  await figure.expectConfirmed(36, true);
}

async function footprint(page: Page, devtools: CDPSession) {
  // Finalisers release wasm's side of a closure only after a first collection.
  for (let pass = 0; pass < 3; pass++) await page.requestGC();
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  const own = await page.evaluate(() => ({
    ...window.buffers,
    wasmBytes: window.memory.buffer.byteLength,
  }));
  return { ...own, nodes, listeners: jsEventListeners, heapBytes: usedSize };
}

/** Runs in the page, before its own scripts. */
function watchAllocations(): void {
  const buffers = (window.buffers = { made: 0, alive: 0 });
  const create = Reflect.get(GPUDevice.prototype, "createBuffer");
  const destroy = Reflect.get(GPUBuffer.prototype, "destroy");
  const alive = new WeakSet<GPUBuffer>();
  GPUDevice.prototype.createBuffer = function (descriptor) {
    const buffer = create.call(this, descriptor);
    alive.add(buffer);
    buffers.made++;
    buffers.alive++;
    return buffer;
  };
  GPUBuffer.prototype.destroy = function () {
    if (alive.delete(this)) buffers.alive--;
    return destroy.call(this);
  };
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...source) => {
    const loaded = await instantiate(...source);
    window.memory = Object.values(loaded.instance.exports).find(
      (own) => own instanceof WebAssembly.Memory,
    )!;
    return loaded;
  };
}
