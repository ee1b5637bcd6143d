--!strict
-- Who is in one copy of the Undercroft.

local party = {}

function party.playersIn(room: Thing): { Thing }
    local found: { Thing } = {}
    for _, one in room:livings() do
        if one:kind() == "player" and one:is_alive() then
            table.insert(found, one)
        end
    end
    return found
end

-- It includes those who have fallen and are on their way back.
function party.sharing(room: Thing): { Thing }
    local found: { Thing } = {}
    local chapel = room:room_for("chapel")
    for _, player in game.players() do
        if player:room():has_tag("undercroft") and player:room_for("chapel") == chapel then
            table.insert(found, player)
        end
    end
    return found
end

-- John Taper, wherever he has got to in this room's copy.
function party.coffin(room: Thing): Thing?
    local chapel = room:room_for("chapel")
    for _, taper in game.monsters("taper") do
        if taper:room_for("chapel") == chapel then
            return taper
        end
    end
    return nil
end

-- The first player in a room who has an effect, other than this one.
function party.other(room: Thing, effect: string, than: Thing): Thing?
    for _, player in party.playersIn(room) do
        if player ~= than and player:has_effect(effect) then
            return player
        end
    end
    return nil
end

return party
