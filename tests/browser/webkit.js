// WebKitGTK, which has Safari's engine, through plain WebDriver on a display of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function launchWebKit() {
  const port = await freePort();
  const command = ["-a", "-s", "-screen 0 1440x1000x24", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`];
  const driver = spawn("xvfb-run", command, { detached: true, stdio: "ignore", env: { ...process.env, NO_AT_BRIDGE: "1" } });
  const stop = () => process.kill(-driver.pid);
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  let session;
  try {
    await expect(() => send("/status")).toPass({ timeout: 60_000 });
    const options = { binary: process.env.WEBKIT, args: ["--automation"] };
    session = `/session/${(await send("/session", { capabilities: { alwaysMatch: { "webkitgtk:browserOptions": options } } })).sessionId}`;
    await send(`${session}/timeouts`, { script: 150_000 });
    await send(`${session}/window/rect`, { width: 1366, height: 900 });
  } catch (fault) {
    stop();
    throw fault;
  }
  const evaluate = (work, ...args) => send(`${session}/execute/sync`, { script: `return (${work})(...arguments)`, args });
  const waitFor = (selector) => expect.poll(() => evaluate((own) => !!document.querySelector(own)?.getClientRects().length, selector), selector).toBe(true);
  const find = async (selector) => {
    await waitFor(selector);
    // By its place, since the driver does not take a part of an SVG as a target.
    return evaluate((own) => {
      document.querySelector(own).scrollIntoView({ block: "center" });
      const { left, top, width, height } = document.querySelector(own).getBoundingClientRect();
      return ["viewport", Math.round(left + width / 2), Math.round(top + height / 2)];
    }, selector);
  };
  const pointer = (...actions) => send(`${session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions }] });
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  const move = (origin, x = 0, y = 0) => ({ type: "pointerMove", origin, x, y });
  return {
    evaluate,
    waitFor,
    goto: (url) => send(`${session}/url`, { url }),
    reload: () => send(`${session}/refresh`, {}),
    async replaceTab() {
      const { handle } = await send(`${session}/window/new`, { type: "tab" });
      await send(`${session}/window`, undefined, "DELETE");
      await send(`${session}/window`, { handle });
    },
    click: async (selector) => pointer(move(...(await find(selector))), down, up),
    drag: async (selector, x, y) => pointer(move(...(await find(selector))), down, move("pointer", x, y), up),
    close: () => send(session, undefined, "DELETE").finally(stop),
  };
}
