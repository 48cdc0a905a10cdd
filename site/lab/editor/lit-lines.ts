// Shades the lines on which the selected thread or element is touched.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const LIT = Decoration.line({ class: "lit-line" });

/** Lines are counted from 1. */
export const lightLines = StateEffect.define<number[]>();

export const litLines = StateField.define({
  create: () => Decoration.none,
  update(lit, { docChanged, effects, newDoc }) {
    const lines = effects.findLast((effect) => effect.is(lightLines))?.value;
    if (!lines) return docChanged ? Decoration.none : lit;
    const present = [...new Set(lines)].filter((line) => line >= 1 && line <= newDoc.lines);
    return Decoration.set(
      present.map((line) => LIT.range(newDoc.line(line).from)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});
