// Keeps work in localStorage, one key for each file or answer, so that two tabs meet only when they
// edit the same one. What storage will not take stays in memory, where Export still finds it.
import { announce } from "../events.ts";
import {
  blank,
  fromStored,
  isSameProgram,
  lacksLaunchOf,
  parseJson,
  toStored,
  type Work,
} from "./format.ts";

const PREFIX = "whichthread.work.";
const unstored = new Map<string, Work>();
let hasAsked = false;

function storage(): Storage | undefined {
  try {
    // Browsers that block storage throw here, or give null.
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

function storedKeys(): string[] {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length));
}

function stored(key: string): string | undefined {
  return storage()?.getItem(PREFIX + key) ?? undefined;
}

export function load(key: string): Work | undefined {
  return unstored.get(key) ?? fromStored(parseJson(stored(key) ?? ""));
}

/** The keys of all readable work, the latest first. */
export function keys(): string[] {
  const all = [...new Set([...unstored.keys(), ...storedKeys()])];
  const dated = all.map((key) => ({ key, saved: load(key)?.saved ?? -1 }));
  return dated
    .filter(({ saved }) => saved >= 0)
    .sort((a, b) => b.saved - a.saved)
    .map(({ key }) => key);
}

/** Stores work as it is. Progress already made under that key is kept. */
export function put(key: string, work: Work): void {
  const old = load(key) ?? blank();
  const merged = {
    ...work,
    passed: work.passed || old.passed,
    passedCode: work.passedCode ?? old.passedCode,
    hints: Math.max(work.hints, old.hints),
  };
  const raw = stored(key);
  unstored.set(key, merged);
  try {
    // What this version cannot read, a newer one may.
    if (raw && !fromStored(parseJson(raw))) storage()?.setItem(PREFIX + newKey(), raw);
    storage()?.setItem(PREFIX + key, JSON.stringify(toStored(merged)));
    if (storage()) unstored.delete(key);
  } catch {
    // Storage is full, which `trouble` now reports.
  }
}

/** Saves an edit of `base`. If another tab has changed the code meanwhile, that is kept too. */
export function save(key: string, work: Work, base: Work): void {
  const old = load(key);
  if (old && !isSameProgram(old, base) && !isSameProgram(old, work))
    keepCopy(old, "from another tab");
  put(key, { ...work, saved: Date.now() });
  askToPersist();
}

/** Without this, a browser that is short of space may clear the site's storage. It may refuse. */
function askToPersist(): void {
  // WebKitGTK has no `navigator.storage`, and nor has a page served over plain HTTP.
  if (hasAsked || !("storage" in navigator)) return;
  hasAsked = true;
  navigator.storage.persist().catch(() => undefined);
}

/** Keeps work as a file of its own, unless there is one just like it, and gives that file's key. */
export function keepCopy(work: Work, why: string): string {
  const name = why ? `${work.name} (${why})` : work.name;
  const namesakes = keys().flatMap((key) => {
    const it = load(key);
    const isAlike =
      it?.name === name && it.exercise === work.exercise && it.handout === work.handout;
    return isAlike && key.startsWith("file-") ? [{ key, it }] : [];
  });
  const twin = namesakes.find(({ it }) => isSameProgram(it, work) && !lacksLaunchOf(it, work));
  // A file that is opened again, perhaps after a change in another editor, keeps its launch.
  const { launch, typed } = (work.launch.length === 0 && namesakes[0]?.it) || work;
  const copy = twin?.it ?? { ...work, name, launch, typed, passed: false, passedCode: undefined };
  const key = twin?.key ?? newKey();
  save(key, copy, copy);
  return key;
}

export function newKey(): string {
  const random = [...crypto.getRandomValues(new Uint32Array(2))];
  return `file-${random.map((number) => number.toString(36)).join("")}`;
}

export function remove(key: string): void {
  unstored.delete(key);
  storage()?.removeItem(PREFIX + key);
}

export function clear(): void {
  for (const key of [...unstored.keys(), ...storedKeys()]) remove(key);
}

/** Why some work would not survive a reload. */
export function trouble(): "blocked" | "full" | undefined {
  if (!storage()) return "blocked";
  for (const [key, work] of [...unstored]) put(key, work);
  return unstored.size > 0 ? "full" : undefined;
}

/** How many stored items are damaged, or from a newer version. */
export function unreadable(): number {
  return storedKeys().filter((key) => !load(key)).length;
}

export function watchOtherTabs(): void {
  addEventListener(
    "storage",
    ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && announce(window, "lab-work"),
  );
  // A page that comes back from the browser's history has missed those events.
  addEventListener("pageshow", ({ persisted }) => persisted && announce(window, "lab-work"));
  addEventListener("beforeunload", (event) => unstored.size > 0 && event.preventDefault());
}
