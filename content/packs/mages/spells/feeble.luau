--!strict

-- Only those whom the caster could harm directly, so that the spell is no way round the pvp setting.
local function bystanders(caster: Thing, target: Thing): { Thing }
    local found: { Thing } = {}
    for _, other in caster:room():livings() do
        if not caster:is_ally(other) and caster:may_harm(other) and target:may_harm(other) then
            table.insert(found, other)
        end
    end
    return found
end

on.prepare(function(cast)
    return if #bystanders(cast.caster, cast.target) == 0
        then "There is nobody else here for it to turn on."
        else nil
end)

on.cast(function(cast)
    local caster, target = cast.caster, cast.target
    caster:act(
        "{Actor} {murmur|murmurs} something muddling to {target}.",
        { target = target, style = "magic" }
    )
    if chance((caster:level() * tune.level_weight - target:level()) * 100 // tune.out_of) then
        local others = bystanders(caster, target)
        target:act("{Actor} {forget|forgets} who the enemy is.", { style = "magic" })
        target:make_peace(caster)
        target:attack(others[random(#others) + 1])
        return
    end
    target:act("{Actor} {shake|shakes} off the muddle.")
    if chance(tune.backlash_chance) then
        target:strike(caster)
    end
end)
