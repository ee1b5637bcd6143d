// What the page keeps when a player comes back, and what it forgets when they go.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PASSWORD, telnetPlayer } from "./harness.js";
import { hostGame } from "./visitor.js";

describe("coming and going", () => {
  const game = hostGame();

  /** Leaves words that begin with "zq" in every place where the page keeps anything. */
  async function leaveTraces(context, name) {
    const visitor = await game.visitAsAdmin(context, name, "town:church");
    const friend = await game.call(context, name.replace("Zq", "Pal"));
    friend.type(`tell ${name} zqheard`);
    await visitor.shows("#chat", "zqheard");
    await visitor.type("reply zqsaid", "zqsaid");
    await visitor.type("clone town:lantern");
    await visitor.shows("#items", "lantern");
    await visitor.input.pressSequentially("zqerased");
    await visitor.input.press("Control+Backspace");
    await visitor.input.pressSequentially("say zqunsent");
    return visitor;
  }

  async function assertNoTraces({ page, input }) {
    const found = [await page.content(), await input.inputValue()];
    const kept = await page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));
    // A token's random part may spell anything. The name before it is still checked.
    found.push(kept.replace(/\.[\w+/=-]{30,}/g, ""));
    for (const key of [...Array(4).fill("Control+z"), ...Array(4).fill("ArrowUp")]) {
      await input.press(key);
      found.push(await input.inputValue());
    }
    await input.fill("say z");
    await input.press("Tab");
    found.push(await input.inputValue());
    await input.fill("");
    assert.equal(found.join("\n").match(/.{0,40}(zq|church).{0,40}/gi), null);
  }

  async function assertCleanForTheNext(visitor, name) {
    await assertNoTraces(visitor);
    assert.equal(await visitor.page.locator("#items li, #map *, #exits button").count(), 0);
    if (await visitor.button("Connect again").isVisible()) await visitor.button("Connect again").click();
    await visitor.create(name);
    await assertNoTraces(visitor);
  }

  test("quitting leaves a clean page, and says goodbye once", async (context) => {
    const visitor = await leaveTraces(context, "Zqada");
    await visitor.type("quit");
    await visitor.button("Connect again").waitFor();
    assert.equal(await visitor.page.textContent("#log"), "You are saved. Come back soon.");
    await assertCleanForTheNext(visitor, "Nextada");
  });

  test("so does a kick", async (context) => {
    const visitor = await leaveTraces(context, "Zqbea");
    const admin = await game.call(context, "Warden");
    await game.server.account("grant", "Warden", "admin");
    admin.type("kick zqbea");
    await visitor.shows("#log .notice", "An admin has put you out");
    await assertCleanForTheNext(visitor, "Nextbea");
  });

  test("so does a login from elsewhere", async (context) => {
    const visitor = await leaveTraces(context, "Zqcat");
    const elsewhere = telnetPlayer(game.server.telnetPort);
    context.after(elsewhere.leave);
    elsewhere.type(`connect zqcat ${PASSWORD}`);
    await visitor.shows("#log .notice", "from elsewhere");
    await assertCleanForTheNext(visitor, "Nextcat");
  });

  test("so does a token that is refused", async (context) => {
    const visitor = await leaveTraces(context, "Zqdee");
    await visitor.loseLink();
    await game.server.account("password", "Zqdee");
    await visitor.regainLink();
    await visitor.shows("#log", "Please log in again.");
    await assertCleanForTheNext(visitor, "Nextdee");
  });

  test("a reload brings back the chat, and shows a ghost as one", async (context) => {
    const eve = await game.visitAsAdmin(context, "Eve", "town:square");
    await eve.type("say farewell", "farewell");
    await eve.type("eval me:harm(1000)");
    await eve.shows("#character-rank", "Ghost");
    await eve.page.reload();
    await eve.shows("#character-rank", "Ghost");
    assert.equal(await eve.page.locator("#chat .speech", { hasText: "farewell" }).count(), 1);
    await eve.type("pray");
    await eve.shows("#character-rank", /^Level 1/);
  });

  test("the page comes back by itself after a stop and a start", async (context) => {
    const fay = await game.visit(context, "Fay");
    await fay.type("say before", "before");
    await game.server.terminate();
    await fay.shows("#link-state", "Reconnecting");
    await game.server.startAgain();
    await fay.shows("#prompt", "HP:");
    await fay.type("say after", "after");
    await fay.shows("#chat", /before.*after/);
  });
});
