// How the editor behaves, whichever file it shows.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { annotations } from "./annotations.ts";
import { completion } from "./completion.ts";
import { cuda } from "./cuda.ts";
import { sinceRun } from "./since-run.ts";

export const setup = [
  sinceRun,
  annotations,
  lineNumbers(),
  lintGutter(),
  history(),
  highlightSpecialChars(),
  indentOnInput(),
  indentUnit.of("    "),
  bracketMatching(),
  closeBrackets(),
  cuda,
  completion,
  search({ top: true }),
  keymap.of([
    // The workbench runs the program, so this must not add a line.
    { key: "Mod-Enter", run: () => true },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    indentWithTab,
  ]),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({
    "aria-label": "CUDA code",
    "aria-describedby": "editor-keys",
    tabindex: "0",
  }),
];
