--!strict
-- What a hero can spare for another.
--
-- Anyone can make a hero in a moment, so what it is handed for nothing must never reach an older one. It may spend that as it
-- likes, but may pass on only what leaves it worth as much.

local backpack = require("scripts/gear/backpack")
local hooks = require("base:library/hooks")
local market = require("scripts/gear/market")

local means = {}

-- In omnis, counting its gear as a shop would.
function means.spare(hero: any): number
    local worth = hero.omnis
    for _, item in hero.pack do
        worth += if backpack.kind(item) then market.worth(item) else 0
    end
    return math.max(0, math.round(worth - hooks.fold("endowment", tables.growth.first_omnis, hero)))
end

function means.spare_omnis(hero: any): number
    return math.min(hero.omnis, means.spare(hero))
end

function means.can_spare(hero: any, item: any): boolean
    return market.worth(item) <= means.spare(hero)
end

return means
