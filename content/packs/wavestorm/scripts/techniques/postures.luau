--!strict
-- The stances that do more than change figures: Pursue, Screen and Terminus.

local book = require("scripts/techniques/book")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local meter = require("scripts/omega/meter")
local stances = require("scripts/techniques/stances")

local TERMINUS = book.by_id.terminus

hooks.add("blow", function(how: any, fighter: any): any
    if not stances.find(fighter, "pursue") then
        return nil
    end
    local pursuing = table.clone(how)
    pursuing.undodged = true
    return pursuing
end)

function book.checks.screen(use: any): string?
    local is_alone = #field.allies(use.fighter) < 2 and not stances.find(use.fighter, "screen")
    return if is_alone then "You have nobody to screen." else nil
end

function book.deeds.screen(use: any)
    if stances.find(use.fighter, "screen") then
        stances.expire(use.fighter, "screen")
    else
        stances.take(use.fighter, use.technique, use.fighter)
    end
end

hooks.add("shielding", function(target: any, attacker: any): any
    for _, ally in target.battle.fighters do
        if ally.side == target.side and ally ~= attacker and stances.find(ally, "screen") then
            return if stances.find(target, "screen") then nil else ally
        end
    end
    return nil
end)

local function terminus_of(fighter: any): any
    return stances.find(fighter, TERMINUS.id)
end

hooks.add("omega_driven", terminus_of)

hooks.add("tick", function(battle: any)
    for _, fighter in battle.fighters do
        if terminus_of(fighter) then
            meter.set(fighter, fighter.omega + TERMINUS.charge * tables.battle.tick)
        end
    end
end)

hooks.add("refuses_storm", function(fighter: any, storm: any): string?
    return if terminus_of(fighter) and not storm.kind then "Terminus allows only storms that attack." else nil
end)

hooks.add("stormed", function(fighter: any, storm: any)
    local stance = terminus_of(fighter)
    if stance then
        stance.spent = (stance.spent or 0) + storm.cost
        if stance.spent >= TERMINUS.spends then
            stances.expire(fighter, TERMINUS.id)
        end
    end
end)

return true
