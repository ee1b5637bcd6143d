--!strict
-- For a roof that lies open to one wind. tune: wind (the quarter that it blows from).

local FIRST_LULL, LULL, WARNING = 4, 14, 6
local TO_PLAYER, TO_FOE = 8, 18
local WARNING_TEXT = "Slates rattle, roof after roof, coming this way. A gust! `brace`!"

local function players_in(room: Thing): { Thing }
    local players = {}
    for _, living in room:livings() do
        if living:kind() == "player" and living:is_alive() then
            table.insert(players, living)
        end
    end
    return players
end

local function wears_muffler(player: Thing): boolean
    for _, muffler in player:carried("muffler") do
        if muffler:is_in_use() then
            return true
        end
    end
    return false
end

local function bowl_over(player: Thing)
    player:act("The gust bowls {actor} along the roof and into a chimney.", { style = "danger" })
    -- The wind alone never kills, since a player may have stopped here to read.
    local spare = player:figure("hp") - player:figure("max_hp") // 3
    if spare > 0 then
        player:harm(math.min(TO_PLAYER, spare), { resist = "pure" })
    end
end

local function ride_out(player: Thing)
    player:act("{Actor} {lean|leans} on the gust until it has gone by.", { style = "good" })
    if player:quest("roof_legs") == "gust" then
        player:exchange({ advance = "roof_legs/gust" })
    end
    local foe = player:opponent()
    if foe and foe:kind() == "monster" and foe:room() == player:room() then
        foe:act("It picks up {actor}, and finds a wall.", { style = "good" })
        foe:harm(TO_FOE, { by = player, resist = "pure" })
    end
end

on.enter(function(event)
    if event.who:kind() == "player" and #players_in(event.self) == 1 then
        event.self:cancel("rise")
        event.self:cancel("gust")
        event.self:after(FIRST_LULL, "rise")
    end
end)

on.timer("rise", function(event)
    local room = event.self
    if #players_in(room) == 0 then
        return
    end
    room:after(WARNING + LULL, "rise")
    if game.has_flag(`{tune.wind}_wind`) then
        room:after(WARNING, "gust")
        for _, player in players_in(room) do
            player:mark("warned", WARNING + 1)
            local besides = if player:opponent() then " It will not spoil an answer to your foe." else ""
            player:act(WARNING_TEXT .. besides, { to = "self", style = "danger" })
        end
    end
end)

on.verb("brace", function(event)
    if not event.who:has_mark("warned") then
        return false
    end
    event.who:mark("braced", WARNING + 1)
    event.who:act("{Actor} {hook|hooks} an arm round the nearest brickwork.")
    return true
end)

on.timer("gust", function(event)
    for _, player in players_in(event.self) do
        if player:has_mark("braced") or wears_muffler(player) then
            ride_out(player)
        elseif player:has_mark("warned") then
            bowl_over(player)
        end
    end
end)
