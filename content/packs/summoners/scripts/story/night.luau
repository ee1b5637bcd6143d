--!strict
-- What the scenes of the long night share. Each plays to one player, so companions may be at different steps.

local QUEST = "long_night"
local GONE = "The fog swirls, and {actor} is gone."

local night = {}

function night.step(player: Thing): string?
    return if player:kind() == "player" then player:quest(QUEST) else nil
end

-- Does nothing for a player at any other step, such as one who has come back to help.
function night.finish(player: Thing, step: string)
    if night.step(player) == step then
        player:exchange({ advance = `{QUEST}/{step}` })
    end
end

function night.is_in(player: Thing, room: string): boolean
    -- A copy's id is its room's, a # and the copy's name.
    return player:room():id():split("#")[1] == `summoners:{room}`
end

function night.show(player: Thing, text: string)
    player:act(text, { to = "self" })
end

function night.send(player: Thing, room: string)
    player:act(GONE, { to = "others" })
    player:move_to(player:room_for(room))
end

function night.players(room: Thing): { Thing }
    local players = {}
    for _, living in room:livings() do
        if living:kind() == "player" and living:is_alive() then
            table.insert(players, living)
        end
    end
    return players
end

-- Ends a scene for all in the room who wait on its clock, so that a group sees it once and moves together.
function night.cut(player: Thing, clock: string, text: string, room: string)
    local cast: { Thing }, left: { Thing } = {}, {}
    for _, other in night.players(player:room()) do
        table.insert(if other == player or other:has_effect(clock) then cast else left, other)
    end
    for _, member in cast do
        night.show(member, text)
        for _, watcher in left do
            member:act(GONE, { to = watcher })
        end
    end
    for _, member in cast do
        member:move_to(member:room_for(room))
        member:remove_effect(clock)
    end
end

return night
