// What the page tells of the bell's place, under the house rule `guide`: its slot, its row or nothing.

import { t } from "../i18n.js";
import * as sound from "../sound.js";
import { isLane } from "./lane.js";

const ROWS = [1, 2, 3, 4];

/**
 * The points along the cord at which the page says something, in order. Each has its place `mm`,
 * the `text` for screen readers and a `sound`. `ticks` and `rows` are the marks on the cord.
 */
export function guideFor(guide, layout) {
  const { rings, travel } = layout;
  const places = Object.values(rings);
  const rows = ROWS.map((row) => (places[4 * row - 4] + places[4 * row - 1]) / 2);
  const start = { mm: 3, text: t("On its way"), sound: sound.cordEnd };
  const end = { mm: travel - 8, text: t("At the end"), sound: sound.cordEnd };
  if (guide === "none" || isLane(layout)) return { points: [start, end], ticks: [], rows: [] };
  if (guide === "row") {
    const turns = ROWS.map((row) => ({
      mm: row > 1 ? (rows[row - 2] + rows[row - 1]) / 2 : start.mm,
      text: t("Row {row}", { row }),
      sound: () => sound.newRow(row),
    }));
    return { points: [...turns, end], ticks: [], rows };
  }
  const slots = Object.entries(rings).map(([slot, mm]) => ({
    mm,
    text: t("Row {row}, slot {slot}", { row: slot[1], slot: slot[3] }),
    sound: () => sound.knock(slot),
  }));
  return { points: [...slots, { ...end, sound() {} }], ticks: places, rows };
}
