--!strict
-- For an item with `consume`, whose spells fall on whoever takes it. tune: spells (a list).

local magic = require("base:library/magic")

local SPELLS: { magic.Spell } = tune.spells :: any

on.consume(function(event)
    for _, spell in SPELLS do
        magic.cast_on(spell, event.who, event.who)
    end
end)
