// All of a reader's work as one JSON file.
import {
  fields,
  fromStored,
  isSameProgram,
  lacksLaunchOf,
  parseJson,
  toStored,
  VERSION,
  type Work,
} from "./format.ts";
import { keepCopy, keys, load, put } from "./store.ts";

const FORMAT = "whichthread-work";

export function exportWork(): string {
  const entries = keys().flatMap((key) => {
    const work = load(key);
    return work ? [[key, toStored(work)] as const] : [];
  });
  const archive = { format: FORMAT, version: VERSION, work: Object.fromEntries(entries) };
  return JSON.stringify(archive, null, 2);
}

/** Adds an export to the work here, and says how many items it held. Throws a sentence. */
export function importWork(text: string): number {
  const { format, version, work } = fields(parseJson(text));
  if (format !== FORMAT) throw "This file is not an export of work, or it is damaged.";
  if (version !== VERSION) throw "This export was made by a newer version of whichthread.";
  const items = Object.entries(fields(work)).map(([key, value]) => {
    const item = fromStored(value);
    if (!item || !/^[\w.-]+$/.test(key)) throw "This export is damaged, so nothing was imported.";
    return { key, item };
  });
  for (const { key, item } of items) add(key, item);
  return items.length;
}

/** Nothing is overwritten: where the code or its launch differs, the import is kept beside it. */
function add(key: string, item: Work): void {
  const here = load(key) ?? item;
  const isSameCode = isSameProgram(here, item);
  if (!isSameCode || lacksLaunchOf(here, item)) keepCopy(item, "imported");
  // The import's pass says nothing of other code, unless it names that code.
  const fallback = isSameCode || here.passed || !item.passed ? undefined : "";
  const passedCode = here.passedCode ?? item.passedCode ?? fallback;
  put(key, { ...here, passed: item.passed, passedCode, hints: item.hints });
}
