--!strict
-- A watchman who covers one of two ways in. tune: shot (its damage) and reloads (seconds).

local function stand_easy()
    game.unflag("covers_passage")
    game.unflag("covers_chute")
end

local function take_aim()
    stand_easy()
    if chance(50) then
        game.flag("covers_passage")
    else
        game.flag("covers_chute")
    end
end

on.spawn(take_aim)
on.die(stand_easy)

on.hour(function(event)
    if event.self:is_alive() then
        take_aim()
    end
end)

on.enter(function(event)
    local watchman, who = event.self, event.who
    local is_intruder = who:kind() == "player" and who:is_alive() and event.how == "walk"
    if not is_intruder or watchman:has_mark("startled") or not watchman:notices(who) then
        return
    end
    watchman:mark("startled", tune.reloads)
    if game.has_flag("covers_chute") == (event.direction == "down") then
        watchman:act("{Actor} shuts his eyes and lets {target} have a pound of tin tacks.", {
            target = who,
            style = "danger",
        })
        -- The shot is a lesson, and must not kill someone who has only wandered in.
        who:harm(math.min(tune.shot, who:figure("hp") // 3), { by = watchman, resist = "pure" })
    else
        who:act("{Actor} {come|comes} in behind {target}.", { target = watchman, style = "good" })
        watchman:give_effect("caught_napping")
    end
end)
