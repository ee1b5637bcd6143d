--!strict
-- For an item that a player can `recite` once. tune: spells (a list, of which the first decides the target).

local magic = require("base:library/magic")
local magic_items = require("base:library/magic_items")

local SPELLS: { magic.Spell } = tune.spells :: any

local function release(scroll: Thing, who: Thing, target: Thing)
    who:act("{Actor} {recite|recites} {item}, which crumbles to dust.", { item = scroll, style = "magic" })
    magic.cast(SPELLS, who, target)
    if scroll:exists() then
        scroll:destroy()
    end
end

on.verb("recite", function(event)
    return magic_items.answer(event.self, event.who, event.text, SPELLS[1], release)
end)

on.use(function(event)
    magic_items.use(event.self, event.who, event.target, SPELLS[1], release)
end)
