--!strict
-- The Warden puts the evening back by one thing in the room. Disturb that thing, and the winter catches up.

local function overtake(warden: Thing, meddler: Thing)
    warden:act(
        "Weeks of winter catch up with {actor} at once. You get a little of your own time back.",
        { style = "good" }
    )
    warden:give_effect("overtaken")
    for _, foe in warden:foes() do
        foe:heal(0, tune.sp)
    end
    warden:harm(tune.harm, { by = meddler, resist = "pure" })
end

local function disturb(warden: Thing, meddler: Thing, mark: string, deed: string)
    if #warden:foes() == 0 then
        warden:say("Please don't. She likes it as it is.")
    elseif meddler:has_mark("flustered") then
        meddler:tell("Your hand is still stuck in the last moment.")
    else
        meddler:act(deed)
        if warden:has_mark(mark) and warden:interrupt() then
            overtake(warden, meddler)
        else
            meddler:mark("flustered", tune.flustered_seconds)
            meddler:tell("The Warden was not leaning on that. It goes back as it was, and your hand with it.")
        end
    end
end

on.verb("stir", function(event)
    disturb(event.self, event.who, "keeps_tea", "{Actor} {stir|stirs} the tea, and the steam moves.")
end)

on.verb("poke", function(event)
    disturb(
        event.self,
        event.who,
        "keeps_fire",
        "{Actor} {poke|pokes} the fire, and it very nearly flickers."
    )
end)

on.verb("plump", function(event)
    disturb(event.self, event.who, "keeps_cushion", "{Actor} {plump|plumps} the dent out of the cushion.")
end)
