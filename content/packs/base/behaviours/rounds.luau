--!strict
-- For a monster that makes its rounds at set hours, as a mayor does. tune: home (a room), seconds (for each step),
-- rounds (a list of `{ hour, steps }`, whose steps are commands such as "north" and "open gate").

local function plan(monster: Thing, round: number, step: number)
    monster:mark("on_rounds", tune.seconds + 1)
    monster:after(tune.seconds, "round", { round = round, step = step })
end

-- A locked door or a fight may have put it off its way.
local function go_home(monster: Thing)
    local home = monster:room_for(tune.home)
    if monster:room() ~= home then
        monster:move_to(home)
    end
end

on.hour(function(event)
    local monster = event.self
    -- With nobody in the game, it stays at home.
    if monster:owner() or monster:has_mark("on_rounds") or #game.players() == 0 then
        return
    end
    for place, round in tune.rounds do
        if round.hour == event.hour then
            go_home(monster)
            plan(monster, place, 1)
        end
    end
end)

on.timer("round", function(event)
    local monster, round, step = event.self, event.data.round, event.data.step
    local command = tune.rounds[round] and tune.rounds[round].steps[step]
    if monster:owner() then
        return
    elseif #monster:foes() > 0 then
        plan(monster, round, step)
    elseif command then
        plan(monster, round, step + 1)
        monster:force(command)
    else
        go_home(monster)
    end
end)
