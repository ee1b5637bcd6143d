--!strict
-- The beast is sized to those who face it, and leaves a new summoner time to read before it attacks.

local coach = require("scripts/story/coach")
local night = require("scripts/story/night")
local orb = require("scripts/story/orb")

local function fit(beast: Thing, players: { Thing })
    local bulk, lowest = 0, math.huge
    for _, player in players do
        local percent = if orb.is_summoner(player) then 100 else tune.percent_without_orb
        bulk += (tune.hp_each + tune.hp_per_level * player:level()) * percent // 100
        lowest = math.min(lowest, player:level())
    end
    beast:give_effect("fog_fury", { power = tune.wc_per_level * lowest })
    if beast:effect_power("fog_bulk") == bulk then
        return
    end
    local health = beast:figure("hp") / beast:figure("max_hp")
    beast:give_effect("fog_bulk", { power = bulk })
    local change = math.max(1, math.round(health * beast:figure("max_hp"))) - beast:figure("hp")
    if change > 0 then
        beast:heal(change)
    elseif change < 0 then
        beast:harm(-change, { resist = "pure" })
    end
end

local function fit_to_room(beast: Thing)
    local players = night.players(beast:room())
    if #players > 0 then
        fit(beast, players)
    end
end

-- On the heartbeat, so that it is told after the blows that caused it.
local function unravel(beast: Thing)
    local told = beast:get("stages told", 0)
    local stage = tune.stages[told + 1]
    if stage and beast:figure("hp") * 100 <= beast:figure("max_hp") * stage.percent then
        beast:set("stages told", told + 1)
        beast:act(stage.text, { style = "magic" })
    end
end

on.spawn(function(event)
    fit_to_room(event.self)
end)

on.fight(function(event)
    fit_to_room(event.self)
end)

on.hit(function(event)
    local player = event.who
    if not player:is_alive() or night.step(player) ~= "beast" then
        return
    end
    local half, left = player:figure("max_hp") / 2, player:figure("hp")
    if left < half and left + event.amount >= half then
        night.show(
            player,
            "{danger}You are badly hurt.{/} If you `flee` through the door, the hooded man will mend you."
        )
    end
end)

on.heartbeat(function(event)
    local beast = event.self
    fit_to_room(beast)
    unravel(beast)
    for _, player in night.players(beast:room()) do
        coach.watch(beast, player)
        if #player:followers() > 0 and #beast:foes() == 0 and player:is_linked() then
            local waited = beast:get("waited", 0) + 1
            beast:set("waited", waited % tune.patience)
            if waited >= tune.patience then
                beast:act("{Actor} lowers its head, and charges.", { style = "danger" })
                beast:engage(player)
            end
        end
    end
end)

-- One who has just fled through the door shares the victory, since their summons may have won it.
on.die(function(event)
    local beast = event.self
    for _, room in { beast:room(), beast:room_for("tiles") } do
        for _, player in night.players(room) do
            if room == beast:room() or night.step(player) == "beast" then
                night.show(
                    player,
                    "The beast comes undone like a dropped ball of wool. In the east, something stirs."
                )
                night.finish(player, "beast")
                player:give_effect("daybreak")
            end
        end
    end
end)
