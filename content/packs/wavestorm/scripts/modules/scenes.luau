--!strict
-- What `stage` can do with modules.

local hooks = require("base:library/hooks")
local rack = require("scripts/modules/rack")
local scenes = require("scripts/staging")
local upkeep = require("scripts/modules/upkeep")
local words = require("base:library/words")

-- `stage module ID...` leaves just these on, learnt and at no cost of a turn.
function scenes.module(call: any, text: string): boolean
    local wanted = words.set(if text == "" then {} else text:split(" "))
    for id in wanted do
        if not rack.by_id[id] then
            return false
        end
    end
    for _, module in rack.running(call.hero) do
        rack.switch(call.hero, module, false)
    end
    for id in wanted do
        rack.set_points(call.hero, rack.by_id[id], math.huge)
        rack.switch(call.hero, rack.by_id[id], true)
    end
    if call.fighter then
        upkeep.start(call.fighter)
    end
    return true
end

-- `stage lend ID weapon|shield` acts as if that carried the module, for this battle. Any other word takes it back.
function scenes.lend(call: any, text: string): boolean
    local id, source = words.first(text)
    if not (call.fighter and rack.by_id[id]) then
        return false
    end
    local this_battle = call.hero.this_battle
    this_battle.lent = this_battle.lent or {}
    this_battle.lent[id] = if (tables.module_rules.earned :: any)[source] then source else nil
    upkeep.start(call.fighter)
    return true
end

hooks.add("modules_offered", function(offered: { [string]: string }, hero: any)
    local staged: { [string]: string } = hero.this_battle and hero.this_battle.lent or {}
    for id, source in staged do
        offered[id] = source
    end
end)

return true
