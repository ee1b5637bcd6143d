--!strict
-- A homing stone, which spends a charge only on a journey that is made.

local charges = require("scripts/travel/charges")
local say = require("scripts/say")

local function objection(player: Thing, stone: Thing, square: Thing): string?
    if #player:foes() > 0 then
        return "The stone will not go in the middle of a fight. Win it, or flee."
    elseif player:room() == square then
        return "You are there already. The stone is perfectly happy."
    elseif charges.left(stone) == 0 then
        return "The stone has no charge left. Mrs Purl of Featherbed Lane sells them, and `travel square` walks."
    end
    local _, refusal = player:may_teleport(square)
    return refusal
end

on.use(function(event)
    local player, stone, square = event.who, event.self, game.room("town:square")
    local refusal = objection(player, stone, square)
    if not refusal then
        player:act("{Actor's} homing stone sets off for Lantern Square, pocket and all.", { style = "magic" })
        local went, why = player:teleport(square)
        if went then
            charges.set(stone, charges.left(stone) - 1)
            player:tell(`You have {stone:name()} left.`)
        end
        refusal = why
    end
    say(player, refusal)
end)
