--!strict
-- The level and the grace that a prayer asks for. The engine lets a member try any of a guild's spells.

local grace = require("scripts/grace")

local terms = {}

function terms.objection(cleric: Thing, figures: any): string?
    local held = grace.of(cleric)
    if figures.level and cleric:level() < figures.level then
        return `That prayer is taught at level {figures.level}.`
    elseif figures.grace and held < figures.grace then
        return `That takes {grace.measures(figures.grace)} of grace, and you have {held}. Healing earns it.`
    end
    return nil
end

return terms
