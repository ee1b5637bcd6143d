--!strict
-- The Likeness asks for one scent after another, and falls apart a little whenever it gets its answer.

type Mood = { phase: number, scent: string?, sign: string, met: string, unmet: string }

local MOODS: { Mood } = tune.moods
local SCENTS = { "smoke", "honey", "alarm" }

-- A mood with no scent is met by smelling of nothing.
local function meets(player: Thing, mood: Mood): boolean
    for _, scent in SCENTS do
        if player:has_effect(scent) then
            return scent == mood.scent
        end
    end
    return mood.scent == nil
end

local function playersFighting(boss: Thing): { Thing }
    local players = {}
    for _, other in boss:room():livings() do
        local isFoe = table.find(boss:foes(), other) ~= nil
        for _, follower in boss:foes() do
            isFoe = isFoe or follower:owner() == other
        end
        if isFoe and other:kind() == "player" then
            table.insert(players, other)
        end
    end
    return players
end

on.fight(function(event)
    if #event.self:foes() == 1 then
        event.self:cancel("sign")
        event.self:cancel("judge")
        event.self:after(tune.first_seconds, "sign")
    end
end)

on.timer("sign", function(event)
    local boss = event.self
    local foe = playersFighting(boss)[1] or boss:foes()[1]
    if not foe then
        return
    end
    -- It never asks for what its foe smells of already.
    local choices = {}
    for index, mood in MOODS do
        if mood.phase <= boss:phase() and not meets(foe, mood) then
            table.insert(choices, index)
        end
    end
    local choice = choices[1 + random(#choices)]
    boss:act(MOODS[choice].sign, { style = "danger" })
    boss:mark("asking", tune.answer_seconds)
    boss:after(tune.answer_seconds, "judge", choice)
end)

on.timer("judge", function(event)
    local boss, mood = event.self, MOODS[event.data]
    boss:after(tune.pause_seconds[boss:phase() + 1], "sign")
    local answerer: Thing? = nil
    for _, player in playersFighting(boss) do
        if meets(player, mood) then
            answerer = player
            boss:act(mood.met, { target = player, style = "good" })
            player:heal(0, tune.sp)
        else
            boss:act(mood.unmet, { target = player, style = "danger" })
            player:harm(tune.damage + random(tune.spread), { by = boss, resist = "con" })
        end
    end
    if answerer and boss:is_alive() then
        boss:harm(tune.loss, { by = answerer })
        if boss:exists() and boss:is_alive() then
            boss:give_effect("unravelled")
        end
    end
end)

on.fight_end(function(event)
    event.self:cancel("sign")
    event.self:cancel("judge")
    event.self:heal(event.self:figure("max_hp"))
end)
