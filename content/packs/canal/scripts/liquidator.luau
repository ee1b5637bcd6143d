--!strict
-- The two levers of the Liquidator's lock. tune: harm and sp (for the right one), gain (the hit points that the
-- wrong one gives him) and jams (the seconds for which it then sticks).

type Lever = { spoils: string, feeds: string, right: string, wrong: string }

local LEVERS: { [string]: Lever } = {
    drain = {
        spoils = "wave",
        feeds = "paper",
        right = "{Actor} {drain|drains} the lock, and {target} comes down on bare brick like a dropped jelly.",
        wrong = "{Actor} {drain|drains} the lock. {Target} gets crisper than ever, and the levers jam.",
    },
    flood = {
        spoils = "paper",
        feeds = "wave",
        right = "{Actor} {flood|floods} the lock, and {target} goes to pulp from the bottom up.",
        wrong = "{Actor} {flood|floods} the lock. {Target} adds it to his assets, and the levers jam.",
    },
}

local function pull(lever: Lever, boss: Thing, who: Thing)
    local is_fresh = not boss:has_effect("insolvent")
    if who:has_mark("jammed") then
        who:tell("The levers are still jammed.")
    elseif boss:has_mark(lever.spoils) and boss:interrupt() then
        who:act(lever.right, { target = boss, style = "good" })
        for _, foe in boss:foes() do
            foe:heal(0, tune.sp)
        end
        boss:give_effect("insolvent")
        boss:harm(tune.harm, { by = who, resist = "pure" })
    elseif boss:has_mark(lever.feeds) and is_fresh then
        who:act(lever.wrong, { target = boss, style = "danger" })
        who:mark("jammed", tune.jams)
        boss:heal(tune.gain)
    else
        who:tell("The water sloshes, and comes back. Wait until he commits himself.")
    end
end

for verb, lever in LEVERS do
    on.verb(verb, function(event)
        pull(lever, event.self, event.who)
    end)
end

on.die(function(event)
    for _, other in event.self:room():livings() do
        if other:definition() == "canal:costs" then
            other:act("{Actor} is waived.")
            other:destroy()
        end
    end
end)

-- He cannot be worn down by someone who keeps running away.
on.fight_end(function(event)
    local boss = event.self
    if boss:is_alive() then
        boss:remove_effect("insolvent")
        boss:heal(boss:figure("max_hp"))
    end
end)
