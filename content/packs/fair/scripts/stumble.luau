--!strict
-- Losing the beat costs the Bandmaster the same whoever he fights, so that answers count for more than gear.
-- tune: harm, and sp (what each foe gets back).

on.start(function(event)
    local foes = event.self:foes()
    for _, foe in foes do
        foe:heal(0, tune.sp)
    end
    event.self:harm(tune.harm, { by = foes[1], resist = "pure" })
end)
