--!strict
-- For a monster that calls for help once. tune: below (percent of its hit points), text, helper (a monster), count.

on.harmed(function(event)
    local boss, foe = event.self, event.by
    local is_failing = boss:figure("hp") * 100 < boss:figure("max_hp") * tune.below
    if boss:is_alive() and is_failing and not boss:get("rallied", false) then
        boss:set("rallied", true)
        boss:act(tune.text, { style = "danger" })
        for _ = 1, tune.count do
            local helper = boss:room():spawn(tune.helper)
            if foe then
                helper:engage(foe)
            end
        end
    end
end)
