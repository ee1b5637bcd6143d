--!strict
-- Sewing a lining into a guild's robe.

local function robeOf(player: Thing): Thing?
    for _, item in player:contents() do
        if item:slot() == "body" and item:is_bound() and item:is_in_use() then
            return item
        end
    end
    return nil
end

on.verb("sew", function(event)
    local player, lining = event.who, event.self
    local robe = robeOf(player)
    if lining:holder() ~= player or player:level() < lining:least_level() then
        player:tell("You must have it in hand, and be of its level.")
    elseif not robe then
        player:tell("It will take only to a mage's robe.")
    elseif robe:get("is_lined", false) then
        player:tell("Your robe is lined already.")
    else
        robe:set("is_lined", true)
        for figure, by in tune.gives :: any do
            robe:improve(figure, by)
        end
        player:act("{Actor} {sew|sews} midnight into {your|their} robe, which is pleased.")
        lining:destroy()
    end
end)
