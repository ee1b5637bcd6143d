--!strict

local garden = require("scripts/tipheret/garden")
local kit = require("scripts/kit")

on.prepare(function(cast)
    return garden.why_not_plant(cast.caster, cast.target, tune)
end)

on.cast(function(cast)
    local tower = garden.plant(cast.caster, cast.target, cast.text, tune)[1]
    if not tower then
        return
    end
    local tempted, lured = 0, 0
    for _, room in cast.target:within(math.floor(kit.scale(tower, tune.upgrade, tune.rooms))) do
        for _, enemy in tower:enemies(room) do
            if enemy:kind() == "monster" and not enemy:owner() and #enemy:foes() == 0 then
                tempted += 1
                lured += if tower:lure(enemy) then 1 else 0
            end
        end
    end
    local catch = if tempted == 0
        then "nothing bites"
        elseif lured == 0 then "what sees it will not come to this place"
        elseif lured == 1 then "something bites"
        else `{lured} things bite`
    tower:tally(`throw|throws its lure, and {catch}`)
end)
