// Colours CUDA with the highlighter of the lesson's listings, and indents it.
import { indentService } from "@codemirror/language";
import { EditorState, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin } from "@codemirror/view";
import type { colour } from "lab:page";

/** It is in the page's wasm, which the editor does not wait for. */
let highlighter: typeof colour | undefined;

export function colourWith(loaded: typeof colour): void {
  highlighter = loaded;
}

function coloursOnScreen({ state, viewport }: EditorView): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  // A comment may open above the screen.
  highlighter?.(state.sliceDoc(0, viewport.to), viewport.from, (from, to, className) =>
    marks.add(from, to, Decoration.mark({ class: className })),
  );
  return marks.finish();
}

const colours = ViewPlugin.define(
  (view) => ({
    marks: coloursOnScreen(view),
    update({ docChanged, viewportChanged, view }) {
      if (docChanged || viewportChanged || this.marks.size === 0)
        this.marks = coloursOnScreen(view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

/** As far in as the line above: a step further after an opening bracket, one less for a closing. */
const indentation = indentService.of((context, position) => {
  const before = context.state.sliceDoc(0, position).trimEnd();
  const above = before.slice(before.lastIndexOf("\n") + 1);
  const opens = /[{(]\s*(\/\/.*)?$/.test(above);
  const closes = /^\s*[})]/.test(context.textAfterPos(position));
  const indent = context.countColumn(above, above.length - above.trimStart().length);
  return Math.max(0, indent + (Number(opens) - Number(closes)) * context.unit);
});

export const cuda = [
  colours,
  indentation,
  EditorState.languageData.of(() => [{ commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ }]),
];
