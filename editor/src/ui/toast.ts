/** Short notices that come and go. */
import { h, iconButton } from "./dom";
import { icon } from "./icons";

const MOST = 4;
const LASTS_MS = { info: 3000, agent: 3500, warning: 7000, error: 9000 };

export const toasts = h("div", { className: "toasts", ariaLive: "polite" });

export function toast(kind: keyof typeof LASTS_MS, text: string, detail = ""): void {
  const element: HTMLElement = h(
    "div",
    { className: `toast ${kind}`, role: kind === "error" ? "alert" : "status" },
    icon(kind),
    h("div", "toast-text", text, detail && h("div", "muted", detail)),
    iconButton("close", "Dismiss", () => element.remove()),
  );
  // A busy agent gets one place, and a repeated notice is shown once.
  for (const other of [...toasts.children])
    if (other.textContent === element.textContent || (kind === "agent" && other.matches(".agent")))
      other.remove();
  toasts.append(element);
  while (toasts.children.length > MOST) toasts.firstElementChild?.remove();
  setTimeout(() => element.remove(), LASTS_MS[kind]);
}
