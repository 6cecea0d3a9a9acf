// What the shell's scripts and the wasm modules share. src/ui/shell.rs is the other end.

interface ShareRequest {
  fragment: string;
  holds: string;
  short: string;
  whyNotShort: string;
  copied: Promise<boolean>;
}

interface Shell {
  /** Names the release, so that its files and stored data are never mixed with another's. */
  build: string;
  links: Map<string, () => string | undefined>;
  shareRequest?: ShareRequest;
  loadView(script: string, wasm: string): Promise<unknown>;
  offerLab(build: string, get: () => unknown, open: (workspace: unknown, isQuiet: boolean) => void): void;
  labWorkspace(): unknown;
  openInLab(workspace: unknown, isQuiet: boolean): void;
  labSettled(): void;
  offerLink(view: string, link: () => string | undefined): void;
  restoreLab(take: (kept: unknown) => void): boolean;
  share(fragment: string, holds: string, short: string, whyNotShort: string): void;
  /** Goes to a place in the page, keeping the teacher's parameters. */
  go(fragment: string): void;
  /** The link that a view had before a reload, once. */
  keptLink(view: string): string | undefined;
}

declare var shell: Shell;
declare var arrivals: File[];
