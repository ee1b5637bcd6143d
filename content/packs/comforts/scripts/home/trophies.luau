--!strict
-- The bosses that a player has slain. They are noted from the start, so that a wall bought late is not bare.

local interior = require("scripts/home/interior")
local words = require("base:library/words")

local MOST = 100

local trophies = {}

function trophies.hang(home: Thing, owner: Thing)
    local wall, slain = interior.furnishing(home, "trophy_wall"), owner:get("slain")
    if wall and slain then
        wall:describe(`Each oak shield has a brass plate, and the plates remember {words.listed(slain)}.`)
    end
end

function trophies.note(slayer: Thing, victim: Thing)
    if victim:kind() ~= "monster" or victim:phases() == 0 then
        return
    end
    for _, member in slayer:group() do
        if member == slayer or member:room() == victim:room() then
            local slain: { string } = member:data("slain", {})
            if #slain < MOST and not table.find(slain, victim:name()) then
                table.insert(slain, victim:name())
            end
        end
    end
end

return trophies
