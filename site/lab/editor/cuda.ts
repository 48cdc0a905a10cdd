// Colours and indents CUDA, with the classes of the lesson's listings. It serves for WGSL too.
import { StreamLanguage, type StringStream } from "@codemirror/language";
import { highlightCode, Tag, tagHighlighter } from "@lezer/highlight";

const KEYWORDS = new Set(
  `auto bool break case char class const constexpr continue default delete dim3 do double else enum
  extern false float for if inline int long namespace new nullptr return short signed size_t sizeof
  static struct switch template true typedef typename unsigned using void volatile while
  __constant__ __device__ __global__ __host__ __managed__ __restrict__ __shared__
  f32 fn i32 let loop override u32 var vec3u`.split(/\s+/),
);
const BUILT_INS = new Map([
  ["threadIdx", "thread-idx"],
  ["blockIdx", "block-idx"],
  ["blockDim", "block-dim"],
  ["gridDim", "grid-dim"],
]);
const CLASSES = ["comment", "string", "keyword", ...BUILT_INS.values()];
const TAGS = Object.fromEntries(CLASSES.map((name) => [`cuda-${name}`, Tag.define()]));

interface State {
  inComment: boolean;
  /** How many brackets are open. */
  depth: number;
}

function classOf(stream: StringStream, state: State): string | undefined {
  if (state.inComment || stream.match("/*")) {
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^\d[\w.']*/)) return undefined;
  if (stream.match(/^("(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?)/)) return "string";
  if (stream.match(/^[#@]\s*\w+/)) return "keyword";
  if (stream.match(/^\w+/)) {
    const builtIn = BUILT_INS.get(stream.current());
    if (builtIn) stream.match(/^\.[xyz]\b/);
    return builtIn ?? (KEYWORDS.has(stream.current()) ? "keyword" : undefined);
  }
  const sign = stream.next() ?? "";
  if ("{(".includes(sign)) state.depth += 1;
  if ("})".includes(sign)) state.depth = Math.max(0, state.depth - 1);
  return undefined;
}

export const cuda = StreamLanguage.define<State>({
  startState: () => ({ inComment: false, depth: 0 }),
  token(stream, state) {
    const name = classOf(stream, state);
    return name ? `cuda-${name}` : null;
  },
  indent: ({ depth }, after, { unit }) => Math.max(0, depth - Number(/^[})]/.test(after))) * unit,
  tokenTable: TAGS,
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ },
});

export const colours = tagHighlighter(
  Object.entries(TAGS).map(([name, tag]) => ({ tag, class: name.replace("cuda-", "") })),
);

/** Code as HTML, with all of its text escaped. */
export function highlight(code: string): string {
  const listing = document.createElement("code");
  const put = (text: string, className: string) => {
    const span = Object.assign(document.createElement("span"), { className, textContent: text });
    listing.append(className ? span : text);
  };
  highlightCode(code, cuda.parser.parse(code), colours, put, () => listing.append("\n"));
  return listing.outerHTML;
}
