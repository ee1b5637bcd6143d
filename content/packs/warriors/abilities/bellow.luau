--!strict

local attention = require("scripts/attention")

local function audience(warrior: Thing): { Thing }
    local found: { Thing } = {}
    for _, foe in attention.attackers(warrior) do
        if attention.canTurn(foe) then
            table.insert(found, foe)
        end
    end
    return found
end

on.prepare(function(cast)
    return if #audience(cast.caster) == 0 then "No monster here is fighting you or your group." else nil
end)

on.cast(function(cast)
    local warrior = cast.caster
    warrior:act('{Actor} {bellow|bellows} {speech}"AFTER ME!"{/} and every enemy takes it personally.')
    for _, foe in audience(warrior) do
        attention.goad(warrior, foe, tune.seconds, tune.careless)
    end
end)
