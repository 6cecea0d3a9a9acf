// Starts the page, in a browser that can run it. Trunk.toml has the call.
shell.start = function (script, wasm) {
  // A module of one function that makes a SIMD vector.
  const PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  const parsed = new Promise((resolve) => {
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
    else resolve(undefined);
  });
  /** @type {(id: string) => Promise<void>} */
  const explain = async (id) => {
    await parsed;
    for (const line of document.querySelectorAll("body > p")) line.toggleAttribute("hidden", line.id !== id);
  };
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(PROBE))) return explain("unsupported");

  const run = async () => {
    await shell.unpack?.();
    const [bindings, response] = await Promise.all([import(shell.address(script)), fetch(shell.address(wasm)), parsed]);
    window.wasmBindings = bindings;
    await bindings.default({ module_or_path: response });
  };
  return run().catch((fault) => explain(fault instanceof WebAssembly.RuntimeError ? "stopped" : "unloaded"));
};
