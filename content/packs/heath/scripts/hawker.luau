--!strict
-- The hawker hunts by eye alone, so it goes for an illusion before anything real.

local function decoyIn(room: Thing): Thing?
    for _, thing in room:contents() do
        if thing:definition() == tune.decoy then
            return thing
        end
    end
    return nil
end

on.before_strike(function(event)
    return if decoyIn(event.self:room()) then "" else nil
end)

on.heartbeat(function(event)
    local hawker = event.self
    local foe, decoy = hawker:foes()[1], decoyIn(hawker:room())
    if not foe or not decoy then
        return
    end
    -- This mark keeps it from winding up an attack on anyone real.
    hawker:mark("fooled", tune.seconds)
    if hawker:has_mark("wet") then
        return
    end
    hawker:mark("wet", tune.seconds)
    hawker:interrupt()
    hawker:act(
        "{Actor} pounces on {item}, goes straight through, and hits the tarn.",
        { item = decoy, style = "good" }
    )
    hawker:harm(tune.damage, { by = foe })
end)
