// The strips under the text: the quest's next step, the group and the followers.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DESKTOP, SMALL_PHONE, hostGame } from "./visitor.js";

describe("the strips", () => {
  const game = hostGame(["tests/browser/kennel"]);

  for (const [name, friend, device] of [
    ["Ada", "Bob", SMALL_PHONE],
    ["Cat", "Dan", DESKTOP],
  ]) {
    test(`show the quest, followers and group at ${device.viewport.width} pixels`, async (context) => {
      const visitor = await game.visit(context, name, device);
      const { page } = visitor;
      await visitor.shows("#quest", "look lamp");
      await visitor.type("look lamp");
      await visitor.shows("#quest", "walk into the yard");
      assert.ok(await page.isHidden("#company-panel"));

      await visitor.type("whistle");
      await visitor.shows("#followers li:nth-child(2)", /hound (\d+)\/\1/);
      const other = await game.call(context, friend);
      other.type(`group ${name}`);
      await visitor.shows("#log", new RegExp(`${friend}.*group`));
      await visitor.type("group accept");
      await visitor.shows("#group li", `${friend} (leader)`);
      other.type("north");
      await visitor.shows("#group li", "elsewhere");
      for (const part of ["#quest-panel", "#company-panel", "#command"]) {
        assert.ok(await visitor.seesWhole(page.locator(part)), part);
      }
    });
  }

  test("keep up with a follower who heals with no text", async (context) => {
    const fay = await game.visitAsAdmin(context, "Fay", "town:church");
    await fay.type("whistle", "hounds");
    await fay.type("eval me:followers()[1]:harm(20)");
    const hurt = fay.page.locator("#followers .gauge-reading", { hasNotText: /^(\d+)\/\1$/ });
    await fay.page.locator("#followers .gauge-reading", { hasNotText: await hurt.textContent() }).nth(1).waitFor();
  });

  test("leave nothing for the next person at the tab", async (context) => {
    const eve = await game.visit(context, "Eve");
    await eve.type("whistle");
    await eve.shows("#followers", "hound");
    await eve.type("quit");
    await eve.page.locator("[data-link=ended]").waitFor();
    assert.doesNotMatch(await eve.page.textContent("main"), /hound|First Light/);
  });
});
