--!strict

on.prepare(function(cast): string?
    local warrior, friend = cast.caster, cast.target
    if friend == warrior then
        return if warrior:has_effect("guarding") then nil else "Guard whom? Name someone in your group."
    elseif friend:kind() ~= "player" then
        return "A follower is there to guard you."
    elseif not friend:is_alive() then
        return "It is a little late for that."
    elseif friend:has_effect("guarding") then
        return "They are guarding someone themselves, and you cannot both be in front."
    end
    return nil
end)

on.cast(function(cast)
    local warrior, friend = cast.caster, cast.target
    warrior:remove_effect("guarding")
    if friend == warrior then
        warrior:tell("You stop guarding, and have only yourself to think of.")
        return
    end
    -- Nobody is both guard and guarded, so a blow is never passed on twice.
    warrior:remove_effect("guarded")
    warrior:give_effect("guarding")
    friend:give_effect("guarded", { by = warrior, power = tune.share })
    warrior:act(
        "{Actor} {take|takes} up a place half a pace in front of {target}.",
        { target = friend, style = "good" }
    )
end)
