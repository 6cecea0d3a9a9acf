// Has the service worker keep this release, once the first screen no longer needs the network.
{
  const TEXTS = {
    site: "Saved: this page now opens without a network. The digit data is saved once you open Digits.",
    all: "Saved: this page now opens without a network, with the digit data.",
    none: "This page could not be saved for use without a network.",
  };
  /** @type {Promise<ServiceWorkerRegistration> | undefined} */
  let registered;
  let wantsDigits = false;

  /** @type {(saved: keyof typeof TEXTS) => void} */
  const tell = (saved) => {
    const note = document.getElementById("offline");
    if (!note) return;
    [note.hidden, note.children[0].textContent, note.dataset.saved] = [false, TEXTS[saved], saved];
  };

  const keep = async () => {
    // A draft has no release, and a single file needs no network anyway.
    if (!shell.release || shell.unpack) return;
    try {
      // Plain http has no service workers, and blocked storage refuses them.
      navigator.serviceWorker.onmessage = (event) => tell(event.data);
      registered ??= navigator.serviceWorker.register("service-worker.js");
      const { installing, waiting, active } = await registered;
      (installing ?? waiting ?? active)?.postMessage({ release: shell.release, wantsDigits });
    } catch {
      registered = undefined;
      tell("none");
    }
  };
  addEventListener("lab-settled", () => setTimeout(keep, 1000), { once: true });
  addEventListener("online", keep);
  addEventListener("view-loaded", (event) => {
    if (!(/** @type {CustomEvent<string>} */ (event).detail.includes("/digits.js"))) return;
    wantsDigits = true;
    void keep();
  });
}
