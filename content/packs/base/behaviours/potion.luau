--!strict
-- For an item with `consume`, whose spells fall on whoever takes it. tune: spells (a list).

local magic = require("base:library/magic")

on.consume(function(event)
    for _, spell in tune.spells do
        magic.cast_on(spell, event.who, event.who)
    end
end)
