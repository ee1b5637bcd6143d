--!strict
-- The buttons beside the field. Each order goes to the target, which a tap chooses.

local hooks = require("base:library/hooks")
local meter = require("scripts/omega/meter")
local spells = require("scripts/magic/book")
local techniques = require("scripts/techniques/book")

hooks.add("buttons", function(fighter: any): { Button }
    local list: { Button } = {}
    local function offer(label: string, command: string?)
        table.insert(list, { label = label, command = command or label })
    end
    offer("attack")
    offer("hold")
    for place, spell in spells.known(fighter) do
        offer(spell.name, `cast {place}`)
    end
    for place, technique in techniques.of_class(fighter.hero) do
        -- Assail works by itself, and Escape has a command of its own.
        if
            techniques.knows(fighter.hero, technique)
            and technique.id ~= "assail"
            and technique.id ~= "escape"
        then
            offer(technique.name, `technique {place}`)
        end
    end
    offer("escape")
    -- It comes last, so that no button moves under a finger when the meter fills.
    if meter.is_full(fighter) then
        offer("Omega Storm", "omega")
    end
    return list
end)

return true
