// The page of a maker's script: what the script has said, and the box.

import { createBanner } from "../banner.js";
import { boxInstruction, listenerText, revealText } from "../box/messages.js";
import { boxPanel } from "../box/panel.js";
import { h, loadStyle, render, setText } from "../dom.js";
import { t } from "../i18n.js";

/** What the box itself asks for. Between reefs, that is the script's to say. */
function nextStep(table, markers) {
  const { game, state } = table;
  if (state.script.ended) return [t("The script has ended. Run it again to play once more.")];
  if (game.challenge) return table.mayAct ? boxInstruction(table, markers) : [listenerText(table)];
  return [game.reveal ? revealText(game) : ""];
}

/** Shows the screen. */
export function mount(root, table) {
  loadStyle("script");
  const title = h("h2", {});
  const said = h("div", { role: "log", tabindex: "0", "aria-label": t("What the script says") });
  const banner = createBanner();
  const words = h(
    "div",
    { class: "words" },
    h("section", { class: "said" }, title, said),
    banner.node,
  );
  const box = boxPanel(table, updateBanner);
  let { reefs } = table.game;
  let lines = 0;
  render(root, h("div", { class: "alone script" }, words, box.node));
  const resized = new ResizeObserver(showNewest);
  resized.observe(said);

  function updateBanner() {
    banner.show("", ...nextStep(table, box.markers()));
  }

  /** The end of the log, or the beginning of a last line that is too long for it. */
  function showNewest() {
    said.scrollTop = said.lastChild?.offsetTop ?? 0;
  }

  function addLines(script) {
    if (script.lines === lines) return;
    const news = script.said.slice(lines - script.lines);
    lines = script.lines;
    said.append(...news.map((line) => h("p", { dir: "auto" }, line)));
    while (said.children.length > script.said.length) said.firstChild.remove();
    showNewest();
  }

  function update() {
    const { game, state } = table;
    if (game.reefs !== reefs) banner.endTurn();
    ({ reefs } = game);
    setText(title, state.script.title || t("A script"));
    addLines(state.script);
    box.update();
    updateBanner();
  }

  function unmount() {
    resized.disconnect();
    box.unmount();
  }

  return { update, unmount };
}
