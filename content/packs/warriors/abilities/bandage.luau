--!strict

on.prepare(function(cast): string?
    if not cast.target:is_alive() then
        return "It is a little late for that."
    end
    local isBusy = cast.target ~= cast.caster and #cast.target:foes() > 0
    return if isBusy then "They will not keep still for it until the fight is over." else nil
end)

on.cast(function(cast)
    local warrior, patient = cast.caster, cast.target
    local line = if patient == warrior
        then "{Actor} {wind|winds} on a bandage, and {pull|pulls} the knot tight with {your|their} teeth."
        else "{Actor} {bandage|bandages} {target}, much as one would a parcel."
    warrior:act(line, { target = patient })
    local each = math.max(1, math.round(patient:figure("max_hp") * tune.percent / 100 / tune.ticks))
    -- The odd second lets the last tick fall before the end.
    patient:give_effect("bandaged", { power = each, seconds = tune.ticks * 2 + 1 })
end)
