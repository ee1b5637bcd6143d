--!strict
-- The words for what is underfoot, carried and worn.

local ask = require("scripts/ask")
local carrying = require("scripts/carrying")
local gear = require("scripts/gear")
local play = require("scripts/play")
local run = require("scripts/run")

on.verb(play.command("get", carrying.get))
on.verb(play.command("here", carrying.look_here))

on.verb(play.command("drop", function()
    ask.item("drop", nil, "drop", nil, if run.hero.gold > 0 then "$" else nil)
end))

on.verb(play.command_with_text("inventory", function(symbol)
    ask.answers.list(if symbol == "" then "all" else symbol)
end))

on.verb(play.command("wield", gear.asking("wield", "wield", "weapon")))
on.verb(play.command("wear", gear.asking("wear", "wear", "armour ring")))
on.verb(play.command("remove", gear.asking("take off", "remove", "armour ring", "worn")))
