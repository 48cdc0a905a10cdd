// Completes CUDA's names, and the words that the file already uses.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { keymap } from "@codemirror/view";

const axes = (name: string) => `${name}.x ${name}.y ${name}.z`;

/** Names, by what is shown beside them. */
const NAMES: Record<string, string> = {
  "this thread's place in its block": axes("threadIdx"),
  "this block's place in the grid": axes("blockIdx"),
  "threads in a block": axes("blockDim"),
  "blocks in the grid": axes("gridDim"),
  "threads in a warp": "warpSize",
  "marks a kernel": "__global__",
  "one copy for each block": "__shared__",
  qualifier: "__device__ __host__ __constant__ __managed__ __restrict__ __forceinline__",
  "() waits for the whole block": "__syncthreads",
  "() waits for the warp": "__syncwarp",
  "()": `__threadfence __threadfence_block __activemask cudaDeviceSynchronize cudaGetLastError
    cudaPeekAtLastError cudaDeviceReset`,
  "(mask, value, lane)": "__shfl_sync",
  "(mask, value, delta)": "__shfl_down_sync __shfl_up_sync",
  "(mask, value, laneMask)": "__shfl_xor_sync",
  "(mask, predicate)": "__ballot_sync __any_sync __all_sync",
  "(address, value)": `atomicAdd atomicSub atomicMin atomicMax atomicExch atomicAnd atomicOr
    atomicXor atomicInc atomicDec`,
  "(address, compare, value)": "atomicCAS",
  "(&pointer, bytes)": "cudaMalloc cudaMallocManaged cudaMallocHost",
  "(pointer)": "cudaFree cudaFreeHost",
  "(to, from, bytes, direction)": "cudaMemcpy",
  "(to, from, bytes, direction, stream)": "cudaMemcpyAsync",
  "(symbol, from, bytes)": "cudaMemcpyToSymbol",
  "(to, symbol, bytes)": "cudaMemcpyFromSymbol",
  "(pointer, byte, bytes)": "cudaMemset",
  direction: "cudaMemcpyHostToDevice cudaMemcpyDeviceToHost cudaMemcpyDeviceToDevice",
  "(error)": "cudaGetErrorString cudaGetErrorName",
  "(&event)": "cudaEventCreate",
  "(event)": "cudaEventRecord cudaEventSynchronize cudaEventDestroy",
  "(&milliseconds, start, stop)": "cudaEventElapsedTime",
  "(&stream)": "cudaStreamCreate",
  "(stream)": "cudaStreamSynchronize cudaStreamDestroy",
  "(&properties, device)": "cudaGetDeviceProperties",
  "(&count)": "cudaGetDeviceCount",
  "no error": "cudaSuccess",
  type: "dim3 cudaError_t cudaEvent_t cudaStream_t cudaDeviceProp",
  "(x)": "sqrtf rsqrtf expf logf tanhf fabsf __popc __ffs __clz",
  "(x, y)": "fminf fmaxf powf",
};

const CUDA: Completion[] = Object.entries(NAMES).flatMap(([detail, names]) =>
  names.split(/\s+/).map((label) => ({ label, detail, boost: 1 })),
);

const FEWEST_LETTERS = 3;

function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  if (!word || (word.text.length < FEWEST_LETTERS && !context.explicit)) return null;
  const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
  if (/\/\/|"|^\s*\/?\*/.test(before.replaceAll(/"(\\.|[^"\\])*"/g, ""))) return null;

  const code = context.state.sliceDoc(0, word.from) + context.state.sliceDoc(word.to);
  const words = new Set(code.replaceAll(/\/\/.*/g, "").match(/\b[A-Za-z_]\w{2,}/g));
  // After a whole name, Enter must start a new line.
  if (!context.explicit && (words.has(word.text) || CUDA.some((it) => it.label === word.text))) {
    return null;
  }
  for (const { label } of CUDA) words.delete(label.replace(/\..$/, ""));
  const typed = word.text.toLowerCase();
  const options = [...CUDA, ...[...words].map((label) => ({ label }))].filter(({ label }) =>
    [label, label.replace(/^__/, "")].some((it) => it.toLowerCase().startsWith(typed)),
  );
  return { from: word.from, options };
}

export const completion = [
  autocompletion({ override: [complete], icons: false }),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
];
