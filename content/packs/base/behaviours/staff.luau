--!strict
-- For an item that a player can `brandish` at the whole room. tune: spells (a list), charges.

local magic = require("base:library/magic")
local magic_items = require("base:library/magic_items")

local SPELLS: { magic.Spell } = tune.spells :: any

local function release(staff: Thing, who: Thing, _: Thing)
    who:act("{Actor} {brandish|brandishes} {item}.", { item = staff })
    magic_items.discharge(staff, who, tune.charges, function()
        magic.cast(SPELLS, who, nil)
    end)
end

on.verb("brandish", function(event)
    return magic_items.answer(event.self, event.who, event.text, nil, release)
end)

on.use(function(event)
    magic_items.use(event.self, event.who, nil, nil, release)
end)
