// A lane, from its side: the rail, its four pins, the bell, and the row that the pins stand for.

import { h, image, setStyle, setText } from "../dom.js";
import { t } from "../i18n.js";

const NUMBERS = [1, 2, 3, 4];

export const isLane = (layout) => layout.layout === "lane";

/** The house rule `guide`, as far as this box can follow it. A lane knows only the row. */
export function guideOf({ game, state }) {
  return isLane(state.layout) && game.rules.guide === "slot" ? "row" : game.rules.guide;
}

/** Whether a pull rests between two of its strokes, where the markers may be scored. */
export const isBetweenStrokes = (box) =>
  box.phase === "pulling" && Boolean(box.stroke) && box.stroke.step !== "out";

/** The drawing's `node`, and `update(box)`. It never shows which pins stand. */
export function laneDrawing() {
  const name = h("b", {});
  const pins = NUMBERS.map(() => h("i", {}));
  const rail = h("div", { class: "rail" }, pins, image("bell"));
  const node = h("div", { class: "lane", "aria-hidden": "true" }, name, rail);
  return {
    node,
    update({ stroke }) {
      const { row = 1, step = "none" } = stroke ?? {};
      const slots = row % 2 ? NUMBERS : [...NUMBERS].reverse();
      setText(name, t("Row {row}", { row }));
      pins.forEach((pin, n) => setText(pin, String(slots[n])));
      setStyle(rail, { "--at": step === "back" ? "100%" : "0%" });
      node.dataset.step = step;
    },
  };
}
