// Keeps a tab's work through a reload. The Lab's whole workspace goes to IndexedDB whenever it comes to rest, and each
// view's link to sessionStorage as the page goes. Links are the fallback, since they open in any release.
{
  const KEY = "sigma-zero";
  const MAX_TABS = 8;
  /** @typedef {{tab: number, stamp?: string, links: Record<string, string>}} Note */
  /** @typedef {{stamp: string, workspace: unknown}} Stored */

  /** Full or blocked storage throws, and then the page simply keeps nothing. @type {<T>(work: () => T) => T | undefined} */
  const tried = (work) => {
    try {
      return work();
    } catch {
      return undefined;
    }
  };

  /** @type {Note | undefined} */
  const before = tried(() => JSON.parse(sessionStorage.getItem(KEY) ?? ""));
  // The Lab marks a history entry once it has been opened, so a new link is never taken for a reload.
  const isReturn = history.state === true && before !== undefined;
  /** @type {Note} */
  const note = isReturn ? before : { tab: Date.now(), links: {} };
  const writeNote = () => tried(() => sessionStorage.setItem(KEY, JSON.stringify(note)));

  /** @type {(use: (store: IDBObjectStore) => IDBRequest) => Promise<Stored | undefined>} */
  const inStore = (use) =>
    new Promise((resolve) => {
      const opening = indexedDB.open(KEY);
      opening.onupgradeneeded = () => opening.result.createObjectStore("tabs");
      opening.onerror = () => resolve(undefined);
      opening.onsuccess = () => {
        const request = tried(() => use(opening.result.transaction("tabs", "readwrite").objectStore("tabs")));
        opening.result.close();
        if (!request?.transaction) return resolve(undefined);
        request.transaction.oncomplete = () => resolve(request.result);
        request.transaction.onabort = () => resolve(undefined);
      };
    }).catch(() => undefined);

  const unused = new Map(Object.entries(note.links));
  shell.keptLink = (view) => {
    const link = view === "lab" ? undefined : unused.get(view);
    unused.delete(view);
    return link;
  };
  const [, view, parameters] = /** @type {RegExpMatchArray} */ (location.hash.match(/^#?(\w*)[^&]*(.*)/));
  const kept = shell.keptLink(view);
  if (kept) history.replaceState(true, "", `#${kept}${parameters}`);

  let restoredAt = -Infinity;
  shell.restoreLab = (take) => {
    if (!isReturn) return false;
    const patience = new Promise((resolve) => setTimeout(resolve, 3000));
    void Promise.race([inStore((store) => store.get(note.tab)), patience]).then((/** @type {Stored | undefined} */ stored) => {
      const isCurrent = stored !== undefined && stored.stamp === note.stamp && stored.stamp.startsWith(`${shell.build} `);
      restoredAt = performance.now();
      take(isCurrent ? stored.workspace : (note.links.lab ?? null));
    });
    return true;
  };

  /** The Lab's link when its workspace was last stored. @type {string | undefined} */
  let storedLink = note.stamp && note.links.lab;
  const store = async () => {
    const [link, stamp] = [shell.links.get("lab")?.(), `${shell.build} ${Date.now()}`];
    if (!link) return;
    const workspace = shell.labWorkspace();
    const key = await inStore((tabs) => {
      const keys = tabs.getAllKeys();
      keys.onsuccess = () => keys.result.slice(0, -MAX_TABS).forEach((old) => old !== note.tab && tabs.delete(old));
      return tabs.put({ stamp, workspace }, note.tab);
    });
    [storedLink, note.links.lab, note.stamp] = [link, link, key === undefined ? undefined : stamp];
    writeNote();
    dispatchEvent(new Event("lab-kept"));
  };
  let timer = 0;
  addEventListener("lab-settled", () => {
    clearTimeout(timer);
    timer = window.setTimeout(store, 400);
  });

  const keepLinks = () => {
    // Work that stops the page as soon as it is restored must not be restored again.
    if (!document.getElementById("stopped")?.hidden && performance.now() - restoredAt < 10_000) {
      return void tried(() => sessionStorage.removeItem(KEY));
    }
    for (const [name, link] of shell.links) note.links[name] = tried(link) ?? note.links[name];
    if (note.links.lab !== storedLink) note.stamp = undefined;
    writeNote();
  };
  addEventListener("pagehide", keepLinks);
  // A phone may drop a hidden tab without another word.
  document.addEventListener("visibilitychange", () => document.hidden && keepLinks());
}
