// The saved form of one file or answer. docs/lab.md describes it, and it only ever grows.

export const VERSION = 1;

/** What a project has beside the text of its first file. */
interface Project {
  /** The first file's. */
  path: string;
  /** Each has `text`, or else its bytes in `base64`. */
  files: { path: string; text?: string; base64?: string }[];
  arguments: string;
  input: string;
}

export interface Work {
  name: string;
  /** Whether the reader did not choose the name, so that it gives way to another program's. */
  isNameProvisional?: boolean;
  code: string;
  project?: Project;
  /** The id of the built-in exercise that it answers. */
  exercise?: string;
  /** The whole text of the teacher's exercise that it answers. */
  handout?: string;
  /** Whether the grader has ever passed it. */
  passed: boolean;
  /** The code that passed. Absent in work that was saved before this was kept. */
  passedCode?: string;
  /** How many hints the reader has opened. */
  hints: number;
  /** The launch form: the kernel's name, then each value. */
  launch: string[];
  /** What was typed into each kernel's form, in threes: the kernel, the field and the value. */
  typed: string[];
  /** Milliseconds since 1970. */
  saved: number;
}

export function blank(): Work {
  return { name: "", code: "", passed: false, hints: 0, launch: [], typed: [], saved: 0 };
}

export function toStored(work: Work): object {
  return { version: VERSION, ...work, typed: work.typed.length > 0 ? work.typed : undefined };
}

/** Nothing if the value is damaged, or from a newer version. */
export function fromStored(value: unknown): Work | undefined {
  const { version, name, code, exercise, handout, passed, hints, launch, saved } = fields(value);
  const { isNameProvisional, project, passedCode, typed } = fields(value);
  if (version !== VERSION || !isText(name) || !isText(code)) return undefined;
  if (project !== undefined && !isProject(project)) return undefined;
  return {
    name,
    isNameProvisional: isNameProvisional === true || undefined,
    code,
    project,
    exercise: isText(exercise) ? exercise : undefined,
    handout: isText(handout) ? handout : undefined,
    passed: passed === true,
    passedCode: isText(passedCode) ? passedCode : undefined,
    hints: typeof hints === "number" && hints > 0 ? hints >>> 0 : 0,
    launch: Array.isArray(launch) ? launch.filter(isText) : [],
    typed: Array.isArray(typed) ? typed.filter(isText) : [],
    saved: typeof saved === "number" ? saved : 0,
  };
}

function isProject(value: unknown): value is Project {
  const { path, files, arguments: args, input } = fields(value);
  const isFile = (file: unknown) => {
    const { path, text, base64 } = fields(file);
    const isBytes =
      isText(base64) && base64.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(base64);
    return isText(path) && (isText(text) ? base64 === undefined : isBytes && text === undefined);
  };
  return [path, args, input].every(isText) && Array.isArray(files) && files.every(isFile);
}

export function isSameProgram(one: Work, other: Work): boolean {
  return one.code === other.code && JSON.stringify(one.project) === JSON.stringify(other.project);
}

/** Whether keeping only `here` would lose a launch that `other` has. */
export function lacksLaunchOf(here: Work, other: Work): boolean {
  const values = (work: Work) =>
    work.typed.flatMap((_, at) => (at % 3 ? [] : [JSON.stringify(work.typed.slice(at, at + 3))]));
  const isSame = JSON.stringify(here.launch) === JSON.stringify(other.launch);
  const known = new Set(values(here));
  return (other.launch.length > 0 && !isSame) || values(other).some((it) => !known.has(it));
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
