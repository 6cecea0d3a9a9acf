// Loads and starts the page and its workers, in a browser that can run them.
window.shell = /** @type {typeof shell} */ ({ unstored: new Map(), dropped: new Array() });
{
  const release = document.querySelector('meta[name="release"]')?.getAttribute("content");
  // The query tells the service worker whose file is wanted, and keeps the browser's cache from giving an older one.
  shell.address = (name) => new URL(`${name}?release=${release || performance.timeOrigin}`, document.baseURI).href;
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => shell.dropped.push(...(event.dataTransfer?.files ?? [])) > 0 && event.preventDefault());

  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  /** @type {(id: string) => Promise<void>} */
  const explain = async (id) => {
    await parsed;
    shell.removePoster(false);
    document.getElementById("loading")?.remove();
    document.getElementById(id)?.removeAttribute("hidden");
  };

  let startedAt = 0;
  shell.stop = (message) => {
    console.error(message);
    document.querySelector("#stopped code:empty")?.append(message);
    // Work that stops the page as soon as it is restored must not be restored by the next reload.
    if (performance.now() - startedAt < 10_000) history.replaceState(null, "");
    void explain("stopped");
  };
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && shell.stop(error.message));
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && shell.stop(reason.message));

  /** The script is a Blob, which also works in a page opened from a file. @type {(binary: string, name?: string) => Worker} */
  const launch = (binary, name) => {
    const [script, wasm] = [`${binary}.js`, `${binary}_bg.wasm`].map((file) => JSON.stringify(shell.address(file)));
    const text = `(async () => { importScripts(${script}); await wasm_bindgen({ module_or_path: ${wasm} }); })()
      .catch(() => postMessage("its files could not be loaded"));`;
    return new Worker(URL.createObjectURL(new Blob([text], { type: "text/javascript" })), { name });
  };
  /** The Lab's worker starts while the page's module is still on its way. @type {Worker | undefined} */
  let early;
  /** @type {Event[]} */
  const unheard = [];
  shell.startWorker = (binary, listener) => {
    const worker = (binary === "lab_worker" && early) || launch(binary);
    worker.onmessage = worker.onerror = listener;
    if (worker === early) early = void queueMicrotask(() => unheard.forEach((event) => listener(event)));
    return worker;
  };

  let tries = 0;
  /** @type {(script: string, wasm: string) => Promise<() => void>} */
  const load = async (script, wasm) => {
    // A browser remembers that an import failed, so each try needs a new address.
    const [bindings, response] = await Promise.all([import(shell.address(script) + "&again".repeat(tries++)), fetch(shell.address(wasm))]);
    await bindings.default({ module_or_path: response });
    startedAt = performance.now();
    return bindings.start;
  };
  shell.loadWhole = () => load("whole.js", "whole_bg.wasm");

  shell.start = async (script, wasm) => {
    // A module whose function `f` takes x to the last lane of x·(0, 0, 0, 4) + x, in SIMD.
    const PROBE = "AGFzbQEAAAABBgFgAX0BfQMCAQAHBQEBZgAACicBJQAgAP0T/QwAAAAAAAAAAAAAAAAAAIBA/eYBIAD9E/3kAf0fAws=";
    const probe = async () => new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(atob(PROBE), (byte) => byte.charCodeAt(0))));
    if (!(await probe().then(({ exports }) => /** @type {Function} */ (exports.f)(3) === 15, () => false))) return explain("unsupported");
    try {
      await shell.unpack?.();
      // A guess, which saves time: either build opens any address.
      const loading = /^#[a-z]{4}|&lesson=/.test(location.hash) ? shell.loadWhole() : load(script, wasm);
      // Under this name, the worker trains the opening network at once.
      early = launch("lab_worker", document.documentElement.hasAttribute("data-poster") ? "opening" : "");
      early.onmessage = early.onerror = (/** @type {Event} */ event) => void unheard.push(event);
      const [start] = await Promise.all([loading, parsed]);
      queueMicrotask(start);
    } catch {
      return explain("unloaded");
    }
  };

  shell.keepOffline = async (wanted, tell) => {
    try {
      // Plain http has no service workers, and blocked storage refuses them.
      navigator.serviceWorker.onmessage = (event) => tell(event.data);
      const { installing, waiting, active } = await navigator.serviceWorker.register("service-worker.js");
      (installing ?? waiting ?? active)?.postMessage({ release, wanted });
    } catch {
      tell("none");
    }
  };
}
