// The little of the W3C WebDriver protocol that a smoke test needs. Playwright drives only its own
// patched builds of Firefox and WebKit; this drives the ones that readers have.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";

/** The key under which the protocol passes a reference to an element. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

export interface Driver {
  program: string;
  capabilities: object;
  /** Whether the browser has no headless mode, and so needs a virtual display. */
  needsDisplay?: boolean;
}

export class Browser {
  private constructor(private readonly session: string) {}

  /** Runs `use` on a new browser, and stops everything that it started. */
  static async run(driver: Driver, use: (browser: Browser) => Promise<void>): Promise<void> {
    const started: ChildProcess[] = [];
    try {
      const env = { ...process.env };
      if (driver.needsDisplay) env.DISPLAY = await startDisplay(started);
      const port = await freePort();
      started.push(spawn(driver.program, [`--port=${port}`], { env, stdio: "ignore" }));
      const server = `http://127.0.0.1:${port}`;
      await expect(() => send("GET", `${server}/status`)).toPass({ timeout: 30_000 });

      const capabilities = {
        alwaysMatch: { ...driver.capabilities, timeouts: { implicit: 30_000 } },
      };
      const opened = await send<{ sessionId: string }>("POST", `${server}/session`, {
        capabilities,
      });
      const session = `${server}/session/${opened.sessionId}`;
      await use(new Browser(session)).finally(() => send("DELETE", session));
    } finally {
      for (const child of started) child.kill();
    }
  }

  async open(url: string): Promise<void> {
    await send("POST", `${this.session}/url`, { url });
  }

  async click(selector: string): Promise<void> {
    await send("POST", `${await this.find(selector)}/click`, {});
  }

  async text(selector: string): Promise<string> {
    return send("GET", `${await this.find(selector)}/text`);
  }

  async attribute(selector: string, name: string): Promise<string | null> {
    return send("GET", `${await this.find(selector)}/attribute/${name}`);
  }

  async scrollTo(selector: string): Promise<void> {
    const script = "document.querySelector(arguments[0]).scrollIntoView({ behavior: 'instant' })";
    await this.find(selector);
    await send("POST", `${this.session}/execute/sync`, { script, args: [selector] });
  }

  /** Waits for an element, and returns the URL of its commands. */
  private async find(selector: string): Promise<string> {
    const query = { using: "css selector", value: selector };
    const found = await send<Record<string, string>>("POST", `${this.session}/element`, query);
    return `${this.session}/element/${found[ELEMENT]}`;
  }
}

async function send<Value>(method: string, url: string, body?: object): Promise<Value> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  const { value } = (await response.json()) as { value: Value };
  if (!response.ok) throw new Error(`${url} ${JSON.stringify(body)}: ${JSON.stringify(value)}`);
  return value;
}

async function startDisplay(started: ChildProcess[]): Promise<string> {
  const xvfb = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  started.push(xvfb);
  const [number] = await once(xvfb.stdout, "data");
  return `:${String(number).trim()}`;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
