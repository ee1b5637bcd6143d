--!strict
-- A half-called thing that has been fought to a standstill can be given a name, once, for Mr Wren.

local LISTENS_BELOW = 0.6
local LONGEST_NAME = 20

local function is_sent(player: Thing): boolean
    return player:kind() == "player" and player:quest("door_opened") == "strays"
end

local function is_listening(thing: Thing): boolean
    return thing:has_effect("listening") or thing:figure("hp") < thing:figure("max_hp") * LISTENS_BELOW
end

-- A strong band could otherwise kill it before its summoner had read the sign.
on.before_harm(function(event)
    local thing, by = event.self, event.by
    if event.who == thing and by and is_listening(thing) and is_sent(by:owner() or by) then
        return 0
    end
    return event.amount
end)

on.heartbeat(function(event)
    local thing = event.self
    if not is_listening(thing) or thing:has_effect("listening") then
        return
    end
    for _, player in thing:room():livings() do
        if is_sent(player) then
            thing:give_effect("listening")
            thing:act(
                "{Actor} stops, and blows go through it. It is looking hopefully at your mouth: `name` it, as in `name Spot`.",
                { to = player, style = "magic" }
            )
        end
    end
end)

on.verb("name", function(event)
    local thing, player = event.self, event.who
    local name = event.text:match("(%a+)%A*$")
    if not is_sent(player) or not is_listening(thing) then
        return false
    elseif not name or #name > LONGEST_NAME then
        player:tell("It waits. One short word would do, as in 'name Spot'.")
        return true
    end
    player:act("'{chosen},' you say. It settles on four legs, all alike, and trots off to be that.", {
        to = "self",
        style = "magic",
        values = { chosen = name:sub(1, 1):upper() .. name:sub(2) },
    })
    player:act("{Actor} gives {target} a name, and it trots off with it.", { to = "others", target = thing })
    thing:destroy()
    player:exchange({ advance = "door_opened/strays" })
    return true
end)
