--!strict

local lists = require("scripts/lists")

local choices = table.clone(require("scripts/travel"))
choices.decree = require("scripts/crown").decree
choices.intervene = require("scripts/council").intervene
choices.leave = require("scripts/places").leave
choices.players, choices.talk, choices.stats = lists.players, lists.talk, lists.stats

require("scripts/play").serve(on, "roam", choices, { "north", "south", "east", "west", "rest", "hunt" })
