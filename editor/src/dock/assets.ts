/** The project's assets, to drag into the scene. */
import { assets } from "../engine/assets";
import { ask } from "../engine/connection";
import { pickAtCenter, primaryNode } from "../engine/entities";
import { isRunning } from "../engine/model";
import { useAsset } from "../engine/using_assets";
import type { Asset } from "../protocol";
import { carry } from "../shell/cargo";
import { openScene } from "../shell/files";
import { fill, h, searchBox, setPressed } from "../ui/dom";
import { icon, iconNamed } from "../ui/icons";
import { coalesce, Signal } from "../ui/signal";
import { fileName, titleOf } from "../ui/text";

const MOST_TILES = 500;
const WITH_PICTURES = ["prefab", "mesh", "material", "texture"];
const ORDER = [...WITH_PICTURES, "scene", "script"];
const PLURALS: Record<string, string> = { mesh: "Models", texture: "Images", audio: "Sounds" };

const pictures = new Map<string, string | undefined>();
const waiting = new Map<Element, Asset>();

/** One at a time, and only those in sight, so that the viewport keeps its share of the engine. */
const drawWaiting = coalesce(async () => {
  for (const [tile, { path, rev }] of waiting) {
    while (isRunning()) await new Promise((resolve) => setTimeout(resolve, 500));
    const key = `${rev} ${path}`;
    if (!pictures.has(key))
      pictures.set(key, (await ask<{ jpeg: string }>("thumbnail", { path }).catch(() => undefined))?.jpeg);
    const jpeg = pictures.get(key);
    if (jpeg) fill(tile, h("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: "", draggable: false }));
    waiting.delete(tile);
  }
});

async function open(asset: Asset): Promise<unknown> {
  if (asset.type === "scene") return openScene(asset.path);
  return useAsset(asset, { entity: primaryNode()?.id ?? 0, point: (await pickAtCenter())?.point });
}

function rank(type: string): number {
  return ORDER.includes(type) ? ORDER.indexOf(type) : ORDER.length;
}

export function assetBrowser(): HTMLElement {
  const [type, search] = [new Signal(""), new Signal("")];
  const types = h("div", "asset-types");
  const grid = h("div", "asset-grid");
  const unseen = new WeakMap<Element, Asset>();
  const sight = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      sight.unobserve(target);
      waiting.set(target, unseen.get(target) as Asset);
    }
    drawWaiting();
  });

  const tile = (asset: Asset): HTMLElement => {
    const picture = h("span", `asset-picture ${asset.type}`, icon(iconNamed(asset.type, "file")));
    if (WITH_PICTURES.includes(asset.type)) {
      unseen.set(picture, asset);
      sight.observe(picture);
    }
    const title = [asset.path, asset.description].filter(Boolean).join("\n");
    const name = fileName(asset.path).replace(/(\.\w+)?\.(json|wander)$/, "");
    return h(
      "div",
      {
        className: "asset",
        role: "button",
        ariaLabel: asset.path,
        title,
        tabIndex: 0,
        draggable: true,
        ondragstart: (event) => carry(event, { asset }),
        ondblclick: () => void open(asset),
        onkeydown: ({ key }) => key === "Enter" && void open(asset),
      },
      picture,
      h("span", "ellipsis", name),
    );
  };
  const typeButton = (name: string): HTMLElement => {
    const count = assets.value.filter((asset) => !name || asset.type === name).length;
    const label = name ? (PLURALS[name] ?? `${titleOf(name)}s`) : "All";
    const element = h(
      "button",
      { ariaLabel: label, onclick: () => (type.value = name) },
      label,
      h("span", "muted", String(count)),
    );
    setPressed(element, name === type.value);
    return element;
  };
  const draw = (): void => {
    const all = assets.value.toSorted((a, b) => rank(a.type) - rank(b.type));
    const shown = all.filter(
      (asset) =>
        (!type.value || asset.type === type.value) &&
        [asset.path, ...asset.tags].some((text) => text.toLowerCase().includes(search.value)),
    );
    sight.disconnect();
    waiting.clear();
    fill(types, ...["", ...new Set(all.map((asset) => asset.type))].map(typeButton));
    fill(
      grid,
      ...shown.slice(0, MOST_TILES).map(tile),
      shown.length > MOST_TILES && h("p", "hint", `Search to reach the other ${shown.length - MOST_TILES}.`),
      shown.length === 0 &&
        h(
          "p",
          "hint",
          all.length ? "No asset matches." : "Files that you put in the project's folder appear here.",
        ),
    );
  };
  for (const signal of [assets, type, search]) signal.follow(draw);
  return h(
    "div",
    "asset-browser",
    h(
      "div",
      "asset-side",
      searchBox("Search assets", (text) => (search.value = text)),
      types,
    ),
    grid,
  );
}
