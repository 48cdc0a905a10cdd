// The lab's one editor, which keeps a state and a history for each of a project's files.
// Positions are in UTF-16 units, and every line ends in "\n".
import { isolateHistory } from "@codemirror/commands";
import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel } from "@codemirror/search";
import { Annotation, EditorState, type TransactionSpec } from "@codemirror/state";
import { activateHover, EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { announce } from "../events.ts";
import { saveDraft } from "../work/draft.ts";
import { annotateWith, type Annotations, type SourceLine } from "./annotations.ts";
import { setup } from "./setup.ts";
import { ranAs, sinceRun, startOfLine } from "./since-run.ts";

interface Mark {
  file: string;
  from: number;
  to: number;
  severity: string;
  message: string;
}

/** Marks a change that the page made, and so need not be told of. */
const byThePage = Annotation.define<true>();

const extensions = [
  setup,
  keymap.of([{ key: "F8", run: goToNextMark }]),
  EditorView.updateListener.of(noteUpdate),
];

const states = new Map<string, EditorState>();
/** The file on show. Until the page has opened one, the editor holds a draft. */
let shown: string | undefined;
const view = new EditorView({ extensions, parent: document.querySelector("#draft") ?? undefined });

function noteUpdate({ transactions, state, startState, changes }: ViewUpdate): void {
  if (transactions.length === 0) return;
  if (shown !== undefined) states.set(shown, state);
  if (!transactions.some((one) => one.docChanged && !one.annotation(byThePage))) return;
  const text = state.doc.toString();
  if (shown === undefined) return saveDraft(text);
  let kept = 0;
  changes.iterGaps((_before, _after, length) => (kept += length));
  const isRewrite = kept <= startState.doc.length / 10;
  announce(view.dom, "lab-edit", { path: shown, text, isRewrite });
}

function change(path: string, describe: (state: EditorState) => TransactionSpec): void {
  const state = states.get(path);
  if (!state) return;
  if (path === shown) view.dispatch(describe(state));
  else states.set(path, state.update(describe(state)).state);
}

/** Moves the editor from the loading page into the workbench. */
export function attach(parent: HTMLElement): void {
  const { hasFocus } = view;
  parent.append(view.dom);
  if (hasFocus) view.focus();
}

/** Starts on other work, and shows one of its files. A draft keeps its cursor and its history. */
export function open(path: string, text: string): void {
  const isDraft = shown === undefined && text === view.state.doc.toString();
  states.clear();
  states.set(path, isDraft ? view.state : EditorState.create({ doc: text, extensions }));
  shown = path;
  if (!isDraft) restore(path);
}

/** A file that is not text leaves the editor as it is. */
export function show(path: string): void {
  if (path !== shown) restore(path);
}

function restore(path: string): void {
  const state = states.get(path);
  if (!state) return;
  shown = path;
  view.setState(state);
  view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }) });
}

/** Adds a file, or changes it as one step that can be undone, leaving what is common untouched. */
export function setText(path: string, text: string): void {
  const state = states.get(path);
  if (!state) return void states.set(path, EditorState.create({ doc: text, extensions }));
  const [old, code] = [state.doc.toString(), state.toText(text).toString()];
  if (old === code) return;
  const shorter = Math.min(old.length, code.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === code[start]) start += 1;
  while (start + end < shorter && old.at(-1 - end) === code.at(-1 - end)) end += 1;
  change(path, () => ({
    changes: { from: start, to: old.length - end, insert: code.slice(start, code.length - end) },
    annotations: [byThePage.of(true), isolateHistory.of("full")],
  }));
}

export function rename(path: string, renamed: string): void {
  const state = states.get(path);
  if (!state) return;
  states.delete(path);
  states.set(renamed, state);
  if (shown === path) shown = renamed;
}

export function remove(path: string): void {
  states.delete(path);
  if (shown === path) shown = "";
}

/** The files run as they are now, so later results name these lines. */
export function noteRun(): void {
  for (const path of states.keys()) change(path, () => ({ effects: ranAs.of(path) }));
}

export function annotate(annotations: Annotations): void {
  for (const path of states.keys()) change(path, () => ({ effects: annotateWith.of(annotations) }));
}

export function mark(marks: Mark[]): void {
  for (const path of states.keys()) {
    change(path, (state) => {
      const place = ({ from, to, severity, message }: Mark): Diagnostic => ({
        from: Math.min(from, state.doc.length),
        to: Math.min(to, state.doc.length),
        severity: severity === "error" || severity === "warning" ? severity : "info",
        message,
      });
      return setDiagnostics(state, marks.filter(({ file }) => file === path).map(place));
    });
  }
}

/** The cursor goes after what is marked, and selects nothing: that is where a `;` is missing. */
function goToNextMark(): boolean {
  const marks: { path: string; from: number; to: number }[] = [];
  for (const [path, state] of states) {
    forEachDiagnostic(state, (_, from, to) => marks.push({ path, from, to }));
  }
  const passed = marks.findLastIndex(
    ({ path, to }) => path === shown && to <= view.state.selection.main.head,
  );
  const next = passed < 0 ? marks.find(({ path }) => path === shown) : marks[passed + 1];
  const target = next ?? marks[0];
  if (!target) return false;
  announce(view.dom, "lab-show", target.path);
  view.dispatch({ selection: { anchor: target.to }, scrollIntoView: true });
  activateHover(view, target.from, 1, { until: (it) => it.docChanged || Boolean(it.selection) });
  return true;
}

/** Where a line of the code that ran is now. */
export function locate({ file, line }: SourceLine): SourceLine | undefined {
  for (const [path, state] of states) {
    const start = state.field(sinceRun).path === file ? startOfLine(state, line) : undefined;
    if (start !== undefined) return { file: path, line: state.doc.lineAt(start).number };
  }
  return undefined;
}

/** Puts the cursor on a line of the file on show, and brings it into view. */
export function reveal(number: number): void {
  const { to, text } = view.state.doc.line(Math.min(number, view.state.doc.lines));
  const anchor = to - text.trimStart().length;
  const effects = EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 80 });
  view.dispatch({ selection: { anchor }, effects });
  view.focus();
}

export function search(): void {
  openSearchPanel(view);
}

export function focus(): void {
  view.focus();
}
