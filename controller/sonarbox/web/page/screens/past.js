// The logbook, and past games: how they ended, and the list from which to replay or resume one.

import { api } from "../api.js";
import { ask } from "../dialog.js";
import { button, dataTable, h, render } from "../dom.js";
import { language, t } from "../i18n.js";
import { loadInto } from "../load.js";
import { showError } from "../notify.js";
import { exportButton } from "../setup/backup.js";
import { singleFlight } from "../taps.js";
import { guideName, logbook } from "./logbook.js";

/** Asks the host before a running game loses the box. Resolves to true if nothing is in the way. */
export async function mayPutAside(table, yesLabel) {
  if (table.game?.result !== "playing") return true;
  const why = t("It is saved, and you can resume it under Past games.");
  return ask(t("Put the running game aside?"), why, yesLabel);
}

function statistics(table, results) {
  const rowsOf = (name) => {
    const own = results.filter((row) => row.game === name);
    const total = own.reduce((sum, row) => sum + row.count, 0);
    const game = table.games[name];
    return own.map(({ result, count }) => {
      const share = Math.round((100 * count) / total);
      return [game.title(), outcome(game, result), count, `${share}%`];
    });
  };
  return dataTable(
    [t("Game"), t("Result"), t("Games"), t("Share")],
    table.state.games.flatMap(rowsOf),
  );
}

function outcome(game, result, past) {
  return result === "playing" ? t("Not finished") : game.outcome(result, past);
}

/** The level and the crew of a game with reefs, and the kind of single reefs. */
function kindOf({ game, guide, practice, score_only: scoreOnly, rung, names }) {
  if (game === "sonar") return [];
  if (scoreOnly) return [t("Keep score only")];
  if (rung) return [t("Rung {number}", { number: rung }), guideName(guide)];
  const kind = practice ? t("Practice") : t("Tiles on the table");
  return [game === "reefs" ? kind : `${t("Players")}: ${names.length}`, guideName(guide)];
}

export function mount(root, table) {
  const card = h("section", { class: "stack" });
  const list = h("ul", { class: "list" });
  const when = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });

  const resume = singleFlight(async (id) => {
    if (await mayPutAside(table, t("Resume")))
      await api("POST", `/api/games/${id}/resume`).catch(showError);
  });

  function line(past) {
    const { id, game: name, began, result, actions, names, damaged } = past;
    if (damaged)
      return h("li", {}, t("This game is damaged. The box rescues what it can at its next start."));
    const game = table.games[name];
    const about = [when.format(began * 1000), ...kindOf(past), ...names]
      .filter(Boolean)
      .join(" · ");
    const running = id === table.game?.id && result === "playing";
    return h(
      "li",
      {},
      h(
        "span",
        {},
        h("b", {}, `${game.title()} · ${outcome(game, result, past)}`),
        h("small", {}, about),
      ),
      running
        ? button(t("Back to the game"), () => table.navigate())
        : h(
            "div",
            { class: "row end" },
            result === "playing" &&
              button(t("Resume"), () => resume(id), { "aria-description": about }),
            button(t("Replay"), () => table.navigate("replay", id), { "aria-description": about }),
            actions > 0 && exportButton({ id, game: name, result }, about),
          ),
    );
  }

  const fetchGames = (before) => api("GET", `/api/games?before=${before}`);
  const loadOlder = singleFlight((before) => fetchGames(before).then(show, showError));

  function show(found) {
    list.append(...found.games.map(line));
    const oldest = found.games.at(-1)?.number;
    render(
      card,
      h("h2", {}, t("Past games")),
      list.children.length
        ? [statistics(table, found.results), list]
        : h("p", {}, t("No game has been played yet.")),
      oldest > 1 && button(t("Older games"), () => loadOlder(oldest), { key: "older" }),
    );
  }

  function showNewest(found) {
    list.replaceChildren();
    show(found);
  }

  const load = () => loadInto(card, table, () => fetchGames(0), showNewest);
  render(root, h("div", { class: "card stack lobby" }, logbook(table, load), card));
  load();
}
