--!strict
-- A summoner who is between acts is told where the next begins, since `quests` shows only a few rumours.

type Act = { name: string, level: number, quests: { string } }

local ACTS: { Act } = tables.story.acts :: any

local function is_under_way(step: string?): boolean
    return step ~= nil and step ~= "done" and step ~= "closed"
end

local function next_act(player: Thing): Act?
    if player:quest("long_night") ~= "done" then
        return nil
    end
    for _, act in ACTS do
        local hasps, wrens = player:quest(act.quests[1]), player:quest(act.quests[2])
        if hasps ~= "done" and wrens ~= "done" then
            return if is_under_way(hasps) or is_under_way(wrens) then nil else act
        end
    end
    return nil
end

local function point_the_way(player: Thing)
    local act = next_act(player)
    if act then
        player:act(
            "{magic}{act} (level {level}){/} begins upstairs in the moot hall: from Abhassara green, `northwest` and "
                .. "`up`. There, `ask hasp about work` or `ask wren about work`.",
            { to = "self", values = { act = act.name, level = tostring(act.level) } }
        )
    end
end

on.login(function(event)
    point_the_way(event.self)
end)

on.level(function(event)
    local act = next_act(event.self)
    if act and event.level >= act.level then
        point_the_way(event.self)
    end
end)

on.quest(function(event)
    if event.step == "done" and event.quest:match("^summoners:") then
        point_the_way(event.self)
    end
end)

for _, verb in { "quests", "quest", "journal" } do
    on.verb(verb, function(event)
        if event.who == event.self then
            point_the_way(event.self)
        end
        return false
    end)
end
