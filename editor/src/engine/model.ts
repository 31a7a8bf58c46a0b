/** What the engine has told the page. Panels follow these signals, and change things only by calling tools. */
import type { FrameHeader, Hello, HistoryEntry, Journal, News, Status, Weave } from "../protocol";
import { coalesce, Signal } from "../ui/signal";
import { connect, link, tell } from "./connection";
import { Outline } from "./outline";
import { hearSelection } from "./selection";

export type Picture = { header: FrameHeader; image: ImageBitmap } | { problem: string; hint: string };

const UNHEARD: HistoryEntry[] = [];

export const outline = new Outline();
export const history = new Signal(UNHEARD);
export const journals = new Signal<Journal[]>([]);
export const weaves = new Signal<Weave[]>([]);
export const picture = new Signal<Picture | undefined>(undefined);

/** These two are there once `start` has resolved. */
export let hello: Hello;
export let status: Signal<Status>;

export const isEditing = (): boolean => status.value.state === "editing";
export const isRunning = (): boolean => status.value.state === "playing" && !status.value.held;

/** Runs `read` now and whenever the engine may have something else to say, but never twice at once. */
export function keepFresh(read: () => Promise<unknown>, restMs = 40): () => void {
  const refresh = coalesce(read, restMs);
  status.followPart(({ changes, frame, held, stops }) => `${changes} ${frame} ${held} ${stops}`, refresh);
  window.addEventListener("focus", refresh); // files may have been edited elsewhere
  return refresh;
}

/** Hears of the edits that others make from now on, and not of those that were there already. */
export function onOthersEdits(hear: (entries: HistoryEntry[]) => void): void {
  history.follow((entries, before) => {
    const known = before.at(-1)?.serial ?? 0;
    const fresh = entries.filter(({ serial, actor }) => serial > known && actor !== "user");
    if (before !== UNHEARD && fresh.length) hear(fresh);
  });
}

function greet(greeting: Hello): void {
  hello = greeting;
  outline.clear();
  history.value = UNHEARD;
  weaves.value = [];
  hearSelection([]);
}

function hear(news: News): void {
  switch (news.type) {
    case "hello":
      return greet(news);
    case "status":
      status ??= new Signal<Status>(news);
      if (news.scene !== status.value.scene) weaves.value = [];
      status.value = news;
      if (link.value.state !== "open" && link.value.state !== "quit") link.value = { state: "open" };
      return;
    case "outline":
      return outline.apply(news.gone, news.rows);
    case "selection":
      return hearSelection(news.ids);
    case "history":
      return void (history.value = news.entries);
    case "crashes":
      return void (journals.value = news.journals);
    case "weave": {
      const { entity, name } = news.weave;
      const others = weaves.value.filter((weave) => weave.entity !== entity || weave.name !== name);
      return void (weaves.value = [...others, news.weave]);
    }
    case "no_frame":
      return void (picture.value = { problem: news.message, hint: news.hint });
  }
}

let decoded = Promise.resolve();

/** A hidden tab gets no animation frame, so it asks for no more pictures. */
function see(header: FrameHeader, jpeg: Blob): void {
  decoded = decoded.then(async () => {
    const image = await createImageBitmap(jpeg).catch(() => undefined);
    if (image) picture.value = { header, image };
    requestAnimationFrame(() => tell("shown"));
  });
}

export function start(): Promise<void> {
  connect({ news: hear, frame: see });
  return new Promise((resolve) => link.follow(({ state }) => state === "open" && resolve()));
}
