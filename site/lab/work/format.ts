// The saved form of one file or answer. docs/lab.md describes it, and it only ever grows.

export const VERSION = 1;

export interface Work {
  name: string;
  code: string;
  /** The id of the built-in exercise that it answers. */
  exercise?: string;
  /** The whole text of the teacher's exercise that it answers. */
  handout?: string;
  /** Whether the grader has ever passed it. */
  passed: boolean;
  /** How many hints the reader has opened. */
  hints: number;
  /** The launch form: the kernel's name, then each value. */
  launch: string[];
  /** Milliseconds since 1970. */
  saved: number;
}

export function blank(): Work {
  return { name: "", code: "", passed: false, hints: 0, launch: [], saved: 0 };
}

export function toStored(work: Work): object {
  return { version: VERSION, ...work };
}

/** Nothing if the value is damaged, or from a newer version. */
export function fromStored(value: unknown): Work | undefined {
  const { version, name, code, exercise, handout, passed, hints, launch, saved } = fields(value);
  if (version !== VERSION || !isText(name) || !isText(code)) return undefined;
  return {
    name,
    code,
    exercise: isText(exercise) ? exercise : undefined,
    handout: isText(handout) ? handout : undefined,
    passed: passed === true,
    hints: typeof hints === "number" ? hints : 0,
    launch: Array.isArray(launch) ? launch.filter(isText) : [],
    saved: typeof saved === "number" ? saved : 0,
  };
}

export function fields(value: unknown): Record<string, unknown> {
  return typeof value === "object" ? { ...value } : {};
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}
