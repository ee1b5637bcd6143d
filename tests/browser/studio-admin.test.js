// An admin's jobs in the studio, and who is kept out of it.

import { describe, test } from "node:test";
import { useStudio } from "./builder.js";
import { telnetPlayer } from "./harness.js";

describe("running the game from the studio", () => {
  const studio = useStudio();

  test("an admin sees who is on, follows a report to its room, and deals with an account", async (context) => {
    await studio.player(context, "Ada", "admin");
    const bob = await studio.player(context, "Bob");
    bob.type("skip");
    bob.type("typo <img src=x> the fountian");
    const ada = await studio.visit(context, "Ada");
    const { page } = ada;
    await ada.follow("Admin");
    await page.getByRole("row", { name: "Bob town:square 127.0.0.1" }).waitFor();
    await page.locator(".plots canvas").nth(3).waitFor();
    await ada.sees(/backup/);
    await ada.audit("admin");

    await ada.follow("Accounts");
    await ada.field("Find by name or address").fill("bo");
    await ada.ask("Grant: Bob", { Right: "builder", Pack: "pier" });
    await bob.sees(/builder of pier/);
    await ada.ask("Mute: Bob", { Reason: "Shouting." });
    await bob.sees(/muted[^]*Shouting/);
    await ada.audit("accounts");
    await ada.ask("Ban: Bob");
    await bob.sees(/banned/);
    await ada.ask("Unban: Bob");
    await ada.ask("Reset password: Bob", { "New password": "damson-and-sloe" });
    const back = telnetPlayer(studio.server().telnetPort);
    context.after(() => back.leave());
    back.type("connect Bob damson-and-sloe");
    await back.sees(/HP:/);

    await ada.follow("Staff actions");
    await ada.field("Search staff actions").fill("ada mute");
    await ada.sees("mute Bob 1h Shouting.");
    await page.getByText("unban Bob").waitFor({ state: "detached" });
    await ada.follow("Log");
    await ada.field("Search the log").fill("character created bob");
    await ada.sees(/INFO character created name="bob"/);
    await ada.follow("Reports");
    await ada.sees("<img src=x> the fountian");
    await ada.audit("reports");
    await ada.follow("town:square");
    await page.getByRole("heading", { name: "Lantern Square" }).waitFor();
    await ada.audit("town");
  });

  test("a player is kept out, and a builder is put out with the loss of their right", async (context) => {
    await studio.player(context, "Cal");
    const cal = await studio.visit(context, "Cal");
    await cal.sees("The studio is for builders and admins.", cal.page.getByRole("alert"));
    await cal.audit("login");
    await studio.server().account("grant", "Cal", "builder", "--pack", "pier");
    await cal.press("Log in");
    await cal.ask("Start a pack", { Title: "The pier" });
    await cal.sees("entrance in area.toml");
    await studio.server().account("revoke", "Cal", "builder");
    await cal.field("Password").waitFor();
  });
});
