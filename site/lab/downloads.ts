// Files that the reader saves.
import { zipSync } from "fflate";

export function download(name: string, contents: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadZip(name: string, files: Map<string, Uint8Array>): void {
  download(name, zipSync(Object.fromEntries(files)));
}
