--!strict

on.prepare(function(cast)
    local cleric, ghost = cast.caster, cast.target
    if ghost:is_alive() then
        return "They are still alight."
    elseif not cleric:is_ally(ghost) then
        -- To be raised in a bad place is to die twice, so it takes the trust of a group.
        return "You may rekindle only one of your own 'group'."
    end
    return if ghost:room() ~= cleric:room() then "Their ghost must be here with you." else nil
end)

on.cast(function(cast)
    local cleric, ghost = cast.caster, cast.target
    cleric:act(
        "{Actor} {touch|touches} {your|their} rushlight to {target}, and {wait|waits} for it to catch.",
        { target = ghost, style = "magic" }
    )
    ghost:revive()
    ghost:heal(math.max(0, ghost:figure("max_hp") * tune.health_percent // 100 - ghost:figure("hp")))
end)
