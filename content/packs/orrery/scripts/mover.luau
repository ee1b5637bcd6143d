--!strict
-- The Prime Mover reads out what will happen next, and stalls if a player makes something else happen.

local dice = require("base:library/dice")

local MOVES = { "dodge", "duck", "jump", "brace" }

-- Each phase adds a kind of prediction, which takes turns with the first kind.
local function predict(mover: Thing): string
    local last = mover:get("last_prediction", "")
    if mover:phase() > 0 and last ~= "dark" and last ~= "sum" then
        local kind = if mover:phase() == 1 then "dark" else "sum"
        mover:act(if kind == "dark" then tune.dark else tune.sum, { style = "danger" })
        return kind
    end
    -- It expects whatever worked last time, so no one answer will do twice.
    local move: string = mover:get("last_move") or dice.pick(MOVES)
    local others = table.clone(MOVES)
    table.remove(others, table.find(others, move))
    mover:act(tune.move, {
        style = "danger",
        values = { move = move:upper(), one = others[1], two = others[2], three = others[3] },
    })
    return move
end

on.fight(function(event)
    if not event.self:has_mark("reading") then
        event.self:mark("reading", tune.opening)
    end
end)

on.heartbeat(function(event)
    local mover = event.self
    if #mover:foes() == 0 or mover:has_mark("reading") then
        return
    end
    local prediction = predict(mover)
    mover:mark("reading", tune.every)
    mover:set("prediction", prediction)
    mover:set("last_prediction", prediction)
    mover:set("wrong", false)
    mover:after(tune.warning, "outcome")
end)

on.timer("outcome", function(event)
    local mover = event.self
    local foes = mover:foes()
    mover:set("prediction", nil)
    if #foes == 0 then
        return
    end
    if mover:get("wrong", false) then
        mover:act(tune.confounded, { style = "good" })
        for _, foe in foes do
            foe:heal(0, tune.relief)
        end
        mover:harm(tune.to_mover, { by = foes[1], resist = "pure" })
        if mover:is_alive() then
            mover:give_effect("confounded")
        end
        return
    end
    for _, foe in foes do
        if foe:is_alive() and foe:room() == mover:room() then
            mover:act(tune.borne_out, { target = foe, style = "danger" })
            foe:harm(tune.to_foes, { by = mover, resist = "pure" })
        end
    end
end)

on.fight_end(function(event)
    event.self:cancel("outcome")
    event.self:unmark("reading")
    event.self:set("prediction", nil)
end)

for _, move in MOVES do
    on.verb(move, function(event)
        local mover = event.self
        local prediction = mover:get("prediction", "")
        if not table.find(MOVES, prediction) then
            return false
        end
        mover:set("wrong", move ~= prediction)
        mover:set("last_move", move)
        event.who:act("{Actor} {get|gets} ready to {move}.", { values = { move = move } })
        return true
    end)
end

for _, verb in { "spin", "light", "kindle" } do
    on.verb(verb, function(event)
        -- A bare `light`, or `light lamp`, is a spell or an ordinary command.
        local text = event.text:lower()
        if verb == "light" and not (text:find("sun") or text:find("wick") or text:find("flint")) then
            return false
        end
        if event.self:get("prediction", "") == "dark" then
            event.self:set("wrong", true)
            event.who:act("{Actor} {spin|spins} the flint. It is only one spark, but it is not in the book.")
        else
            event.who:tell("The Prime Mover reaches over, without looking, and pinches out the spark.")
        end
        return true
    end)
end

on.verb("carry", function(event)
    if event.self:get("prediction", "") ~= "sum" then
        return false
    end
    event.self:set("wrong", true)
    event.who:act("{Actor} {dip|dips} a finger in the oil, and {carry|carries} the one.")
    return true
end)
