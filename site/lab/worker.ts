// The worker's entry point. Its first message is its wasm (crates/worker), and the rest are requests.
import start, { Service } from "lab:worker";

export type FromWorker = { progress: Uint8Array } | { reply: Uint8Array } | { crash: string };

function send(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

/** The worker's Rust calls this, with an encoded `Progress`. */
export function report(progress: Uint8Array): void {
  send({ progress });
}

function answer(service: Service, request: Uint8Array): void {
  const reply = service.answer(request);
  send({ reply }, [reply.buffer]);
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const service = start({ module_or_path: module }).then(() => new Service());
  onmessage = ({ data: request }: MessageEvent<Uint8Array>) => {
    service
      .then((service) => answer(service, request))
      .catch((error: unknown) => send({ crash: String(error) }));
  };
};
