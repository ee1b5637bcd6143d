--!strict
-- Word of takings at login, and the shelf of a seller who is deleted or renamed.

local lots = require("market/lots")
local people = require("library/people")
local text = require("library/text")

on.login(function(event)
    local owed = people.read(people.key(event.self)).owed
    if owed then
        local template = "The Corn Exchange is holding {sum} for you. `market collect` there."
        text.show(event.self, template, { sum = text.coins(owed) })
    end
end)

on.delete(function(event)
    if people.read(event.name).has_shelf then
        local book = lots.book()
        for _, lot in lots.of(book, event.name) do
            lots.strike(book, lot)
        end
        for _, item in lots.shelf(event.name):contents() do
            item:destroy()
        end
    end
end)

on.rename(function(event)
    if people.read(event.name).has_shelf then
        for _, lot in lots.of(lots.book(), event.name) do
            lot.seller = event.new_name
        end
        for _, item in lots.shelf(event.name):contents() do
            item:move_to(lots.shelf(event.new_name))
        end
    end
end)
