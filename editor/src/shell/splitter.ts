/** The lines between panels, which resize them. */
import { followDrag, h } from "../ui/dom";
import { preference } from "../ui/stored";

const SIDES = {
  left: { panel: ".outliner", grows: 1, least: 160 },
  right: { panel: ".details", grows: -1, least: 280 },
  bottom: { panel: ".dock", grows: -1, least: 32 },
};

/** A double click brings back the usual size, which follows the window's. */
export function splitter(side: keyof typeof SIDES): HTMLElement {
  const { panel, grows, least } = SIDES[side];
  const [axis, length] =
    side === "bottom" ? (["clientY", "offsetHeight"] as const) : (["clientX", "offsetWidth"] as const);
  const size = preference(`size.${side}`, 0);
  size.follow((pixels) => document.body.style.setProperty(`--chosen-${side}`, pixels ? `${pixels}px` : ""));

  const element = h("div", { className: `splitter ${side}`, ondblclick: () => (size.value = 0) });
  element.onpointerdown = (start) => {
    const first = document.querySelector<HTMLElement>(panel)?.[length] ?? least;
    followDrag(element, start, {
      move: (event) => (size.value = Math.max(least, first + grows * (event[axis] - start[axis]))),
    });
  };
  return element;
}
