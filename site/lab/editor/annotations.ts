// What the tabs write into the editor: counts in the gutter, values beside lines, and lit lines.
import { type EditorState, type Line, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker, WidgetType } from "@codemirror/view";
import { announce } from "../events.ts";
import { sinceRun, unchangedLine } from "./since-run.ts";

/** A line of the code that ran. */
export interface SourceLine {
  file: string;
  line: number;
}

export interface Annotation {
  at: SourceLine;
  text: string;
  detail: string;
  is_warning: boolean;
}

/** Those of every file. */
export interface Annotations {
  gutter: Annotation[];
  values: Annotation[];
  lit: SourceLine[];
}

export const annotateWith = StateEffect.define<Annotations>();

const current = StateField.define<Annotations>({
  create: () => ({ gutter: [], values: [], lit: [] }),
  update: (old, { effects }) => effects.findLast((it) => it.is(annotateWith))?.value ?? old,
});

/** The gutter never narrows, so the code does not jump sideways with each run. */
const widestCount = StateField.define({
  create: () => "",
  update(widest, { state }) {
    const texts = placed(state, state.field(current).gutter).map(([, { text }]) => text);
    return texts.reduce((a, b) => (b.length > a.length ? b : a), widest);
  },
});

function placed<Item extends { at: SourceLine }>(
  state: EditorState,
  items: Item[],
): [Line, Item][] {
  return items.flatMap((item) => {
    const isHere = item.at.file === state.field(sinceRun).path;
    const line = isHere && unchangedLine(state, item.at.line);
    return line ? [[line, item]] : [];
  });
}

function label(className: string, { text, detail, is_warning }: Partial<Annotation>): HTMLElement {
  const span = Object.assign(document.createElement("span"), { className, textContent: text });
  span.classList.toggle("is-warning", is_warning === true);
  if (detail) span.title = detail;
  return span;
}

class Count extends GutterMarker {
  constructor(private readonly count: Partial<Annotation>) {
    super();
  }

  override eq({ count }: Count): boolean {
    return count === this.count;
  }

  override toDOM(view: EditorView): HTMLElement {
    const { at } = this.count;
    const span = label(at ? "line-count" : "", this.count);
    span.onclick = () => announce(view.dom, "lab-count", at);
    return span;
  }
}

class Value extends WidgetType {
  constructor(private readonly value: Annotation) {
    super();
  }

  override eq({ value }: Value): boolean {
    return value === this.value;
  }

  toDOM(): HTMLElement {
    return label("line-value", this.value);
  }
}

const LIT = Decoration.line({ class: "lit-line" });

export const annotations = [
  current,
  widestCount,
  gutter({
    class: "count-gutter",
    markers: ({ state }) => {
      const counts = placed(state, state.field(current).gutter);
      return RangeSet.of(
        counts.map(([line, count]) => new Count(count).range(line.from)),
        true,
      );
    },
    initialSpacer: ({ state }) => new Count({ text: state.field(widestCount) }),
    updateSpacer: (spacer, { state, startState }) => {
      const text = state.field(widestCount);
      return text === startState.field(widestCount) ? spacer : new Count({ text });
    },
  }),
  EditorView.decorations.compute([current, sinceRun], (state) => {
    const { values, lit } = state.field(current);
    const litLines = placed(
      state,
      lit.map((at) => ({ at })),
    );
    const starts = new Set(litLines.map(([line]) => line.from));
    const beside = placed(state, values).map(([line, value]) =>
      Decoration.widget({ widget: new Value(value), side: 1 }).range(line.to),
    );
    return Decoration.set([...[...starts].map((start) => LIT.range(start)), ...beside], true);
  }),
];
