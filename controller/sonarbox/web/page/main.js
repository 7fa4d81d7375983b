// Starts the page, and chooses its screen.
//
// A screen is `mount(root, table, arg)`. It may return `{ update(), unmount() }`; `update` is called at
// once, and after each change of the table. A game is `games/NAME/index.js`: such a screen, which
// also exports `title()`, `blurb()`, `outcome(result)`, `options(table, rules)` for the lobby
// (an object with `node`, `request()` and `update()`),
// `renderMoment(moment, seats, before)` for replays, and optionally `summary(moments, seats)`.

import { subscribe } from "./api.js";
import { deviceKey, keyForLink, takeOver } from "./device.js";
import { button, h, image, render } from "./dom.js";
import { errorText, loadLanguage, t } from "./i18n.js";
import { dropPref, pref, setPref } from "./prefs.js";
import { navigate, resetRoute, route, startNavigation } from "./navigation.js";
import { clearToast, reviewToast, toast } from "./notify.js";
import * as join from "./screens/join.js";
import * as lobby from "./screens/lobby.js";
import { pairButton } from "./screens/pair.js";
import * as past from "./screens/past.js";
import * as replay from "./screens/replay.js";
import { showRules } from "./screens/rules.js";
import * as script from "./screens/script.js";
import { showOwnSeat, showSeats } from "./screens/seats.js";
import { showSettings } from "./screens/settings.js";
import * as setup from "./screens/setup.js";
import * as workshop from "./screens/workshop.js";
import { clearSeatNews, showSeatNews } from "./seat-news.js";
import { soundNotice } from "./sound-notice.js";
import { Table } from "./table.js";

/** What `navigate(name, arg)` can open, beside the game. */
const SCREENS = { replay };
const HOST_SCREENS = { lobby, past, setup, workshop };

const table = new Table();
const games = {};
let shown = { id: null };
let offline = false;
let menuOpen = false;
let unsubscribe;

/** The game's screen is built anew when this device moves, so no secret stays on it. */
const gameScreenId = () => `${table.game.id} ${table.game.place}`;
/** The host can change the box's layout under Set-up. Any other screen is then built anew. */
const layoutOf = (id) => id !== "setup" && table.state?.layout.layout;

function show(id, screen, arg) {
  if (shown.id !== id || shown.layout !== layoutOf(id)) {
    shown.unmount?.();
    clearToast();
    const root = h("div", {});
    render(document.getElementById("screen"), root);
    shown = { id, layout: layoutOf(id), ...screen.mount(root, table, arg) };
    scrollTo(0, 0);
  }
  shown.update?.();
}

function setMenuOpen(open) {
  menuOpen = open;
  drawBar();
}

function drawBar() {
  const { state, game } = table;
  const link = (name, label) =>
    button(label, () => navigate(name), { key: name, "aria-current": shown.id === name && "page" });
  const seats = button(t("Seats"), () => showSeats(table), { key: "seats" });
  const serviceLinks = () => [
    state?.host && [
      link("lobby", t("New game")),
      game && !state.exhibit && seats,
      link("past", t("Past games")),
      link("setup", t("Set-up")),
      link("workshop", t("Workshop")),
    ],
    state && !state.host && pairButton(signIn, table),
  ];
  render(
    document.getElementById("bar"),
    h("h1", {}, image("bell"), "sonarbox"),
    game && soundNotice(),
    !state?.script && button(t("Rules"), () => showRules(table.game), { key: "rules" }),
    // On a small screen the links fold behind this button.
    state &&
      button(t("Menu"), () => setMenuOpen(!menuOpen), {
        class: "fold",
        key: "menu",
        "aria-expanded": String(menuOpen),
      }),
    h(
      "nav",
      { "aria-label": t("Menu"), onclick: () => menuOpen && setMenuOpen(false) },
      game &&
        shown.id !== gameScreenId() &&
        button(t("Back to the game"), () => navigate(), { key: "game" }),
      state?.script ? state.join && seats : serviceLinks(),
      game?.seat && button(t("Your seat"), () => showOwnSeat(table), { key: "seat" }),
      button(t("Settings"), () => showSettings(table, redraw), { key: "settings" }),
    ),
  );
}

function drawWarnings() {
  const lost = table.box?.lost;
  const lines = [
    offline &&
      !table.state?.script?.ended &&
      t("The box cannot be reached. The page keeps trying."),
    lost && lost.part !== "set-up" && `${t("The box has a fault ({part}).", lost)} ${lost.cure}`,
    lost?.part === "set-up" && shown.id !== "setup" && setup.busyText(),
    ...(table.state?.warnings ?? []).map((warning) => t(warning)),
  ].filter(Boolean);
  const node = document.getElementById("warnings");
  if (node.textContent !== lines.join(""))
    render(
      node,
      lines.map((line) => h("p", {}, line)),
    );
}

function draw() {
  const { state, game } = table;
  const { screen, arg } = route();
  const allowed = state && (state.host ? { ...SCREENS, ...HOST_SCREENS } : SCREENS)[screen];
  if (state?.script) show(gameScreenId(), script);
  else if (allowed) show(arg ? `${screen} ${arg}` : screen, allowed, arg);
  else if (game) show(gameScreenId(), games[game.game]);
  else if (state) show("lobby", lobby);
  drawBar();
  drawWarnings();
}

async function redraw() {
  await loadLanguage();
  shown.id = null;
  if (table.state) draw();
  else showJoin();
}

async function loadGames(names) {
  try {
    for (const name of names) games[name] ??= await import(`./games/${name}/index.js`);
  } catch (error) {
    // A browser does not ask twice for a module, so rescue.js loads the whole page again.
    unsubscribe();
    dispatchEvent(new Event("part-missing"));
    throw error;
  }
}

let eventQueue = Promise.resolve();

function onEvent(name, data) {
  if (name === "gone") return signOut(data);
  eventQueue = eventQueue.then(() => applyEvent(name, data)).catch(reportError);
}

async function applyEvent(name, data) {
  if (name === "frame") return table.playback.takeFrame(data);
  if (name === "frames") {
    table.playback.startAt(data);
    return table.emit("connected");
  }
  if (name === "seat") return showSeatNews(data);
  const reconnected = offline && name !== "offline";
  offline = name === "offline";
  if (name === "table") {
    // The service has been upgraded, and this page's code is the old one.
    if (table.state && data.version !== table.state.version) return location.reload();
    // A phone does not wait for the games that it is not playing.
    const isInItsGame = !data.host && data.game && !route().screen;
    await loadGames(isInItsGame ? [data.game.game] : data.games);
    if (table.state && data.game?.id !== table.game?.id) {
      // A game that somebody else begins does not take a builder away from the set-up.
      if (route().screen !== "setup") resetRoute();
      clearSeatNews();
    }
    const movedOn = data.game?.actions !== table.game?.actions;
    const toSetup = data.host && !table.state?.host && setup.opensWithSetup(data);
    const removed = table.state?.paired && !data.host;
    if (data.game?.seat && !data.host) setPref("held", "seat");
    else setPref("held", data.paired ? "paired" : "other");
    table.emit(name, data);
    if (toSetup) navigate("setup");
    reviewToast(movedOn || reconnected);
    draw();
    await loadGames(data.games);
    if (removed) toast(noLongerHost());
  } else if (name === "box") {
    const notice = data.notice;
    const before = table.box;
    table.playback.takeBox(data);
    reviewToast(String(data.markers) !== String(before?.markers));
    if (notice && notice.at !== before?.notice?.at) toast(errorText(notice));
  }
  drawWarnings();
}

const noLongerHost = () => t("This phone is no longer a host.");

/** Why the key has been refused, by the role that it held last. */
function whyRefused() {
  if (table.leaving) return null;
  if (pref("held") === "paired") return noLongerHost();
  const hadSeat = pref("held") ? pref("held") === "seat" : pref("code");
  return hadSeat ? t("The host has freed your seat, or started a game without it.") : null;
}

function signOut(failure) {
  const { leaving } = table;
  const reason = whyRefused();
  unsubscribe?.();
  setPref("former-key", reason ? pref("key") : null);
  dropPref("key");
  dropPref("held");
  table.state = table.box = null;
  table.leaving = offline = false;
  clearSeatNews();
  navigate();
  // Another tab has signed in while this one slept.
  if (pref("key") && !leaving) {
    show("nothing", { mount() {} });
    return signIn(pref("key"));
  }
  showJoin(reason);
  if (failure.error && !reason && !leaving) toast(errorText(failure));
}

function showJoin(reason) {
  shown.id = null;
  show("join", { mount: (root) => join.mount(root, signIn, reason) });
  drawBar();
}

function signIn(key) {
  setPref("key", key);
  unsubscribe?.();
  unsubscribe = subscribe(onEvent, () => table.playback.lastId);
}

/** Moves this page's roles from the key of a link, or an older one, to the device's own. */
async function useOwnKey() {
  let key = pref("key");
  if (key === deviceKey()) return;
  unsubscribe();
  try {
    key = await takeOver(key);
  } finally {
    signIn(key);
  }
}

async function start() {
  // Secrets travel in the fragment, which no server log sees, and leave the address bar at once.
  const given = new URLSearchParams(location.hash.slice(1));
  startNavigation(draw);
  if (given.has("join")) setPref("code", given.get("join"));
  if (given.has("role") || (given.has("key") && given.get("key") !== pref("key")))
    setPref("role", given.get("role"));
  await loadLanguage();
  const linked = given.get("key");
  const key = linked ? await keyForLink(linked, given.has("role")) : pref("key");
  if (key) signIn(key);
  else showJoin();
}

table.games = games;
table.useOwnKey = useOwnKey;
addEventListener("hashchange", start);
start();
