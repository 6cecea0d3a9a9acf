// Only in the single file, where a browser refuses to load other files. Every module is in the page, gzipped.
{
  /** @type {Map<string, string>} */
  const addresses = new Map();

  /** @type {(file: Blob) => Promise<string>} */
  const dataAddress = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      [reader.onload, reader.onerror] = [() => resolve(String(reader.result)), reject];
      reader.readAsDataURL(file);
    });

  shell.unpack = async () => {
    const packed = /** @type {NodeListOf<HTMLScriptElement>} */ (document.querySelectorAll("script[data-file]"));
    await Promise.all(
      [...packed].map(async (element) => {
        const name = element.dataset.file ?? "";
        const { body } = await fetch(`data:;base64,${element.text}`);
        const bytes = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).blob();
        const file = new Blob([bytes], { type: name.endsWith(".js") ? "text/javascript" : "application/wasm" });
        // In Chromium, a worker of a page with no origin cannot read that page's blobs.
        addresses.set(name, name.includes("worker") ? await dataAddress(file) : URL.createObjectURL(file));
        element.remove();
      }),
    );
  };

  // Callers add parameters, which these addresses take only after a #.
  shell.address = (name) => `${addresses.get(name) ?? ""}#${name}`;
}
