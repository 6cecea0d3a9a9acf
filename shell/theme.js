// Light or dark, and projector mode. A link's &theme=dark and &projector=1 come before what the user chose earlier.
{
  const KEY = "sigma-zero-display";
  const [root, system] = [document.documentElement, matchMedia("(prefers-color-scheme: dark)")];
  let chosen = new URLSearchParams();
  try {
    chosen = new URLSearchParams(localStorage.getItem(KEY) ?? "");
  } catch {
    // Storage is blocked, so a choice lasts as long as the page.
  }

  let shown = "";
  shell.applyTheme = () => {
    const asked = new URLSearchParams(location.hash);
    const choice = [asked.get("theme"), chosen.get("theme")].find((name) => name === "light" || name === "dark") ?? "system";
    const isProjector = (asked.get("projector") ?? chosen.get("projector")) === "1";
    Object.assign(root.dataset, { choice, theme: choice !== "system" ? choice : system.matches ? "dark" : "light" });
    root.toggleAttribute("data-projector", isProjector);
    const before = shown;
    shown = [choice, root.dataset.theme, isProjector, getComputedStyle(root).getPropertyValue("--scale")].join();
    if (shown !== before) dispatchEvent(new Event("display"));
  };
  shell.chooseTheme = (name, value) => {
    chosen.set(name, value);
    shell.applyTheme();
    localStorage.setItem(KEY, String(chosen));
  };
  // A projector's scale depends on its width.
  addEventListener("resize", shell.applyTheme);
  system.addEventListener("change", shell.applyTheme);
  shell.applyTheme();
}
