// Results name the lines of the code that ran. This finds them again after later edits.
import {
  ChangeSet,
  type EditorState,
  type Line,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";

interface SinceRun {
  /** The file's path and text when it ran. A file that was added since has no path. */
  path?: string;
  doc: Text;
  changes: ChangeSet;
}

/** Says that the file runs now, under this path. */
export const ranAs = StateEffect.define<string>();

export const sinceRun = StateField.define<SinceRun>({
  create: ({ doc }) => ({ doc, changes: ChangeSet.empty(doc.length) }),
  update(since, { changes, docChanged, effects, newDoc }) {
    const path = effects.find((effect) => effect.is(ranAs))?.value;
    if (path !== undefined) return { path, doc: newDoc, changes: ChangeSet.empty(newDoc.length) };
    return docChanged ? { ...since, changes: since.changes.compose(changes) } : since;
  },
});

/** Where the code of a line that ran now starts. */
export function startOfLine(state: EditorState, number: number): number | undefined {
  const { doc, changes } = state.field(sinceRun);
  if (number < 1 || number > doc.lines) return undefined;
  const { to, text } = doc.line(number);
  return changes.mapPos(to - text.trimStart().length, 1);
}

/** A line that ran, unless it has been edited since. */
export function unchangedLine(state: EditorState, number: number): Line | undefined {
  const start = startOfLine(state, number);
  if (start === undefined) return undefined;
  const line = state.doc.lineAt(start);
  return line.text.trim() === state.field(sinceRun).doc.line(number).text.trim() ? line : undefined;
}
