// Files that the reader drops or chooses.
import { unzipSync } from "fflate";
import { announce } from "./events.ts";

export interface Given {
  /** With its folders, if a folder was given. A folder's own ends with `/`. */
  path: string;
  /** How many folders deep it lay in what was given. */
  depth: number;
  /** The `data-purpose` of the input that it was chosen with, or else `dropped`. */
  purpose: string;
  size(): Promise<number>;
  /** Its first bytes. */
  read(most: number): Promise<ArrayBuffer>;
}

/** Files that come before the page is `ready` wait for it. */
export function watchForFiles(ready: Promise<unknown>): void {
  const offer = async (files: Given[] | Promise<Given[]>) => {
    await ready;
    announce(window, "lab-files", await files);
  };
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  const showTarget = (shown: boolean) => document.body.classList.toggle("dropping", shown);
  addEventListener("dragover", (event) => showTarget(hasFiles(event)) && event.preventDefault());
  addEventListener("dragleave", (event) => event.relatedTarget ?? showTarget(false));
  // Capturing comes before the editor, which would paste the file into the open one.
  addEventListener(
    "drop",
    (event) => {
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      showTarget(false);
      void offer(Promise.all([...event.dataTransfer.items].map(dropped)).then((all) => all.flat()));
    },
    { capture: true },
  );
  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files) return;
    const purpose = target.dataset.purpose ?? "";
    const chosen = (file: File) => found(file.webkitRelativePath || file.name, async () => file);
    void offer([...target.files].map((file) => ({ ...chosen(file), purpose })));
    // So that choosing the same file again is a change.
    target.value = "";
  });
}

function found(path: string, open: () => Promise<Blob>): Given {
  return {
    path,
    depth: path.replace(/\/$/, "").split("/").length - 1,
    purpose: "dropped",
    size: async () => (await open()).size,
    read: async (most) => (await open()).slice(0, most).arrayBuffer(),
  };
}

async function dropped(item: DataTransferItem): Promise<Given[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return inside(entry);
  return file ? [found(file.name, async () => file)] : [];
}

async function inside(entry: FileSystemEntry): Promise<Given[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    const file = entry as FileSystemFileEntry;
    return [found(path, () => new Promise<File>((ok, fail) => file.file(ok, fail)))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  let files = [found(`${path}/`, async () => new Blob())];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((ok) =>
      reader.readEntries(ok, () => ok([])),
    );
    if (batch.length === 0) return files;
    files = files.concat(...(await Promise.all(batch.map(inside))));
  }
}

/** The files in a zip. Each is unpacked only when it is read. Throws if the zip is damaged. */
export function unzip(archive: Uint8Array): Given[] {
  const files: Given[] = [];
  unzipSync(archive, {
    filter({ name, originalSize }) {
      const unpack = async () =>
        new Blob(Object.values(unzipSync(archive, { filter: (it) => it.name === name })));
      files.push({ ...found(name.replaceAll("\\", "/"), unpack), size: async () => originalSize });
      return false;
    },
  });
  return files;
}

/** One of the site's own files, or nothing if it cannot be had. */
export async function fetchText(path: string): Promise<string | undefined> {
  const response = await fetch(path).catch(() => undefined);
  return response?.ok ? response.text() : undefined;
}
