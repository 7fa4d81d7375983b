// The lobby's way onto the ladder of listening: its first rung for a newcomer, and all of them.

import { api } from "../api.js";
import { button, h, render } from "../dom.js";
import { choice } from "../form.js";
import { t } from "../i18n.js";
import { loadInto } from "../load.js";
import { showError } from "../notify.js";
import { pref, setPref } from "../prefs.js";
import { singleFlight } from "../taps.js";
import { mayPutAside } from "./past.js";

/** From the guide that shows the most to the one that shows nothing. */
const GUIDES = ["slot", "row", "none"];

export const rungTitle = ({ number, title }) =>
  t("Rung {number}: {title}", { number, title: t(title) });

/** The climbers are those of the lobby's `seats` up to the last one with a name or a phone. */
function climbers(seats) {
  const { names, seating } = seats.request();
  const present = [...Object.keys(seating), ...Object.keys(names).filter((at) => names[at].trim())];
  const players = Math.max(1, ...present.map(Number));
  const named = Object.entries(names).filter(([seat]) => Number(seat) <= players);
  return { setup: { players }, names: Object.fromEntries(named), seating };
}

function mark({ won, helped }) {
  if (!won) return "";
  return helped ? `✓ ${t("Won with help")}` : `✓ ${t("Won")}`;
}

/** `seats` is the lobby's roster. */
export function ladder(table, seats) {
  const node = h("div", { class: "ladder" });
  const helps = [
    ["none", t("No help")],
    ["row", t("Keep the row lit")],
    ["slot", t("Keep the knocks")],
  ];
  const keepHelp = (guide) => setPref("ladder-help", guide);
  const help = choice(t("Help on every rung"), helps, pref("ladder-help", "none"), keepHelp);

  const climb = singleFlight(async ({ id, guide }) => {
    const isMore = GUIDES.indexOf(help.value()) < GUIDES.indexOf(guide);
    const rules = isMore ? { guide: help.value() } : {};
    const request = { game: "reefs", deal: { rung: id }, rules, ...climbers(seats) };
    if (await mayPutAside(table, t("Start a new game")))
      await api("POST", "/api/games", request).catch(showError);
  });

  function line(rung, index) {
    const words = [
      h("b", {}, rungTitle({ ...rung, number: index + 1 })),
      h("small", {}, t(rung.news)),
      h("em", {}, mark(rung)),
    ];
    return h(
      "li",
      {},
      button(words, () => climb(rung), { "data-rung": rung.id }),
    );
  }

  function show({ rungs }) {
    const won = rungs.filter((rung) => rung.won).length;
    const title = t("The ladder of listening: {won} of {rungs} won", { won, rungs: rungs.length });
    const all = h("div", { class: "stack" }, h("ol", {}, rungs.map(line)), help.node);
    render(
      node,
      button(t("New to it? Start on rung 1 of the ladder"), () => climb(rungs[0])),
      h("details", {}, h("summary", {}, title), all),
    );
  }

  loadInto(node, table, () => api("GET", "/api/ladder"), show);
  return node;
}
