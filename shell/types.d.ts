/** What the shell's scripts offer the page. src/page/browser.rs is the other end. */
declare var shell: {
  /** Where a file of this release is. Every file is loaded through this. */
  address(name: string): string;
  /** Trunk.toml has the call, with the files of the Lab's own build. */
  start(script: string, wasm: string): Promise<void>;
  /** Gives the function that starts the whole program. */
  loadWhole(): Promise<() => void>;
  /** Tells the user that the page has stopped, and why. */
  stop(message: string): void;
  /** `listener` gets the worker's messages and errors. */
  startWorker(binary: string, listener: (event: Event) => void): Worker;
  /** Only in the single file, where it must finish before `address` is used. */
  unpack?(): Promise<void>;
  /** The documents that are not in the store, and the files that are not read yet. They outlast a change of build. */
  unstored: Map<string, unknown>;
  dropped: File[];
  /** It sends the event `display` if anything changed. */
  applyTheme(): void;
  /** It throws if storage is blocked, and the choice then lasts as long as the page. */
  chooseTheme(name: string, value: string): void;
  removePoster(passesTapOn: boolean): void;
  /** Has the service worker keep the `site`, its digit `scenes` or `all`. `tell` hears which it has, or `none`. */
  keepOffline(wanted: string, tell: (saved: string) => void): Promise<void>;
};
