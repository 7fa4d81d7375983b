// The lobby's list of players: their names, their order, and the phones that they are on.

import { button, h, render } from "../dom.js";
import { choice, field } from "../form.js";
import { t } from "../i18n.js";
import { pref, setPref } from "../prefs.js";
import { seatName } from "../table.js";
import { freeSeat } from "./seats.js";

const MOST_SEATS = 4;

/** The rows for the present game. They keep their order and names while the lobby's game changes. */
let draft = null;

/** One row for each place of the present game, or else with the names that were typed last. */
function rowsFor(table) {
  const places = Object.entries(table.places);
  const isAnonymous = places.every(([, { name, taken }]) => !name && !taken);
  const rows = Array.from({ length: MOST_SEATS }, (_, id) => {
    const value = isAnonymous ? pref("names", [])[id] : "";
    const name = field("", { maxlength: 24, value, key: `name ${id}` });
    return { id, name, place: places[id]?.[0], nameThere: "", phone: null, waitFor: false };
  });
  return { game: table.game?.id, rows };
}

/**
 * A control whose rows, from the top, take the seats that `setSeats` names. A row with a phone knows
 * that phone's place in the present game. Unless it `asksNames`, the list shows only while there
 * are phones. Call `update` when the table changes.
 */
export function roster(table, asksNames = false) {
  const node = h("ol", { class: "roster", "aria-label": t("Players") });
  if (!draft || draft.game !== table.game?.id) draft = rowsFor(table);
  const { rows } = draft;
  let seats = [];
  let drawn;

  const isAway = (row) => table.state.away.includes(row.phone);
  const keepsPhone = (row) => row.phone !== null && (row.waitFor || !isAway(row));

  function swap(a, b) {
    [rows[a], rows[b]] = [rows[b], rows[a]];
  }

  function followTable() {
    for (const row of rows.filter(({ place }) => place in table.places)) {
      const { taken, name } = table.places[row.place];
      const hasJustCome = taken && row.phone === null;
      if (hasJustCome || name !== row.nameThere) row.name.input.value = name;
      Object.assign(row, { phone: taken ? row.place : null, nameThere: name });
    }
  }

  /** Whether a row's phone has no seat, or a further station of a seat that has no phone. */
  function isStranded(row, at) {
    if (!keepsPhone(row)) return false;
    if (at >= seats.length) return true;
    const main = seats.findIndex(({ seat }) => seat === seats[at].of);
    return main >= 0 && !keepsPhone(rows[main]);
  }

  /** Moves stranded phones up into free seats, and keeps their order. */
  function closeGaps() {
    const at = rows.findIndex(isStranded);
    const free = rows.slice(0, Math.max(at, 0)).findLastIndex((row) => !keepsPhone(row));
    if (free < 0) return;
    rows.push(...rows.splice(free, 1));
    closeGaps();
  }

  function phoneLine(row, seated) {
    const about = { "aria-description": seatName(table.places, row.phone) };
    const waitFor = () => {
      row.waitFor = true;
      draw();
    };
    const [text, trouble] = !seated
      ? [t("On a phone, which this game has no seat for"), true]
      : keepsPhone(row)
        ? [t("On a phone")]
        : [t("The phone is away, so this seat plays on this page")];
    return h(
      "div",
      { class: "phone" },
      h("small", { class: trouble && "trouble" }, text),
      seated && !keepsPhone(row)
        ? button(t("Keep the phone"), waitFor, { key: `phone ${row.id}`, ...about })
        : button(t("Free the seat"), () => freeSeat(table, row.phone), {
            key: `phone ${row.id}`,
            ...about,
          }),
    );
  }

  function line(row, shown) {
    const at = rows.indexOf(row);
    const title = seats[at]?.label ?? t("No seat");
    const mover = (sign, label, by) => {
      const other = shown[shown.indexOf(row) + by];
      const move = () => {
        if (other) swap(at, rows.indexOf(other));
        draw();
      };
      const props = {
        "aria-label": label,
        "aria-description": title,
        "aria-disabled": !other && "true",
      };
      return button(sign, move, { key: `${sign} ${row.id}`, ...props });
    };
    row.name.node.firstChild.textContent = title;
    row.name.input.placeholder = t("Name");
    return h(
      "li",
      {},
      row.name.node,
      shown.length > 1 && [mover("↑", t("Move up"), -1), mover("↓", t("Move down"), 1)],
      row.phone !== null && phoneLine(row, at < seats.length),
    );
  }

  function draw() {
    // A render would interrupt typing, so there is none unless something has changed.
    const state = JSON.stringify([seats, rows.map((row) => [row.id, row.phone, keepsPhone(row)])]);
    if (state === drawn) return;
    drawn = state;
    // Further stations are offered only while a phone is at one.
    const hasStations = seats.some(({ of }, at) => of && keepsPhone(rows[at]));
    const isOffered = (seat) => seat && (hasStations || !seat.of);
    const shown = rows.filter((row, at) => isOffered(seats[at]) || keepsPhone(row));
    node.hidden = !asksNames && !shown.some((row) => row.phone !== null);
    render(
      node,
      shown.map((row) => line(row, shown)),
    );
  }

  followTable();
  return {
    node,
    /** How many seats it takes for every phone that is here to keep its place. */
    needed: () => rows.findLastIndex(keepsPhone) + 1,
    /** Sets the seats for people: a list of `{ seat, label }`. A further station has its seat in `of`. */
    setSeats(wanted) {
      seats = wanted;
      closeGaps();
      draw();
    },
    update() {
      followTable();
      draw();
    },
    /** The `names` and `seating` of the request for the new game. */
    request() {
      const isFilled = (row, at) => seats[at] && (!seats[at].of || keepsPhone(row));
      const filled = node.hidden ? [] : rows.filter(isFilled);
      const seated = filled.map((row) => [seats[rows.indexOf(row)].seat, row]);
      if (asksNames)
        setPref(
          "names",
          rows.map((row) => row.name.value()),
        );
      const phones = seated.filter(([, row]) => keepsPhone(row));
      return {
        names: Object.fromEntries(seated.map(([seat, row]) => [seat, row.name.value()])),
        seating: Object.fromEntries(phones.map(([seat, row]) => [seat, row.phone])),
      };
    },
  };
}

/** The choice of 1 to 4 players, which sets the seats of a roster. Each phone keeps a seat. */
export function playersChoice(seats, usual) {
  const counts = Array.from({ length: MOST_SEATS }, (_, n) => n + 1);
  const seatOf = (number) => ({ seat: String(number), label: t("Player {number}", { number }) });
  const list = (count) => seats.setSeats(counts.slice(0, count).map(seatOf));
  const options = counts.map((count) => [count, String(count)]);
  const players = choice(t("Players"), options, Math.max(usual, seats.needed()), list);
  list(players.value());
  return players;
}
