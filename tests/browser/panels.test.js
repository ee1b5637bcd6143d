// The panels and their buttons, on screens of each size.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DESKTOP, LAPTOP, PHONE, PHONE_WITH_KEYBOARD, hostGame } from "./visitor.js";

describe("the panels", () => {
  const game = hostGame();

  test("no button sends a command during a question or a letter", async (context) => {
    const ada = await game.visitAsAdmin(context, "Ada", "town:post_office");
    const senders = ada.page.locator("#exits button, #walk");
    const enabled = ada.page.locator("#exits button:enabled, #walk:enabled");
    for (const [line, prompt, ending] of [
      ["mail ada Hello", "text>", "~q"],
      ["password", "password:", ""],
    ]) {
      assert.equal(await enabled.count(), await senders.count());
      await ada.type(line);
      await ada.shows("#prompt", prompt);
      assert.ok((await senders.count()) > 1);
      assert.equal(await enabled.count(), 0);
      await ada.type(ending);
      await ada.shows("#prompt", "HP:");
    }
  });

  test("the prompt keeps up with healing, and a lit torch is marked", async (context) => {
    const bea = await game.visitAsAdmin(context, "Bea", "town:church");
    await bea.type("clone town:torch; light torch");
    await bea.shows("#items li", "a torch lit");
    await bea.type("rest");
    await bea.type("eval me:harm(20)", /./);
    const hurt = await bea.page.textContent("#hp .gauge-reading");
    await bea.page.locator("#hp .gauge-reading", { hasNotText: hurt }).waitFor();
    await bea.page.waitForFunction(() => {
      const gauge = document.querySelector("#hp .gauge-reading").textContent.replaceAll(" ", "");
      return document.querySelector("#prompt").textContent.startsWith(`HP:${gauge}`);
    });
  });

  for (const [name, device] of Object.entries({ Eve: PHONE, Fay: PHONE_WITH_KEYBOARD, Gil: LAPTOP, Hal: DESKTOP })) {
    const { width, height } = device.viewport;
    test(`${width} by ${height} shows coins, level and every exit, each in a steady place`, async (context) => {
      const visitor = await game.visitAsAdmin(context, name, "town:square", device);
      const { page } = visitor;
      await visitor.shows("#room-name", "Lantern Square");
      await visitor.shows("#purse", /Coins: \d+/);
      await visitor.shows("#character-rank", "Level 1");
      const exits = await page.locator("#exits button").all();
      assert.ok(exits.length >= 10);
      for (const part of [...exits, ...["#purse", "#character-rank", "#xp"].map((id) => page.locator(id))]) {
        assert.ok(await visitor.seesWhole(part), await part.textContent());
      }
      const places = () => Promise.all(["Go north", "Go south"].map((way) => visitor.button(way).boundingBox()));
      const inTheSquare = await places();
      // A click fails on a button that lies under another.
      for (const exit of exits) await exit.click({ trial: true });
      await visitor.button("Go north").click();
      await page.locator("#room-name", { hasNotText: "Lantern Square" }).waitFor();
      assert.deepEqual(await places(), inTheSquare);
    });
  }

  test("on a phone, the rows of a table stay apart", async (context) => {
    const cat = await game.visit(context, "Cat", PHONE);
    for (const [line, lastLine] of [
      ["help", "newbie"],
      ["spells", "Chance"],
    ]) {
      await cat.type(line, lastLine);
      const rows = await cat.page.locator("#log .echo:not(:has(~ .echo)) ~ .line", { hasText: / {2}/ }).all();
      assert.ok(rows.length > 1);
      for (const row of rows) assert.ok((await row.boundingBox()).height < 25, await row.textContent());
    }
  });

  test("a tap on the map names a room, and walks there", async (context) => {
    const dee = await game.visitAsAdmin(context, "Dee", "town:square", PHONE);
    await dee.type("north; north", "Exits");
    await dee.button("Map").tap();
    await dee.page.locator("#map .room", { hasText: "Lantern Square" }).tap();
    await dee.shows("#map-choice", "Lantern Square");
    await dee.button("Walk there").tap();
    await dee.shows("#room-name", "Lantern Square");
    assert.equal(await dee.page.locator("#log .typed").last().textContent(), "go s s");
  });
});

describe("a game of one's own", () => {
  const game = hostGame(["server/starter/game"]);

  test("the page shows its gauges, money and directions, and nothing of the bundled game", async (context) => {
    const ada = await game.visit(context, "Ada");
    await ada.shows("#hp", /Health\s*40 \/ 40/);
    await ada.shows("#pool-oxygen", /Oxygen\s*30 \/ 30/);
    await ada.shows("#purse", "Credits: 20");
    assert.equal(await ada.page.locator("#gauges .gauge:visible").count(), 2);
    await ada.button("Go fore").click();
    await ada.shows("#room-name", "The hub");
    await ada.button("Go starboard").click();
    await ada.shows("#room-name", "The clone bay");
    assert.doesNotMatch(await ada.page.locator("body").textContent(), /coin|spell|ghost|church|pray|level \d/i);
  });
});

describe("a game in German", () => {
  const game = hostGame([], "de");

  test("the page, its gauges and its exits are in German", async (context) => {
    const ada = await game.visit(context, "Ada");
    await ada.shows("#hp", /Lebenspunkte\s*50 \/ 50/);
    await ada.shows("#purse", "Münzen: 20");
    await ada.button("Gehe: Norden").click();
    await ada.shows("#log .line", "Süden");
    assert.equal(await ada.page.locator("html").getAttribute("lang"), "de");
    const words = /\b(the|you|your|exits|level|map|items|send|nothing|connected|north)\b/i;
    assert.doesNotMatch((await ada.page.locator("body").innerText()).replace(/create Ada.*/, ""), words);
  });
});
