/** The parts of the site. A reader's browser keeps each from the first time that it is opened. */
export const PARTS = ["notice", "lesson", "shared-memory", "lab"] as const;
export type Part = (typeof PARTS)[number];

/** One build of the site, as its service worker knows it. */
export interface Release {
  /** A digest of all the files. */
  id: string;
  /** Each file's path within the site, and its subresource integrity value. */
  files: Record<string, string>;
}

/** The lab's files have the word "lab" in their path. A lesson holds its own copy of each listing. */
export function partOf(path: string): Part {
  if (path.split(/[/._-]/).includes("lab") || path.startsWith("listings/")) return "lab";
  if (path.startsWith("shared-memory")) return "shared-memory";
  return path === "offline.html" ? "notice" : "lesson";
}

/** What is kept for the reader of a page. The lab leads back to the front page. */
export function partsFor(page: string): Part[] {
  const own = partOf(page);
  return own === "lab" ? ["lesson", own] : [own];
}
