/** The strip below the viewport, which scrubs through the play. */
import { ask } from "../engine/connection";
import { report } from "../engine/edits";
import { status } from "../engine/model";
import { h, setText } from "../ui/dom";
import { coalesce } from "../ui/signal";

const TICKS_PER_SECOND = 60;

function clock(frame: number): string {
  const seconds = frame / TICKS_PER_SECOND;
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, "0")}`;
}

export function timeline(): HTMLElement {
  const slider = h("input", { type: "range", min: "0", max: "0", ariaLabel: "Timeline" });
  const state = h("span", "play-state");
  const time = h("span", "play-time");
  let wanted: number | undefined;
  let isInHand = false;

  const show = (): void => {
    const { state: name, held, frame, end } = status.value;
    slider.disabled = name === "editing";
    if (!isInHand && wanted === undefined) Object.assign(slider, { max: end, value: frame });
    slider.style.setProperty("--filled", String(slider.valueAsNumber / (Number(slider.max) || 1)));
    setText(
      state,
      held ? "At a breakpoint" : { editing: "Editing", playing: "Playing", paused: "Paused" }[name],
    );
    setText(time, name === "editing" ? "" : `${clock(frame)} · frame ${frame}`);
  };
  const seek = coalesce(async () => {
    const frame = wanted;
    if (frame === undefined) return; // the hand came back to the frame that was being sought
    await ask("seek", { frame }).catch(report);
    if (wanted === frame) wanted = undefined;
  });

  slider.oninput = () => {
    wanted = slider.valueAsNumber;
    seek();
    show();
  };
  slider.onpointerdown = () => (isInHand = true);
  slider.onpointerup = slider.onpointercancel = () => (isInHand = false);
  status.follow(show);
  return h("div", "timeline", state, slider, time);
}
