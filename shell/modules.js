// Loads the page's wasm modules and passes things between them, since they share no memory.
window.shell = /** @type {Shell} */ ({ links: new Map() });

shell.release = document.querySelector('meta[name="release"]')?.getAttribute("content") ?? "";
// The query tells the service worker whose file is wanted, and keeps the browser's cache from giving an older one.
shell.address = (name) => new URL(`${name}?release=${shell.release || performance.timeOrigin}`, document.baseURI).href;

shell.loadView = async (script, wasm) => {
  await (await import(script)).default({ module_or_path: wasm });
  dispatchEvent(new CustomEvent("view-loaded", { detail: script }));
};

shell.offerLab = (build, get, open) => {
  shell.build = build;
  shell.labWorkspace = get;
  shell.openInLab = (workspace, isQuiet) => {
    if (!isQuiet) shell.go("lab");
    open(workspace, isQuiet);
  };
};

shell.labSettled = () => queueMicrotask(() => dispatchEvent(new Event("lab-settled")));
shell.offerLink = (view, link) => void shell.links.set(view, link);

{
  /** @type {Promise<unknown> | undefined} */
  let dialog;
  let tries = 0;
  shell.share = (fragment, holds, short, whyNotShort) => {
    const link = `${location.href.split("#")[0]}#${fragment}`;
    // Now, while the click still counts. There is no clipboard on a page that is served without https.
    const copied = navigator.clipboard?.writeText(link).then(() => true, () => false) ?? Promise.resolve(false);
    shell.shareRequest = { fragment, holds, short, whyNotShort, copied };
    // A browser remembers that an import failed, so each try needs a new address.
    dialog ??= shell.loadView(`${shell.address("sharing.js")}&try=${++tries}`, shell.address("sharing_bg.wasm"));
    dialog.then(
      () => dispatchEvent(new Event("share")),
      () => {
        dialog = undefined;
        prompt("Copy this link", link);
      },
    );
  };
}

for (const kind of ["error", "unhandledrejection"]) {
  addEventListener(kind, (event) => {
    const fault = event instanceof ErrorEvent ? event.error : /** @type {PromiseRejectionEvent} */ (event).reason;
    if (fault instanceof WebAssembly.RuntimeError) document.getElementById("stopped")?.removeAttribute("hidden");
  });
}
