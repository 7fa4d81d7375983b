// The page's copy of the service's state, and the methods that act on it. Every screen gets it.

import { api } from "./api.js";
import { createHand } from "./box/hand.js";
import { Playback } from "./box/playback.js";
import { t } from "./i18n.js";
import { navigate } from "./navigation.js";
import { patiently, showError } from "./notify.js";
import { singleFlight } from "./taps.js";

// A request on which a turn waits is given up after this long, so that it can be made again.
const IN_A_TURN_MS = 10000;

/** The word for a seat, such as "red", or for a further station of it, such as "red-radio". */
export function placeName(place) {
  const [seat, station] = place.split("-");
  return station ? t("{seat} (Radio Operator)", { seat: t(seat) }) : t(seat);
}

/** The name of a seat's player, or else of the seat. */
export function seatName(seats, seat) {
  if (seats[seat]?.name) return seats[seat].name;
  return Number(seat) ? t("Player {number}", { number: seat }) : placeName(seat);
}

/** The state that the event stream has delivered, with listeners for its changes. */
export class Table {
  /** The last `table` event and the last `box` event. */
  state = null;
  box = null;
  /** All news of the box pass through it, so that `box` keeps step with the sound. */
  playback = new Playback((name, data) => this.emit(name, data));
  #listeners = new Set();
  #inputs = [];
  /** This page's hand on the simulated box's cord. */
  hand = createHand(this);

  get game() {
    return this.state?.game;
  }

  /** Who is where in the game: its seats, and then their further stations. */
  get places() {
    return { ...this.game?.seats, ...this.game?.stations };
  }

  /** Whether this page may act now: it is the host's, or its seat is to play. */
  get mayAct() {
    if (this.state.script?.ended) return false;
    return this.state.host || this.game.acting.includes(this.game.seat);
  }

  /** Whether this page has the watch key, with which it can do nothing. */
  get onlyWatches() {
    return !this.state.host && !this.game?.seat;
  }

  /** Whether the game is an exhibit's, which only the box can play. */
  get isExhibit() {
    const { game, practice, score_only: scoreOnly } = this.game;
    return Boolean(this.state.exhibit) && game === "reefs" && !practice && !scoreOnly;
  }

  /**
   * Listens to "table", "box" or "connected", or to an event of the playback or the hand. Returns
   * the function that stops.
   */
  on(name, listener) {
    const entry = { name, listener };
    this.#listeners.add(entry);
    return () => this.#listeners.delete(entry);
  }

  emit(name, data) {
    const reefOf = (game) => `${game?.id} ${game?.challenge?.serial}`;
    const otherReef = name === "table" && this.state && reefOf(this.game) !== reefOf(data.game);
    if (otherReef) this.playback.reset();
    if (name === "table") this.state = data;
    if (name === "box") this.box = data;
    for (const entry of [...this.#listeners]) if (entry.name === name) entry.listener(data);
  }

  /**
   * Sends an action, which counts only if the game is still as this page shows it. Returns the game
   * after it, or nothing if it was refused.
   */
  act = singleFlight((action) => {
    const { id, actions } = this.game;
    const options = { headers: { "If-Match": `"${actions}"` }, timeout: IN_A_TURN_MS };
    const request = api("POST", `/api/games/${id}/actions`, action, options);
    return patiently(request).catch(showError);
  });

  /** Opens a screen by its name, or with no name the game. */
  navigate = navigate;
  toLobby = () => navigate("lobby");

  /** Fetches the game as `seat` sees it. Only for the host, and a seat that no phone has. */
  viewAs(seat) {
    const path = `/api/games/${this.game.id}?seat=${seat}`;
    return api("GET", path, undefined, { timeout: IN_A_TURN_MS }).catch(showError);
  }

  /** Sends an input to the box, after those that are still on their way. */
  async sendHands(input) {
    const queue = this.#inputs;
    if (queue.push(input) > 1) return;
    while (queue.length) {
      await api("POST", "/api/hands", queue[0], { timeout: IN_A_TURN_MS }).catch(showError);
      queue.shift();
    }
  }
}
