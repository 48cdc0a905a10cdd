// The service worker. Online, readers get what the server has now. Offline, they get a copy of one
// release, never a mixture: each part is stored whole, checked against its digests, or not at all.
import { type Part, partOf, PARTS, partsFor, type Release } from "../release.ts";

declare const self: ServiceWorkerGlobalScope;
/** Filled in by `addOffline`, so each release has a different worker. */
declare const RELEASE: Release;

const SCOPE = self.registration.scope;
// Caches belong to the origin, which other sites and other copies of this one may share.
const CACHE_PREFIX = `whichthread ${SCOPE} `;
const CACHE = CACHE_PREFIX + RELEASE.id;
/** How long a page may take to answer before the stored copy is shown. */
const PATIENCE_MS = 3000;
/** Trunk puts a hash of the contents in these names, so a stored copy is never out of date. */
const IMMUTABLE = /-[0-9a-f]{12,16}(_bg)?\.\w+$/;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

self.addEventListener("message", (event) => {
  const kept = Promise.all(partsFor(pathOf(String(event.data))).map(keep));
  event.waitUntil(kept.then(() => event.source?.postMessage("kept")));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && Object.hasOwn(RELEASE.files, pathOf(request.url))) {
    event.respondWith(respond(request));
  }
});

/** If this fails, as it does on a half-uploaded release, the earlier worker and its copy stay. */
async function install(): Promise<void> {
  for (const part of PARTS) {
    if (part === "notice" || (await earlierReleaseKept(part))) await keep(part);
  }
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  await Promise.all((await earlierCaches()).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function keep(part: Part): Promise<void> {
  if (await holds(CACHE, part)) return;
  const requests = Object.entries(RELEASE.files)
    .filter(([path]) => partOf(path) === part)
    // What the page has just loaded is revalidated, not downloaded again.
    .map(([path, integrity]) => new Request(urlOf(path), { integrity, cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
}

async function holds(cacheName: string, part: Part): Promise<boolean> {
  const stored = await (await caches.open(cacheName)).keys();
  return stored.some((request) => partOf(pathOf(request.url)) === part);
}

async function earlierCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
}

async function earlierReleaseKept(part: Part): Promise<boolean> {
  const held = await Promise.all((await earlierCaches()).map((name) => holds(name, part)));
  return held.includes(true);
}

async function respond(request: Request): Promise<Response> {
  const path = pathOf(request.url);
  const stored = await caches.match(urlOf(path), { cacheName: CACHE, ignoreVary: true });
  if (!stored) return request.mode === "navigate" ? fetch(request).catch(explain) : fetch(request);
  if (IMMUTABLE.test(path)) return stored;

  const fresh = fetch(request).then(
    (response) => (response.status < 400 ? response : stored),
    () => stored,
  );
  if (request.mode !== "navigate") return fresh;
  const late = new Promise<Response>((resolve) => setTimeout(() => resolve(stored), PATIENCE_MS));
  return Promise.race([fresh, late]);
}

/** Stands in for a page that is neither stored nor reachable. Its links lead from the site's root. */
async function explain(): Promise<Response> {
  const notice = await caches.match(urlOf("offline.html"), { cacheName: CACHE, ignoreVary: true });
  if (!notice) return Response.error();
  const html = (await notice.text()).replace("<title>", `<base href="${SCOPE}"><title>`);
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html" } });
}

/** The file that a URL names, whatever its query holds. Outside the site, it is no file's path. */
function pathOf(url: string): string {
  const [address = ""] = url.split(/[?#]/);
  if (!address.startsWith(SCOPE)) return address;
  return address.slice(SCOPE.length) || "index.html";
}

/** Some hosts redirect `index.html` to its folder, and a redirected copy cannot be a page. */
function urlOf(path: string): string {
  return path === "index.html" ? SCOPE : SCOPE + path;
}
