--!strict

on.prepare(function(cast)
    if cast.target == cast.caster:room() then
        return "Name a place to change with, such as 'transplant north'."
    end
    local _, refusal = cast.caster:may_teleport(cast.target)
    return refusal
end)

on.cast(function(cast)
    local caster, from = cast.caster, cast.caster:room()
    local area = cast.target:within(tune.rooms[caster:rank("transplanting")])
    local has_moved, refusal = caster:teleport(cast.target)
    if not has_moved then
        caster:tell(refusal or "The ground will not let you through.")
        return
    end
    for _, summon in caster:followers() do
        if summon:room() ~= from and table.find(area, summon:room()) then
            summon:move_to(from)
            summon:tally("take|takes root again")
        end
    end
end)
