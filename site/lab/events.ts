import type { Given } from "./files.ts";

/** What the page's Rust listens for, each with its `detail`. */
interface LabEvents {
  /** The reader has changed a file. `isRewrite` if next to nothing of the old text is left. */
  "lab-edit": { path: string; text: string; isRewrite: boolean };
  /** The editor needs this file on show. */
  "lab-show": string;
  /** A count in the gutter was clicked. */
  "lab-count": { file: string; line: number };
  "lab-files": Given[];
  /** Another tab has changed the saved work. */
  "lab-work": undefined;
}

/** The event bubbles up to the window. */
export function announce<Name extends keyof LabEvents>(
  from: EventTarget,
  name: Name,
  detail?: LabEvents[Name],
): void {
  from.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
}
