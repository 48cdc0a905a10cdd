import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./support/test.ts";

const SNAPSHOTS = new URL("../../crates/cli/tests/replay/snapshots/", import.meta.url);

// naga lets a barrier stand where threads may disagree. A browser does not.
test("the WGSL of every sample compiles in the browser", { tag: "@webgpu" }, async ({ page }) => {
  const shaders = readdirSync(SNAPSHOTS).map((name) => {
    const snapshot = readFileSync(new URL(name, SNAPSHOTS), "utf8");
    return { name, code: snapshot.replace(/^---[^]*?\n---/, "") };
  });
  const divergent = `@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
    if i == 0 { return; } workgroupBarrier(); }`;
  expect(shaders.length).toBeGreaterThan(40);

  await page.goto("./");
  const errors = await page.evaluate(
    async (all) => {
      const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
      const checks = all.map(async ({ name, code }) => {
        const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
        return messages
          .filter(({ type }) => type === "error")
          .map((it) => `${name}: ${it.message}`);
      });
      return (await Promise.all(checks)).flat();
    },
    [...shaders, { name: "divergent", code: divergent }],
  );
  expect(errors).toEqual([expect.stringMatching(/^divergent: .*uniform/)]);
});
