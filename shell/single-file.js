// Only in the single file, where a browser refuses to load other files. Every module is in the page, gzipped.
{
  /** @type {Map<string, string>} */
  const addresses = new Map();

  shell.unpack = async () => {
    const packed = /** @type {NodeListOf<HTMLScriptElement>} */ (document.querySelectorAll("script[data-file]"));
    await Promise.all(
      [...packed].map(async (element) => {
        const name = element.dataset.file ?? "";
        const { body } = await fetch(`data:;base64,${element.text}`);
        const bytes = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).blob();
        const type = name.endsWith(".js") ? "text/javascript" : "application/wasm";
        addresses.set(name, URL.createObjectURL(new Blob([bytes], { type })));
        element.remove();
      }),
    );
  };

  // Callers add parameters, which a blob's address takes only after a #.
  shell.address = (name) => `${addresses.get(name) ?? ""}#${name}`;

  const { loadView } = shell;
  shell.loadView = async (script, wasm) => {
    if (!wasm.endsWith("#digits_bg.wasm")) return loadView(script, wasm);
    const note = Object.assign(document.createElement("p"), { className: "bad-link" });
    note.textContent = "Digits needs the full site, since its images are not in this single file. Every other view works here.";
    document.getElementById("digits-view")?.append(note);
  };
}
