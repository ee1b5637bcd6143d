// Reading and searching the manual, and reaching it from a form in the studio.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useStudio } from "./builder.js";

describe("the manual", () => {
  const studio = useStudio();

  test("a field in the studio links to its own row, and a search finds a page", async (context) => {
    await studio.player(context, "Ada", "builder");
    const ada = await studio.visit(context, "Ada");
    const { page } = ada;
    await ada.ask("Start a pack", { Title: "Pier" });
    const link = page.locator(".field", { hasText: "Outdoors" }).getByRole("link", { name: "Manual" });
    await page.goto(new URL(await link.getAttribute("href"), page.url()).href);
    assert.match(await page.locator("tr:has(:target)").innerText(), /^outdoors\s+true or false/);
    await ada.audit("manual-fields");

    await page.getByRole("searchbox").fill("lost disk");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Search" }).waitFor();
    await ada.audit("manual-search");
    await page.locator(".results a").first().click();
    assert.equal(await page.locator(":target").innerText(), "Recover from a lost disk");
    await ada.audit("manual-page");

    await page.setViewportSize({ width: 360, height: 700 });
    for (const path of ["", "builders/fields.md", "builders/calls.md", "hosts/shell.md"]) {
      await page.goto(`${studio.server().url}manual/${path}`);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${path} fits a phone`);
    }
    await ada.audit("manual-phone");
  });
});
