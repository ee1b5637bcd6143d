--!strict

local lists = require("scripts/lists")
local routines = require("scripts/routines")

local choices = table.clone(require("scripts/travel").choices)
choices.camp, choices.journey = routines.camp, routines.journey
choices.decree = require("scripts/crown").decree
choices.intervene = require("scripts/council").intervene
choices.leave = require("scripts/places").leave
choices.players, choices.talk, choices.stats = lists.players, lists.talk, lists.stats

require("scripts/play").serve(on, "roam", choices, { "north", "south", "east", "west", "rest", "hunt" })
