// Inlined into each page of the release site. Asks the service worker to keep this page's part,
// and sets `data-offline="ready"` on the root element once it has.

async function keepOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  const ask = () => workers.controller?.postMessage(location.href);
  workers.onmessage = () => (document.documentElement.dataset.offline = "ready");
  workers.oncontrollerchange = ask;
  await workers.register("service-worker.js");
  // After a forced reload no worker controls the page, but the active one can still be asked.
  (await workers.ready).active?.postMessage(location.href);
}

addEventListener("load", () => {
  // Plain HTTP, a sandboxed frame or blocked storage: the page works, but only online.
  keepOffline().catch((reason) => console.info("This page is not kept for offline use:", reason));
});
