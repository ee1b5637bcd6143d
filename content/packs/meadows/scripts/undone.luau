--!strict
-- Thanks cost the boggart the same whoever gives them, so that manners count for more than gear.
-- tune: harm, and sp (what each foe gets back).

on.start(function(event)
    local foes = event.self:foes()
    for _, foe in foes do
        foe:heal(0, tune.sp)
    end
    event.self:harm(tune.harm, { by = foes[1], resist = "pure" })
end)
