--!strict
-- What is in a home, and what that makes of it.

local deeds = require("scripts/home/deeds")
local words = require("base:library/words")

local interior = {}

function interior.house(deed: deeds.Deed)
    return tables.houses[math.min(deed.house, #tables.houses)]
end

function interior.furnishing(home: Thing, item: string): Thing?
    for _, thing in home:contents() do
        if thing:definition() == `comforts:{item}` then
            return thing
        end
    end
    return nil
end

-- The names of its furnishings, how many more things they hold, and how fast they mend.
local function furnished(home: Thing): ({ string }, number, number)
    local present: { [string]: boolean } = {}
    for _, thing in home:contents() do
        present[thing:definition() or ""] = true
    end
    local names, holds, mends = {}, 0, 0
    for _, row in tables.furnishings do
        if present[`comforts:{row.item}`] then
            table.insert(names, row.name)
            holds += row.holds
            mends += row.mends
        end
    end
    return names, holds, mends
end

function interior.limit(home: Thing, deed: deeds.Deed): number
    local _, holds = furnished(home)
    return interior.house(deed).holds + holds
end

-- How many loose things are in a room or a bag, however deep. Coins take no room.
function interior.count(holder: Thing): number
    local count = 0
    for _, thing in holder:contents() do
        if thing:kind() == "item" and thing:definition() ~= "base:coins" then
            count += interior.count(thing) + (if thing:is_fixed() then 0 else 1)
        end
    end
    return count
end

function interior.comfort(home: Thing, player: Thing)
    local _, _, mends = furnished(home)
    local most = math.max(player:figure("max_hp"), player:figure("max_sp"))
    player:give_effect("at_home", { power = most * mends // 100 })
end

function interior.redecorate(home: Thing, deed: deeds.Deed)
    local house = interior.house(deed)
    local names = furnished(home)
    local furniture = if #names > 0 then ` It is furnished with {words.listed(names)}.` else ""
    home:rename(`{deed.name}'s {house.name}`, `{house.text}{furniture} The way out is to the lane.`)
    for _, living in home:livings() do
        if living:kind() == "player" then
            interior.comfort(home, living)
        end
    end
end

-- The owner's words are kept out of the room's text, which everyone would see.
function interior.show_description(home: Thing, viewer: Thing)
    local deed = deeds.of(home)
    if not deed or not deed.description or viewer:ignores(deed.name) then
        return
    end
    local owner = game.player(deed.name)
    local hushed = if owner then not owner:may_speak() else deed.hushed
    if not hushed or viewer == owner then
        viewer:tell(`In {deed.name}'s own words: {deed.description}`)
    end
end

return interior
