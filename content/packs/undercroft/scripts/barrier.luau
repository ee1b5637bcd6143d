--!strict
-- An item that bars a way until it is worked, while someone else keeps the post in `tune.post`.

local party = require("scripts/party")

local plan: any = tune

local function keeper(barrier: Thing, worker: Thing): Thing?
    return party.other(barrier:room_for(plan.post), "posted", worker)
end

local function tellBothEnds(barrier: Thing, text: string)
    barrier:room():tell(text)
    barrier:room_for(plan.post):tell(text)
end

local function wake(kinds: { string }, victim: Thing)
    for _, kind in kinds do
        local woken = victim:room():spawn(kind)
        woken:act("{A actor} comes out to see about the noise.", { style = "danger" })
        woken:engage(victim)
    end
end

local function open(barrier: Thing)
    tellBothEnds(barrier, plan.opens)
    barrier:destroy()
end

local function work(barrier: Thing, worker: Thing, typed: string)
    local friend = keeper(barrier, worker)
    local family: string? = friend and friend:get("family")
    if not friend then
        worker:act(plan.unmanned, { to = "self" })
    elseif barrier:get("worker") then
        worker:tell("It is under way. Keep your place.")
    elseif family and (typed == "" or #worker:foes() > 0) then
        worker:tell("Call one family by name, when there is no fighting to drown it.")
    elseif family and not table.find(typed:lower():split(" "), family:lower()) then
        worker:act(plan.wrong)
        friend:remove_effect("posted")
        friend:act(
            "The entry wriggles out from under your finger. `consult` the book again.",
            { to = "self" }
        )
        wake(plan.woken_here, worker)
    elseif plan.seconds == 0 then
        open(barrier)
    else
        worker:act(plan.begins)
        barrier:set("worker", worker:name())
        barrier:after(plan.seconds, "done")
        -- They pay experience, so they come only once.
        if not barrier:get("has_woken", false) then
            barrier:set("has_woken", true)
            wake(plan.woken_here, worker)
            wake(plan.woken_there, friend)
        end
    end
end

for _, verb in plan.verbs do
    on.verb(verb, function(event)
        work(event.self, event.who, event.text)
    end)
end

on.timer("done", function(event)
    local barrier = event.self
    local worker = game.player(barrier:get("worker", ""))
    barrier:set("worker", nil)
    if worker and worker:room() == barrier:room() and keeper(barrier, worker) then
        open(barrier)
    else
        tellBothEnds(barrier, plan.fails)
    end
end)
