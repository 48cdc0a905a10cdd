/** What the page's Rust listens for on the document. It then asks for the details. */
export type LabEvent = "lab-edit" | "lab-run" | "lab-files" | "lab-work";

export function announce(event: LabEvent): void {
  document.dispatchEvent(new Event(event));
}
