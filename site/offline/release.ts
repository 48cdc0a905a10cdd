/** The parts of the site. A reader's browser keeps each from the first time that it is opened. */
export type Part = "lesson" | "lab";

/** One build of the site, as its service worker knows it. */
export interface Release {
  /** A digest of all the files. */
  id: string;
  /** Each file's path within the site, and its subresource integrity value. */
  files: Record<string, string>;
}

/** The lab's files have the word "lab" in their path. The lesson holds its own copy of each listing. */
export function partOf(path: string): Part {
  return path.split(/[/._-]/).includes("lab") || path.startsWith("listings/") ? "lab" : "lesson";
}
