// Files that the reader drops, chooses or saves.
import { announce } from "./events.ts";

export interface Given {
  /** With its folders, if a folder was given. */
  path: string;
  text: string;
  /** Why there is no text. */
  problem: string | undefined;
  /** Whether it was chosen as a student's answer, whatever it holds. */
  isAnswer: boolean;
}

const MIB = 1 << 20;
const MOST_FILES = 2000;
/** What counts as an answer inside a folder. A file given by itself may have any name. */
const IN_FOLDER = /^(?!.*\/(\.|__MACOSX\/)).*\.cu$/i;
let given: Given[] = [];

/** The files that the latest `lab-files` event announced. */
export function takeFiles(): Given[] {
  return given.splice(0);
}

export function watchForFiles(): void {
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
      void Promise.all([...event.dataTransfer.items].map(dropped)).then((all) => offer(all.flat()));
    },
    { capture: true },
  );
  addEventListener("click", ({ target }) => {
    const input = target instanceof HTMLElement && target.dataset.choose;
    if (input) document.getElementById(input)?.click();
  });
  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files) return;
    const files = [...target.files].map((file): Found => [
      file.webkitRelativePath || file.name,
      file,
    ]);
    void offer(
      files.filter(([path]) => !target.webkitdirectory || IN_FOLDER.test(path)),
      target.id.startsWith("answer"),
    );
    // So that choosing the same file again is a change.
    target.value = "";
  });
}

type Found = [path: string, file: File | undefined];

async function dropped(item: DataTransferItem): Promise<Found[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return inside(entry);
  return file ? [[file.name, file]] : [];
}

async function inside(entry: FileSystemEntry): Promise<Found[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    if (!IN_FOLDER.test(path)) return [];
    const file = new Promise<File>((ok, fail) => (entry as FileSystemFileEntry).file(ok, fail));
    return [[path, await file.catch(() => undefined)]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((ok) =>
      reader.readEntries(ok, () => ok([])),
    );
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(inside))).flat());
  }
}

async function offer(files: Found[], isAnswer = false): Promise<void> {
  const tooMany = `there are ${files.length} files, and the most is ${MOST_FILES}`;
  given =
    files.length > MOST_FILES
      ? [{ path: "The selection", text: "", problem: tooMany, isAnswer: false }]
      : await Promise.all(files.map(async (file) => ({ ...(await read(file)), isAnswer })));
  announce("lab-files");
}

async function read([path, file]: Found): Promise<Omit<Given, "isAnswer">> {
  const most = path.toLowerCase().endsWith(".json") ? 32 : 1;
  if (file && file.size > most * MIB) {
    return { path, text: "", problem: `it is larger than ${most} MiB` };
  }
  const text = await file?.text().catch(() => undefined);
  return { path, text: text ?? "", problem: text === undefined ? "it would not open" : undefined };
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** One of the site's own files, or nothing if it cannot be had. */
export async function fetchText(path: string): Promise<string | undefined> {
  const response = await fetch(path).catch(() => undefined);
  return response?.ok ? response.text() : undefined;
}
