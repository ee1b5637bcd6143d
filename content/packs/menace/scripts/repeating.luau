--!strict
-- The deeds that a count repeats, until something disturbs the hero. `hero.doing.key` names the one in hand.

local moving = require("scripts/moving")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local repeating = { MOST = 999 }

local DEEDS: { [string]: () -> () } = {
    ["."] = run.spend,
    s = function()
        run.spend()
        moving.search()
    end,
}
for _, way in tiles.WAYS do
    DEEDS[way.name] = function()
        moving.step(way)
    end
end

-- `deed` is "s" to search, "." to rest, or the name of a way.
function repeating.start(deed: string, count: number?)
    if count and count > 1 then
        run.hero.doing = { what = "repeat", key = deed, left = math.min(count, repeating.MOST) }
    else
        DEEDS[deed]()
    end
end

run.occupations["repeat"] = function(doing: any)
    doing.left -= 1
    if doing.left == 0 then
        run.disturb()
    end
    DEEDS[doing.key]()
end

return repeating
