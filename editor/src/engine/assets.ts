/** The project's files. */
import type { Asset } from "../protocol";
import { choose } from "../ui/dialog";
import { h } from "../ui/dom";
import { coalesce, Signal } from "../ui/signal";
import { peek } from "./connection";
import { isRunning } from "./model";

const RESCAN_MS = 3000;
const ALL = 1_000_000;

export const assets = new Signal<Asset[]>([]);

export async function scanAssets(): Promise<Asset[]> {
  const found = (await peek<{ assets: Asset[] }>("asset_list", { limit: ALL }))?.assets;
  if (found && JSON.stringify(found) !== JSON.stringify(assets.value)) assets.value = found;
  return assets.value;
}

/** Files come from other programs too, and nobody announces those. */
export function watchAssets(): void {
  const scan = coalesce(scanAssets);
  scan();
  setInterval(() => document.hidden || isRunning() || scan(), RESCAN_MS);
}

/** Asks first if there is such a file. */
export async function mayWrite(path: string): Promise<boolean> {
  if (!(await peek("asset_info", { asset: path }))) return true;
  const warning = h("p", {}, `${path} is there already. Undo does not bring back a file.`);
  return (
    (await choose("Replace the file?", [warning], [{ label: "Replace", answer: true, look: "danger" }])) ??
    false
  );
}
