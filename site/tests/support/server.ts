import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import sirv from "sirv";

/** The site must work from any sub-path, so it is never tested at the root. */
const SUB_PATH = "/courses/gpu-101/";

/** The built site under test. */
export const SITE_FOLDER = resolve(process.env.WHICHTHREAD_SITE ?? "dist");

export interface Server {
  /** The site's front page, ending in a slash. */
  url: string;
  /** The path of each file sent in full, once for each time. A revalidation sends none. */
  sent: string[];
  close(): Promise<void>;
}

/** Serves a built site, as it is on disk at each request, on a free loopback port. */
export async function serveSite(folder = SITE_FOLDER): Promise<Server> {
  if (!existsSync(join(folder, "index.html"))) {
    throw new Error(`There is no site in ${folder}. Build one with \`cargo xtask build\`.`);
  }
  const files = sirv(folder, { dev: true, etag: true });
  const sent: string[] = [];
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(SUB_PATH)) {
      response.writeHead(404).end();
      return;
    }
    request.url = request.url.slice(SUB_PATH.length - 1);
    const [path = ""] = decodeURI(request.url.slice(1)).split("?");
    response.on("finish", () => response.statusCode === 200 && sent.push(path || "index.html"));
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}${SUB_PATH}`,
    sent,
    async close() {
      server.closeAllConnections();
      await new Promise((closed) => server.close(closed));
    },
  };
}
