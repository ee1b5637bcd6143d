--!strict
-- For the yard's rooms and its moths. A quest counts only the step in hand, so this passes the lessons that a
-- newcomer did early or has walked on from.

type Deeds = { [string]: boolean }
type Excuse = (pupil: Thing, deeds: Deeds) -> boolean?

local QUEST = "first_light"
local VERBS = { "talk", "ask", "wield", "inventory", "consider", "get", "loot", "light", "search", "rest" }

local function isIn(pupil: Thing, room: string): boolean
    return pupil:room() == game.room(room)
end

-- A step with no excuse gives something that the later ones need.
local EXCUSES: { [string]: Excuse } = {
    look = function(_, deeds)
        return deeds["enter town:lamp_yard"]
    end,
    move = function(_, deeds)
        return deeds["enter town:lamp_yard"]
    end,
    talk = function(pupil, deeds)
        return deeds["talk town:lamp_yard"] or #pupil:carried("wick_knife") > 0
    end,
    wield = function(pupil, deeds)
        return pupil:weapon() ~= nil or deeds["kill town:moth_shed"]
    end,
    inventory = function(pupil, deeds)
        return isIn(pupil, "moth_shed") or deeds["kill town:moth_shed"]
    end,
    shed = function(_, deeds)
        return deeds["kill town:moth_shed"]
    end,
    consider = function(_, deeds)
        return deeds["consider town:moth_shed"] or deeds["kill town:moth_shed"]
    end,
    kill = function(_, deeds)
        return deeds["kill town:moth_shed"]
    end,
    light = function(pupil, deeds)
        return isIn(pupil, "oil_store") and pupil:room():is_lit() or deeds["search town:oil_store"]
    end,
    store = function(_, deeds)
        return deeds["search town:oil_store"]
    end,
    mess = function(pupil)
        return isIn(pupil, "square")
    end,
    rest = function(pupil)
        return isIn(pupil, "square")
    end,
    guild = function(pupil)
        return pupil:level() > 1
    end,
}

local function note(pupil: Thing, deed: string)
    local step = if pupil:kind() == "player" then pupil:quest(QUEST) else nil
    if not step or step == "done" then
        return
    end
    local deeds: Deeds = pupil:get("deeds", {})
    deeds[`{deed} {pupil:room():id()}`] = true
    pupil:set("deeds", deeds)
    -- The command has yet to run, and may finish the step by itself.
    if not pupil:get("marking") then
        pupil:set("marking", true)
        pupil:after(0.1, "mark")
    end
end

on.timer("mark", function(event)
    local pupil = event.self
    pupil:set("marking", nil)
    local step = pupil:quest(QUEST) or ""
    local excuse = EXCUSES[step]
    if excuse and excuse(pupil, pupil:get("deeds", {})) then
        pupil:act("{quiet}You are ahead of that lesson.", { to = "self" })
        pupil:exchange({ advance = `{QUEST}/{step}` })
        -- The next step may end by itself once this handler has, so it is looked at afresh.
        note(pupil, "pass")
    end
end)

for _, verb in VERBS do
    on.verb(verb, function(event)
        note(event.who, verb)
        return false
    end)
end

on.enter(function(event)
    note(event.who, "enter")
end)

on.leave(function(event)
    note(event.who, "leave")
end)

on.die(function(event)
    if event.by then
        note(event.by, "kill")
    end
end)
