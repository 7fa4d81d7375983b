// The lobby starts from the box's one set of house rules, and shows what differs.

import assert from "node:assert/strict";
import { test } from "./support/room.js";

const unfolded = (page) =>
  page.all(".differing legend, .differing .field span").map((node) => node.textContent);
const chosen = (page, words) => page.input(words).checked;

/** Gives the box the plain rules but for these, and opens the lobby. */
async function openLobby(room, rules = {}) {
  const { plain } = await room.call("GET", "/api/settings");
  await room.call("PATCH", "/api/settings", { rules: { ...plain, ...rules } });
  const page = await room.open();
  await page.press("New game");
  await page.sees("Where shall we dive?");
  return page;
}

test("with the plain rules nothing is unfolded, and names stay text", async (room) => {
  const page = await openLobby(room);
  assert.deepEqual(unfolded(page), []);
  await page.fill("Player 1", "<b>Nemo</b>");
  await page.startGame();
  assert.equal(page.text(".prompt h2"), "<b>Nemo</b> is at the helm");
  const { rules } = await room.game();
  assert.deepEqual([rules.guide, rules.undo, rules.hourglass], ["slot", "fair", 5]);
});

test("rules that are saved under Set-up are in view in the lobby, and hold", async (room) => {
  const page = await openLobby(room);
  await page.press("Set-up");
  await page.fill("Repeats in the hourglass", "3");
  await page.tick("The row");
  await page.tick("In either pile");
  await page.press("Save");
  await page.sees("Saved.");
  await page.press("New game");
  await page.sees("These differ from the plain game");
  assert.deepEqual(unfolded(page), [
    "During a pull the box shows",
    "Repeats in the hourglass",
    "The game is lost with fewer than two tiles",
  ]);
  assert.match(page.text(".differing"), /In the plain game: 5/);
  assert.ok(chosen(page, "Normal"));
  await page.startGame();
  const { rules } = await room.game();
  assert.deepEqual([rules.guide, rules.hourglass, rules.low_tiles], ["row", 3, "either"]);
});

test("choosing a level takes its guide, and keeps the box's other rules", async (room) => {
  const page = await openLobby(room, { guide: "row", hull: 4 });
  await page.tick("Hard");
  assert.ok(chosen(page, "Nothing"));
  await page.startGame();
  const { rules } = await room.game();
  assert.deepEqual([rules.guide, rules.hull], ["none", 4]);
});

test("a rule that is named in the lobby beats the level, for that game alone", async (room) => {
  const page = await openLobby(room);
  await page.tick("Hard");
  await page.tick("The row");
  await page.fill("Damage that the hull survives", "3");
  await page.startGame();
  await page.sees("Damage: 0 of 3.", ".tally");
  const named = (await room.game()).rules;
  assert.deepEqual([named.guide, named.undo, named.hull], ["row", "fair", 3]);
  await page.press("New game");
  await page.startGame();
  const next = (await room.game()).rules;
  assert.deepEqual([next.guide, next.hull], ["none", 6]);
});

test("a newcomer climbs from rung 1, whatever the level and the box's rules", async (room) => {
  const page = await openLobby(room, { hull: 1, goal: 9 });
  await page.fill("Player 1", "Nemo");
  await page.tick("Hard");
  await page.startGame("New to it? Start on rung 1 of the ladder");
  await page.sees("Rung 1: Two gapsEach row has two gaps", ".prompt");
  for (let reef = 0; reef < 2; reef++) {
    await page.press("Set a reef");
    const silent = await page.listen();
    assert.equal(silent.length, 8);
    await page.mark(silent.filter((_, n) => n % 2));
  }
  await page.sees("Rung 1 is won.");
  await page.press("Next rung");
  await page.sees("Rung 2: One gap", ".prompt");
  await page.press("New game");
  await page.sees("The ladder of listening: 1 of 9 won");
  assert.equal(page.input("Player 1").value, "Nemo");
});

test("a blind player keeps the knocks on any rung", async (room) => {
  const page = await openLobby(room);
  await page.tick("Keep the knocks");
  await page.click(page.find("[data-rung=by-ear]"));
  await page.press("Start a new game");
  await page.sees("Rung 7: By ear alone", ".prompt");
  const { rules, rung } = await room.game();
  assert.deepEqual([rules.guide, rung.helped], ["slot", true]);
});

test("single reefs start as a practice, with the box's rules", async (room) => {
  const page = await openLobby(room, { hourglass: 2 });
  await page.tick("Single reefs");
  await page.startGame();
  const { practice, hourglass } = await room.game();
  assert.deepEqual([practice, hourglass], [true, 2]);
});

test("two hosts each save another rule, and both hold", async (room) => {
  const hosts = [await openLobby(room), await openLobby(room)];
  for (const host of hosts) await host.press("Set-up");
  await hosts[0].fill("Repeats in the hourglass", "9");
  await hosts[1].fill("Damage that the hull survives", "2");
  for (const host of hosts) await host.press("Save");
  const { rules } = await room.call("GET", "/api/settings");
  assert.deepEqual([rules.hourglass, rules.hull], [9, 2]);
});

test("typed names outlast a look at another game or screen", async (room) => {
  const page = await openLobby(room);
  await page.fill("Player 1", "Ann");
  await page.tick("Sonar");
  await page.tick("Muuteekoku");
  await page.fill("Player 2", "Bo");
  await page.press("Past games");
  await page.back();
  assert.deepEqual([page.input("Player 1").value, page.input("Player 2").value], ["Ann", "Bo"]);
});

test("a running game is put aside only after a question, and can be resumed", async (room) => {
  const first = await room.newGame("muuteekoku", { names: { 1: "Ann" } });
  const page = await openLobby(room);
  await page.press("Start the game", "Cancel");
  assert.equal((await room.game()).id, first.id);
  await page.fill("Player 1", "Bo");
  await page.startGame();
  await page.sees("Bo is at the helm");
  await page.press("Past games", "Resume", "Resume");
  await page.sees("Ann is at the helm");
});

test("Back returns to a game that was started through the question", async (room) => {
  await room.newGame("reefs");
  const page = await openLobby(room);
  await page.tick("Single reefs");
  await page.startGame();
  await page.press("Past games");
  await page.back();
  await page.sees("Practice", ".prompt");
});

test("Past games tells the level, the crew and the kind of each game", async (room) => {
  await room.newGame("muuteekoku", { deal: { players: 3, preset: "normal" } });
  await room.newGame("reefs", { setup: { practice: true }, rules: { guide: "none" } });
  const page = await room.open();
  await page.press("Past games");
  await page.sees("Players: 3 · Shows the row");
  await page.sees("Practice · By ear alone");
});
