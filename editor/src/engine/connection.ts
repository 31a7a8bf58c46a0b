/** The WebSocket to the engine. */
import type { Args, Failure, FrameHeader, News } from "../protocol";
import { Signal } from "../ui/signal";

export class EngineError extends Error {
  readonly code: string;
  readonly hint: string;

  /** A batch fails for the reason that its operation did. */
  constructor(readonly failure: Failure) {
    const { error, message, hint } = failure.cause ?? failure;
    super(message);
    this.code = error;
    this.hint = hint ?? "";
  }
}

export type Link = { state: "connecting" | "open" | "quit" } | { state: "lost"; reason: string };

interface Listener {
  news: (news: News) => void;
  frame: (header: FrameHeader, jpeg: Blob) => void;
}

type Answer = { id: number; result?: unknown; error?: Failure };

const RETRY_MS = 1000;
const lost = (): EngineError =>
  new EngineError({ error: "disconnected", message: "the engine is not there" });

export const link = new Signal<Link>({ state: "connecting" });

const awaited = new Map<number, { resolve: (result: never) => void; reject: (error: Error) => void }>();
let socket: WebSocket | undefined;
let lastId = 0;

function receive(data: string | ArrayBuffer, listener: Listener): void {
  if (typeof data !== "string") {
    const size = new DataView(data).getUint32(0, true);
    const header = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, size))) as FrameHeader;
    listener.frame(header, new Blob([new Uint8Array(data, 4 + size)], { type: "image/jpeg" }));
    return;
  }
  const message = JSON.parse(data) as News | Answer;
  if ("type" in message) return listener.news(message);
  const asker = awaited.get(message.id);
  awaited.delete(message.id);
  if (message.error) asker?.reject(new EngineError(message.error));
  else asker?.resolve(message.result as never);
}

/** Keeps trying, since a tunnel that has dropped may come back. */
export function connect(listener: Listener): void {
  socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  socket.binaryType = "arraybuffer";
  socket.onmessage = (event: MessageEvent<string | ArrayBuffer>) => receive(event.data, listener);
  socket.onclose = ({ reason }) => {
    for (const asker of awaited.values()) asker.reject(lost());
    awaited.clear();
    if (link.value.state === "quit") return;
    if (link.value.state !== "lost") link.value = { state: "lost", reason };
    setTimeout(() => connect(listener), RETRY_MS);
  };
}

/** JSON has no lone surrogates that the engine would take, and a pasted text may. */
function encode(message: Args): string {
  return JSON.stringify(message, (_, value: unknown) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );
}

/** Asks for no answer. */
export function tell(method: string, params: Args = {}): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(encode({ method, params }));
}

export function ask<Result = unknown>(method: string, params: Args = {}): Promise<Result> {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) return reject(lost());
    awaited.set(++lastId, { resolve, reject });
    socket.send(encode({ id: lastId, method, params }));
  });
}

/** Runs a tool, as any agent could. */
export function call<Result = unknown>(tool: string, args: Args = {}): Promise<Result> {
  return ask("call", { tool, args });
}

/** For a call whose failure is no news, such as a look at what may be gone by now. */
export async function peek<Result>(tool: string, args: Args = {}): Promise<Result | undefined> {
  try {
    return await call<Result>(tool, args);
  } catch (error) {
    if (error instanceof EngineError) return undefined;
    throw error;
  }
}
