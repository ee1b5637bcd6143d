--!strict
-- How strong a prayer is.

local prayer = {}

function prayer.strength(cleric: Thing, figures: any): number
    return figures.base + cleric:figure("wis") * figures.wis_percent // 100
end

-- A blessing is meant for other people, so clerics get only a share of it.
function prayer.share(bearer: Thing, power: number, percent: number): number
    local isCleric = bearer:kind() == "player" and bearer:is_member("clerics")
    return if isCleric then power * percent // 100 else power
end

-- Two clerics' gifts do not add up, and the weaker never displaces the stronger.
function prayer.bestow(cleric: Thing, bearer: Thing, effect: string, power: number, seconds: number): boolean
    if (bearer:effect_power(effect) or 0) > power then
        cleric:act("{Target} {target:have|has} a stronger one already.", { target = bearer, to = "self" })
        return false
    end
    return bearer:give_effect(effect, { power = power, seconds = seconds, by = cleric })
end

function prayer.scorch(cleric: Thing, foe: Thing, amount: number)
    foe:harm(amount, { by = cleric, resist = "wis", element = "holy" })
end

-- It passes over whatever was minding its own business.
function prayer.scorchEnemies(cleric: Thing, amount: number, text: string)
    for _, enemy in cleric:enemies() do
        -- Harm may be answered, and one death may bring another.
        if cleric:is_alive() and enemy:exists() and enemy:is_alive() then
            enemy:act(text, { style = "magic" })
            prayer.scorch(cleric, enemy, amount)
        end
    end
end

return prayer
