--!strict
-- What blows build and finishers spend.

local momentum = {}

function momentum.of(warrior: Thing): number
    return warrior:effect_power("momentum") or 0
end

function momentum.gain(warrior: Thing, points: number)
    if not warrior:is_alive() then
        return
    end
    local had, most = momentum.of(warrior), tables.drill.most
    local has = math.min(most, had + points)
    warrior:give_effect("momentum", { power = has, seconds = tables.drill.keeps })
    if has == most then
        warrior:give_effect("full_tilt")
    end
    if has > had then
        local line = if has == most
            then "Momentum {has}: you are at full tilt. Spend it!"
            else "Momentum {has}."
        local style = if has == most then "good" else "quiet"
        warrior:act(line, { to = "self", style = style, values = { has = tostring(has) } })
    end
end

-- A finisher takes all that there is.
function momentum.spend(warrior: Thing): number
    local points = momentum.of(warrior)
    warrior:remove_effect("momentum")
    return points
end

return momentum
