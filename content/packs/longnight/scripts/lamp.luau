--!strict
-- What watchers type on the wall, and the lamp's clock.

local boons = require("scripts/boons")
local duty = require("scripts/duty")
local night = require("scripts/night")
local watch = require("scripts/watch")
local week = require("scripts/week")
local words = require("base:library/words")

-- Nobody waits for a watcher who has lost their link.
local function unready(room: Thing): { string }
    local names: { string } = {}
    for _, player in night.watchers(room) do
        local own = duty.of(player)
        if player:is_linked() and not (own and own.isReady) then
            table.insert(names, player:name())
        end
    end
    return names
end

on.verb("ready", function(event)
    local lamp, player = event.self, event.who
    local state = night.of(lamp)
    if state.isFighting then
        player:tell("So are they.")
        return
    end
    local own = duty.of(player) or duty.begin(player, state.serial, state.week)
    if #own.offer > 0 then
        boons.show(player, own)
        return
    end
    own.isReady = true
    local awaited = unready(lamp:room())
    if #awaited > 0 then
        player:act(
            "{Actor} {are|is} `ready`, and waiting for {names}.",
            { values = { names = words.listed(awaited) } }
        )
        return
    end
    for _, watcher in night.watchers(lamp:room()) do
        if not watcher:is_linked() then
            watch.sendDown(watcher)
        end
    end
    watch.begin(lamp)
    lamp:after(1, "second")
end)

on.verb("bank", function(event)
    if night.of(event.self).isFighting then
        event.who:tell("Not in the middle of a watch. If you go down now, you lose what you have not banked.")
    else
        watch.sendDown(event.who)
    end
end)

on.verb("boon", function(event)
    boons.choose(event.who, event.self, event.text)
end)

on.verb("cover", function(event)
    event.who:act("{Actor} {put|puts} an arm round the lamp.")
    -- A wind-up asks only after its own target, who may be any of them.
    for _, one in event.who:allies() do
        one:give_effect("covering")
    end
end)

on.verb("warm", function(event)
    local player, terms = event.who, tables.night.warming
    if player:has_mark("warmed") then
        player:tell("Your fingers are still tingling from the last time.")
    elseif player:figure("hp") >= player:figure("max_hp") then
        player:tell("You are warm enough.")
    elseif not player:spend(terms.cost) then
        player:tell(`The lamp asks {terms.cost} spell points for that.`)
    else
        player:mark("warmed", terms.again)
        player:act(
            "{Actor} {feed|feeds} the flame a little magic, and it pays in warmth.",
            { style = "good" }
        )
        player:heal(player:figure("max_hp") * terms.percent // 100)
    end
end)

on.verb("tally", function(event)
    local player, state = event.who, night.of(event.self)
    local own = duty.of(player)
    player:tell(`Watches begun: {state.watch}. Wicks: {state.wicks}.`)
    player:tell(`Tokens at stake: {if own then own.unbanked else 0}. Banked: {duty.purse(player).tokens}.`)
    week.announce(state.week, player)
end)

on.timer("second", function(event)
    watch.passSecond(event.self)
    if night.of(event.self).isFighting then
        event.self:after(1, "second")
    end
end)
