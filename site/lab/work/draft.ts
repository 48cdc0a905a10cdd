// The editor can be typed in before the rest of the page has loaded. That text is saved as a new
// file, and the address turns to it, so the page opens it as it would any other.
import { blank, type Work } from "./format.ts";
import { newKey, save } from "./store.ts";

const key = newKey();
let draft: Work = { ...blank(), name: "untitled.cu", isNameProvisional: true };

export function saveDraft(code: string): void {
  const base = draft;
  draft = { ...base, code };
  save(key, draft, base);
  location.hash = `file=${key}`;
}
