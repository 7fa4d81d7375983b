// Single reefs: practice, tiles on the table, and the score of another box.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { GAPS, REEF, test } from "./support/room.js";

const ENTRY = "Enter a reef";

test("practice keeps a score, and its replay tells of no wreck", async (room) => {
  await room.newGame("reefs", { setup: { practice: true }, rules: { goal: 1 } });
  const page = await room.open();
  await page.press("Set a reef");
  await page.mark(await page.listen());
  await page.sees("Right rows: 4 of 4. Clean reefs in a row: 1 of 1.");
  await page.press("Past games", "Replay");
  assert.deepEqual(await page.replaySteps(), [
    "The game begins.",
    "A reef is set.",
    "The bell is pulled.",
    "Through without a scratch! Goal reached",
  ]);
});

test("practice speaks of no damage", async (room) => {
  await room.setReef({ setup: { practice: true } });
  await room.act({ do: "pull" }, { do: "lid", slots: [] });
  const page = await room.open();
  await page.sees("1, 2, 3, 4", ".prompt");
  assert.doesNotMatch(page.text(".prompt"), /Damage/);
});

test("an excused row is named in players' words", async (room) => {
  await room.setReef();
  const misheard = ["r1s1", "r3s3"];
  await room.act({ do: "pull" }, { do: "mark", slots: [2, 4, 3, 3], misheard });
  const page = await room.open();
  await page.sees("Row 3 did not ring as it should, so its marker costs nothing.", ".prompt");
  assert.doesNotMatch(page.text(), /r\ds\d/);
});

test("a neighbour enters a reef in four taps, unseen by the one who pulls", async (room) => {
  const { seats } = await room.newGame("reefs", { setup: { players: 2 } });
  const [puller, neighbour] = [
    await room.open(`key=${seats[1]}`),
    await room.open(`key=${seats[2]}`),
  ];
  await neighbour.press(ENTRY);
  await neighbour.place(GAPS);
  await room.until(() => !neighbour.find("dialog"));
  await puller.drag();
  assert.equal(puller.rings.length, 12);
  for (const page of [puller, neighbour]) assert.deepEqual(page.all(".seat.marked, .seat.pin"), []);
  await puller.mark(GAPS);
  assert.equal((await room.game()).reveal.reef, REEF);
});

test("a reef can still be set after the tick for several gaps is taken away", async (room) => {
  await room.newGame("reefs");
  const page = await room.open();
  await page.press(ENTRY);
  await page.tick("A row has more than one gap");
  await page.place(GAPS);
  await page.tick("A row has more than one gap");
  await page.press("Set this reef");
  assert.ok((await room.game()).challenge.entered);
});

test("the page keeps the score of a game on the published box", async (room) => {
  const page = await room.open();
  await page.press("New game");
  await page.tick("Single reefs");
  await page.tick("Keep score only");
  assert.equal(page.input("Seconds to mark"), undefined);
  await page.fill("Repeats in the hourglass", "2");
  await page.startGame();
  await page.press(ENTRY);
  await page.tick("A row has more than one gap");
  await page.place([...GAPS, "r1s3"]);
  await page.press("Set this reef", "Count a repeat");
  await page.sees("Hourglass 1", ".gauges");
  assert.equal(page.find(".cord"), undefined);
  await page.place(["r1s1", "r2s1"]);
  await page.reload();
  await page.mark(["r3s1", "r4s3"]);
  await page.sees("Damage 2 of 6", ".gauges");
  assert.equal((await room.game()).reveal.reef, "#..#/###./.###/##.#");
  await page.press("Repair");
  await page.sees("Damage 0 of 6", ".gauges");
});

test("a crew takes turns, mends a slip, finds the city, and is in the logbook", async (room) => {
  const names = { 1: "<i>Ann</i>", 2: "Bo" };
  await room.newGame("reefs", { setup: { score_only: true, players: 2 }, names });
  const page = await room.open();
  for (const name of Object.values(names)) {
    await page.sees(`Next: ${name}`, ".prompt h2");
    await page.press(ENTRY);
    await page.place(GAPS);
    await page.sees(`${name} listens`, ".prompt h2");
    await page.mark(["r1s1", ...GAPS.slice(1)]);
  }
  await page.press("Undo");
  await page.sees("Bo listens", ".prompt h2");
  await page.mark([GAPS[0]]);
  await page.sees("Damage 1 of 6", ".gauges");
  await page.press("End the game", "We have found the city");
  await page.sees("The city is found!", ".prompt h2");
  await page.press("Past games");
  await page.sees("Single reefs · The city is found!");
  await page.sees("<i>Ann</i>Reefs: 1 · 3 of 4 rows right (75%)", ".logbook");
  await page.sees("BoReefs: 1 · 4 of 4 rows right (100%)", ".logbook");
  const bo = page.all(".logbook details").at(-1);
  bo.open = true;
  await page.press("Merge");
  await page.sees("BoReefs: 2 · 7 of 8 rows right (88%)", ".logbook");
  await page.sees("1–1/2––1/2", ".misses");
  await page.press("Count <i>Ann</i> apart");
  await page.sees("<i>Ann</i>Reefs: 1", ".logbook");
});

test("a new game begins with a dark map", async (room) => {
  await room.setReef();
  const page = await room.open();
  await page.drag();
  await page.mark(GAPS);
  await room.newGame("reefs");
  await room.wait(2000);
  const lit = page.all(".seat").filter(({ style }) => !style.cssText.includes("/ 0.00"));
  assert.deepEqual(
    lit.map(({ dataset }) => dataset.slot),
    [],
  );
});

test("a resumed game says that it is resumed", async (room) => {
  await room.setReef();
  await room.act({ do: "pull" });
  const { id } = await room.game();
  await room.newGame("reefs");
  await room.call("POST", `/api/games/${id}/resume`);
  await (await room.open()).sees("The game is resumed. The challenge begins again");
});

test("the watch key is offered nothing that it cannot do", async (room) => {
  await room.newGame("reefs");
  const { key } = await room.call("GET", "/api/watch-key");
  const page = await room.open(`key=${key}`);
  await page.sees("No reef is set.");
  assert.deepEqual(page.all("#screen button:enabled"), []);
  await room.act({ do: "dive" });
  await page.sees("Quiet, please.");
  assert.deepEqual(page.all("#screen button:not(.seat)"), []);
});

test("an exhibit has no seats, and its page plays through the box", async (room) => {
  await room.service.kill();
  writeFileSync(`${room.service.data}/box.toml`, "format = 3\n[exhibit]\n");
  room.service.start();
  const page = await room.open();
  await page.sees("Press GO on the box for a reef.");
  for (const name of ["Seats", "Set a reef", ENTRY]) assert.equal(page.button(name), undefined);
  await page.press("GO");
  await page.mark(await page.listen());
  await page.sees("Clean reefs in a row: 1 of 3.");
});
