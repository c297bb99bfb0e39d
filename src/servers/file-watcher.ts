// Watches a project's files, and its receipts, for the servers that outlive a save.
import { existsSync } from "node:fs";
import { relative, sep } from "node:path";
import { watch } from "chokidar";
import { RECEIPTS_FOLDER } from "../evidence/receipts/store.js";
import { STATE_FOLDER } from "../evidence/state-folder.js";
import { isForeignFolder } from "../project/skipped.js";
import { messageOf } from "./fault.js";

export interface WatchListener {
  /** A file or a folder, from the root. */
  onChange(file: string): void;
  /** Some job, of this process or another, has recorded results. */
  onReceipt(): void;
  onFault(message: string): void;
}

export interface FileWatcher {
  /** Changes are reported from then on. */
  ready: Promise<void>;
  close(): Promise<void>;
}

export function watchFiles(root: string, listener: WatchListener): FileWatcher {
  const fromRoot = (path: string): string => relative(root, path).replaceAll(sep, "/");
  const isReceipts = (file: string): boolean =>
    file === STATE_FOLDER || `${file}/`.startsWith(`${RECEIPTS_FOLDER}/`);
  const watcher = watch(root, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored(path, stats) {
      const file = fromRoot(path);
      if (file === "" || isReceipts(file)) return false;
      const isEnvironment = !!stats?.isDirectory() && existsSync(`${path}/pyvenv.cfg`);
      return isEnvironment || file.split("/").some(isForeignFolder);
    },
  });
  watcher.on("all", (_event, path) =>
    isReceipts(fromRoot(path)) ? listener.onReceipt() : listener.onChange(fromRoot(path)),
  );
  watcher.on("error", (error) => listener.onFault(`some files cannot be watched: ${messageOf(error)}`));
  return { ready: new Promise((resolve) => watcher.once("ready", resolve)), close: () => watcher.close() };
}
