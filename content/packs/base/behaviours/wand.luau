--!strict
-- For an item that a player can `zap` at one target. tune: spells (a list, of which the first decides the target), charges.

local magic = require("base:library/magic")
local magic_items = require("base:library/magic_items")

local SPELLS: { magic.Spell } = tune.spells :: any

local function release(wand: Thing, who: Thing, target: Thing)
    if target == who then
        who:act("{Actor} {wave|waves} {item}.", { item = wand })
    else
        who:act("{Actor} {point|points} {item} at {target}.", { item = wand, target = target })
    end
    magic_items.discharge(wand, who, tune.charges, function()
        magic.cast(SPELLS, who, target)
    end)
end

on.verb("zap", function(event)
    return magic_items.answer(event.self, event.who, event.text, SPELLS[1], release)
end)

on.use(function(event)
    magic_items.use(event.self, event.who, event.target, SPELLS[1], release)
end)
