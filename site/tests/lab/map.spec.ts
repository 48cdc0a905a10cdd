import { expect, expectAccessible, test } from "../support/test.ts";
import {
  button,
  element,
  field,
  goTo,
  link,
  open,
  run,
  status,
  story,
  tab,
  tabTo,
  thread,
} from "./lab.ts";

test("the map works both ways, with the numbers in", async ({ page }) => {
  await open(page);
  await tab(page, "Map");
  await element(page, 9).hover();
  await expect(thread(page, 9)).toHaveAttribute("data-lit", "partner");
  await expect(story(page)).toContainText("line 8 block 2, thread 1 writes 81");
  await thread(page, 14).click();
  await expect(element(page, 14)).toHaveAttribute("data-lit", "partner");
  await expect(story(page)).toContainText(
    "i = blockIdx.x * blockDim.x + threadIdx.x = 3 * 4 + 2 = 14",
  );
  await expect(story(page)).toContainText("if i < n: 14 < 19 is true");
  await button(story(page), /^writes d_out\[14\] = .*196/).click();
  await expect(element(page, 14)).toHaveAttribute("aria-selected", "true");
});

test("collisions and both ends are marked, launch by launch and array by array", async ({
  page,
}) => {
  await open(page);
  await run(
    page,
    `__global__ void collide(int* a) { a[threadIdx.x] = blockIdx.x; }
     __global__ void shift(const int* a, int* b) {
         int i = threadIdx.x;
         b[i] = a[i - 1] + a[i + 1];
     }
     int main() {
         int *a, *b;
         cudaMalloc(&a, 16); cudaMalloc(&b, 16);
         collide<<<3, 4>>>(a);
         shift<<<1, 4>>>(a, b);
     }`,
  );
  await tab(page, "Map");
  await page.getByLabel("launch", { exact: true }).selectOption({ index: 0 });
  await expect(page.locator("#map .contested")).toHaveText(["0×3", "1×3", "2×3", "3×3"]);
  await element(page, 1).click();
  await expect(page.locator("#map .thread[data-lit]")).toHaveCount(3);

  await page.getByLabel("launch", { exact: true }).selectOption({ index: 1 });
  await button(page, "a read").click();
  await expect(page.locator("#map .element.overrun")).toHaveText(["−1", "4"]);
  await button(page, "1 before the start").click();
  await expect(story(page)).toContainText("a[-1], before the start");
  await expect(page.locator("#map .thread[data-lit]")).toHaveAttribute("data-thread", "0");
  await expectAccessible(page);
});

test("an image has a width that the reader can correct", async ({ page }) => {
  await open(page, "example=image-without-guard");
  await tab(page, "Map");
  const width = field(page, "row width");
  const left = async (index: number) => (await element(page, index).boundingBox())?.x;
  await expect(width).toHaveValue("7");
  expect(await left(7)).toBe(await left(0));
  await width.fill("5");
  await width.press("Enter");
  await expect.poll(async () => (await left(5)) === (await left(0))).toBe(true);
  await width.fill("0");
  await width.press("Enter");
  await expect(page.locator("#map .complaint")).toHaveText("A row has from 1 to 35 elements.");
  await element(page, 3).click();
  await expect(page.locator("#map .complaint")).toBeEmpty();

  await run(page);
  await tab(page, "Map");
  await expect(width).toHaveValue("5");
  await expect.poll(async () => (await left(5)) === (await left(0))).toBe(true);
});

test("a large image uses the explorer, down to one thread", async ({ page }) => {
  await open(page, "example=large-image");
  await expect(status(page)).toHaveText(/^No faults found/);
  await expect(field(page, "row width")).toHaveValue("640");
  await goTo(page, { element: "33, 17" });
  await expect(story(page)).toContainText("image[10913]");
  await expect(story(page)).toContainText("block (1,1), thread (1,1) writes 200");
  await page.locator("#explorer canvas").press("+");
  await page.locator("#explorer canvas").press("Home");
  await page.locator("#explorer canvas").click({ position: { x: 200, y: 150 } });
  await expect(story(page)).not.toContainText("image[10913]");

  await goTo(page, { block: "19,22", thread: "0,15" });
  await expect(story(page)).toContainText("608 < 640 && 367 < 360 is false");
  await goTo(page, { block: "20,0" });
  await expect(page.locator("#map .complaint")).toContainText("20 × 23 blocks");
  await expectAccessible(page);
});

test("a shared array is shown for the block that a finding or a thread names", async ({ page }) => {
  await open(page);
  await run(
    page,
    `__global__ void k(int* out) {
       __shared__ int s[4];
       s[blockIdx.x + threadIdx.x] = 7;
       out[blockIdx.x * 4 + threadIdx.x] = 1;
     }
     int main() { int* out; cudaMalloc(&out, 32); k<<<2, 4>>>(out); }`,
  );
  await button(page, "Show element 4").click();
  await expect(story(page)).toContainText("s[4], past the end, in block 1");
  await expect(story(page)).toContainText("block 1, thread 3 writes it");
  await expect(page.locator("#legend")).toContainText(/block 1.*1 past the end/);
  await page.goto(await link(page));
  await expect(story(page)).toContainText("s[4], past the end, in block 1");

  await goTo(page, { block: "0", thread: "2" });
  await expect(page.locator("#legend")).toContainText("that of block 0");
  await expect(page.locator("#legend")).not.toContainText("past the end");
});

test("an output lights its row and its column, through tiles, by keyboard too", async ({
  page,
}) => {
  await open(page, "example=tiled-product");
  await tabTo(page, page.locator('#map .element[tabindex="0"]'));
  for (const key of ["Control+Home", "ArrowDown", "ArrowDown", "End", "ArrowLeft", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(page.locator("#inputs")).toContainText("C[22] is computed from");
  await expect(page.locator("#inputs figcaption")).toHaveText([
    "A 12 elements: row 2",
    "B 12 elements: column 6",
    "As 4 elements: row 2",
    "Bs 4 elements: column 2",
  ]);
  await expectAccessible(page);

  await button(page, "As shared").click();
  await goTo(page, { element: "[2][3]" });
  await expect(element(page, 11)).toHaveText("[2][3]");
  await expect(story(page)).toContainText("As[2][3], in block");
});

test("a warp is a row of 32, and a matrix has the rows of its index", async ({ page }) => {
  await open(page);
  await run(
    page,
    `__global__ void line(int* a) { a[blockIdx.x * 64 + threadIdx.x] = 1; }
     __global__ void rows(int* a, int across) { a[blockIdx.x * across + threadIdx.x] = 1; }
     int main() {
       int *a, *b;
       cudaMalloc(&a, 128 * 4); cudaMalloc(&b, 37 * 50 * 4);
       line<<<2, 64>>>(a);
       rows<<<37, 50>>>(b, 50);
     }`,
  );
  await tab(page, "Map");
  await page.getByLabel("launch", { exact: true }).selectOption({ index: 0 });
  const top = async (id: number) => (await thread(page, id).boundingBox())?.y;
  expect(await top(31)).toBe(await top(0));
  expect(await top(32)).not.toBe(await top(0));
  await page.getByLabel("launch", { exact: true }).selectOption({ index: 1 });
  await expect(page.locator("#explorer")).toContainText("In rows of 50.");
});
