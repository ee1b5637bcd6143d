--!strict

local kit = require("scripts/kit")

on.tick(function(event)
    local owner = event.self
    local dusklings = owner:followers("duskling")
    if #dusklings == 0 then
        owner:remove_effect("pocket_night")
        return
    end
    local rooms: { Thing } = {}
    local counts: { [string]: number } = {}
    for _, duskling in dusklings do
        local room = duskling:room()
        local id = room:id()
        if not counts[id] then
            table.insert(rooms, room)
        end
        counts[id] = (counts[id] or 0) + 1
    end
    local each = kit.unit(owner, "hp") * kit.scale(owner, "dusk_lore", tune.percent) / 100
    for _, room in rooms do
        local healing = math.ceil(each * counts[room:id()])
        for _, ally in owner:allies(room) do
            if ally:owner() then
                ally:heal(healing)
            end
        end
    end
end)
