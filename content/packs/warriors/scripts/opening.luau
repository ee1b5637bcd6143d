--!strict
-- An opening that spells can use, and weapons cannot. The power of `tune.effect` is the percentage added.

local stronger: string? = (tune :: any).yields_to

on.before_harm(function(event)
    if stronger and event.self:has_effect(stronger) then
        return event.amount
    end
    local power, warrior = event.self:effect_power(tune.effect)
    local by = event.by
    local isSpell = not event.blow and not event.returned and event.resist ~= "blow"
    if not (power and warrior and by and isSpell and warrior:is_ally(by)) then
        return event.amount
    end
    return math.round(event.amount * (100 + power) / 100)
end)
