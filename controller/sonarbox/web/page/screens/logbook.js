// The logbook: how well each player listens, under each guide and at each place of the reef.

import { api } from "../api.js";
import { button, h, render, svg } from "../dom.js";
import { language, t } from "../i18n.js";
import { loadInto } from "../load.js";
import { showError } from "../notify.js";
import { singleFlight } from "../taps.js";

const NUMBERS = [1, 2, 3, 4];
/** A graph's own units. It has room around its dots. */
const [WIDTH, HEIGHT, MARGIN] = [200, 44, 5];

export const guideName = (guide) =>
  ({ slot: t("Shows each slot"), row: t("Shows the row"), none: t("By ear alone") })[guide];

const percent = (part, whole) => (whole ? `${Math.round((100 * part) / whole)}%` : "–");

function shareText({ right_rows: right, rows }) {
  return t("{right} of {rows} rows right ({share})", { right, rows, share: percent(right, rows) });
}

/** The share of right rows, from a player's first games to their last. */
function graph(spans) {
  const day = new Intl.DateTimeFormat(language(), { dateStyle: "medium" });
  const step = (WIDTH - 2 * MARGIN) / (spans.length - 1);
  const points = spans.map(({ right_rows: right, rows }, n) => [
    MARGIN + n * step,
    MARGIN + (HEIGHT - 2 * MARGIN) * (1 - right / rows),
  ]);
  const shares = spans.map(({ right_rows: right, rows }) => percent(right, rows));
  const level = (y) => svg("line", { x1: 0, x2: WIDTH, y1: y, y2: y });
  const end = (n) => h("small", {}, `${day.format(1000 * spans.at(n).began)}: ${shares.at(n)}`);
  return [
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": shares.join(", ") },
      [MARGIN, HEIGHT - MARGIN].map(level),
      svg("polyline", { points: points.join(" ") }),
      points.map(([cx, cy]) => svg("circle", { cx, cy, r: 2.2 })),
    ),
    h("div", { class: "row spread" }, end(0), end(-1)),
  ];
}

function underGuide(guide) {
  const spans = guide.over_time.filter(({ rows }) => rows > 0);
  return h(
    "div",
    { class: "under-guide" },
    h("p", {}, h("b", {}, guideName(guide.guide)), h("small", {}, shareText(guide))),
    spans.length > 1 && graph(spans),
  );
}

function missesOnTheReef({ by_row: rows, by_slot: slots }) {
  const cell = ({ asked, missed }, shape) => {
    const style = { "--missed": asked ? missed / asked : 0 };
    const text = asked && asked < 100 ? `${missed}/${asked}` : percent(missed, asked);
    return h("td", {}, h("i", { class: shape, style }, text));
  };
  const line = (row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, String(row)),
      NUMBERS.map((place) => cell(slots[`r${row}s${place}`], "slot")),
      cell(rows[row - 1], "whole"),
    );
  const heads = [t("Row"), ...NUMBERS.map(String), t("All")];
  return h(
    "table",
    { class: "misses" },
    h("caption", {}, t("Gaps missed, of the times that the gap lay there")),
    h(
      "tr",
      {},
      heads.map((head) => h("th", { scope: "col" }, head)),
    ),
    NUMBERS.map(line),
  );
}

function spellings(player, others, merge) {
  const choices = others.map(({ name }) => h("option", { value: name }, name));
  const other = h("select", {}, choices);
  const apart = (name) => button(t("Count {name} apart", { name }), () => merge(name, name));
  return [
    others.length > 0 &&
      h(
        "div",
        { class: "row merge" },
        h("label", { class: "field" }, h("span", {}, t("Another spelling of this name")), other),
        button(t("Merge"), () => merge(other.value, player.name)),
      ),
    player.spellings.map(apart),
  ];
}

/** The logbook's node. `onMerged` is called when two spellings have been merged or set apart. */
export function logbook(table, onMerged) {
  const book = h("div", {}, h("p", { class: "hint" }, t("One moment…")));
  const load = () => loadInto(book, table, () => api("GET", "/api/logbook"), show);
  const opened = new Set();

  const merge = singleFlight(async (spelling, name) => {
    if (!(await api("POST", "/api/logbook/merge", { spelling, name }).catch(showError))) return;
    await load();
    onMerged();
  });

  function entry(player, _, players) {
    const { name, reefs } = player;
    const about = `${t("Reefs")}: ${reefs} · ${shareText(player)}`;
    const content = h("div", { class: "stack" });
    const fill = () => {
      const others = players.filter((other) => other !== player);
      const parts = [player.guides.map(underGuide), missesOnTheReef(player)];
      render(content, parts, spellings(player, others, merge));
    };
    // A club has many players, and each of them a list of all the others.
    const ontoggle = () => {
      if (!node.open) return opened.delete(name);
      opened.add(name);
      fill();
    };
    const summary = h(
      "summary",
      { key: `player ${name}` },
      h("b", {}, name),
      h("small", {}, about),
    );
    const node = h("details", { open: opened.has(name), ontoggle }, summary, content);
    return node;
  }

  function show({ players }) {
    const hint = t("Type the players' names before a game, and their reefs are counted here.");
    render(book, players.length ? players.map(entry) : h("p", { class: "hint" }, hint));
  }

  load();
  return h("section", { class: "stack logbook" }, h("h2", {}, t("Logbook")), book);
}
