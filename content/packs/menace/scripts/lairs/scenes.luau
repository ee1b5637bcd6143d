--!strict
-- More for `stage`: `pet`, `tame`, `lair KIND` in the first room, and `lairs` by their chances.

local hooks = require("base:library/hooks")
local monsters = require("scripts/monsters")
local rooms = require("scripts/lairs/rooms")
local run = require("scripts/run")
local scenes = require("scripts/staging")

function scenes.pet()
    return hooks.fire("make_pet")
end

function scenes.tame(_, spot)
    local monster = monsters.at(spot.x, spot.y)
    return monster and hooks.fire("tame", monster)
end

function scenes.lair(kind)
    return rooms.furnish(1, kind)
end

function scenes.lairs()
    if run.level.down then
        rooms.choose(run.level)
    end
    return run.level.down
end

return true
