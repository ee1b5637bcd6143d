// A visit to the Mazes of Menace, which draw a screen and take single keys.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { PATIENCE_MS, startBrowser, startServer, telnetPlayer } from "./harness.js";

const PASSWORD = "quince-and-medlar";

describe("the board", () => {
  let server, browser, page;
  const faults = [];

  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

  async function type(line) {
    await page.fill("#command", line);
    await page.press("#command", "Enter");
  }

  before(async () => {
    server = await startServer("tests/packs/ruins");
    browser = await startBrowser();
    page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(server.url);
    await shows("#prompt", "What is your name?");
    await type(`create Ada ${PASSWORD}`);
    await shows("#log", "The ruins");
  });

  after(async () => {
    await browser?.close();
    await server?.stop();
  });

  test("appears with the dungeon, and takes keys at once", async () => {
    assert.equal(await page.isVisible("#board"), false);
    await type("down;valkyrie");
    await shows("#board", "@");
    await shows("#board", "Lev 1");
    await page.keyboard.press("i");
    await shows("#log", "long sword");
  });

  test("lets a tell in, and a reply out", async () => {
    const bob = telnetPlayer(server.telnetPort);
    bob.type(`create Bob ${PASSWORD}`);
    await bob.sees(/The ruins/);
    bob.type("tell ada Supper!");
    await shows("#log", "Supper!");
    await page.keyboard.type("#reply Coming.\n");
    await bob.sees(/Coming\./);
    bob.leave();
  });

  test("fits a phone", async () => {
    await page.setViewportSize({ width: 390, height: 844 });
    const { x, width } = await page.locator("#board").boundingBox();
    assert.ok(x >= 0 && x + width <= 390);
  });

  test("goes on leaving, and gives the command line back", async () => {
    await page.press("#board", "S");
    await page.locator("#board").waitFor({ state: "hidden" });
    await page.keyboard.type("look slate\n");
    await shows("#log", "THE MAZES OF MENACE");
    assert.deepEqual(faults, []);
  });
});
