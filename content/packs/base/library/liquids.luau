--!strict
-- What fountains and vessels hold.

export type Liquid = { name: string, alcohol: number?, effect: string? }

local liquids = {}

-- The limit is that of the pool `alcohol`.
function liquids.refusal(liquid: Liquid, who: Thing): string?
    local is_too_much = liquid.alcohol ~= nil and who:figure("alcohol") > who:level() + 3
    return if is_too_much then "You have had enough to drink for now." else nil
end

function liquids.swallow(liquid: Liquid, who: Thing)
    who:tell(`It is {liquid.name}.`)
    if liquid.alcohol then
        who:restore("base:alcohol", liquid.alcohol)
    end
    if liquid.effect then
        who:give_effect(liquid.effect)
    end
end

return liquids
