--!strict
-- Grace is the power of an effect, so it is saved with a cleric and lost at death.

local FIGURES = tables.grace

local grace = {}

grace.most = FIGURES.most :: number

function grace.of(cleric: Thing): number
    return cleric:effect_power("grace") or 0
end

function grace.measures(count: number): string
    return if count == 1 then "1 measure" else `{count} measures`
end

function grace.objection(cleric: Thing, needed: number): string?
    local held = grace.of(cleric)
    return if held < needed
        then `That takes {grace.measures(needed)} of grace, and you have {held}. Healing earns it.`
        else nil
end

function grace.spend(cleric: Thing, count: number)
    local left = grace.of(cleric) - count
    cleric:remove_effect("brimming")
    if left > 0 then
        cleric:give_effect("grace", { power = left })
    else
        cleric:remove_effect("grace")
    end
end

function grace.earn(cleric: Thing)
    local held = grace.of(cleric) + 1
    if held > grace.most or not cleric:is_alive() or not cleric:is_member("clerics") then
        return
    end
    cleric:give_effect("grace", { power = held })
    if held == grace.most then
        cleric:give_effect("brimming")
    end
    local news = if held == grace.most then "brims" else "brightens"
    cleric:act(`Your rushlight {news}: grace {held} of {grace.most}.`, { to = "self", style = "good" })
end

-- Scratches earn nothing.
function grace.is_earned_by(health: number): boolean
    return health <= 100 - FIGURES.wound_percent
end

return grace
