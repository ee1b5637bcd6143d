--!strict
-- How a watch begins, is won and is lost.

local boons = require("scripts/boons")
local duty = require("scripts/duty")
local night = require("scripts/night")
local records = require("scripts/records")
local waves = require("scripts/waves")

local watch = {}

local function refresh(player: Thing)
    player:remove_effect("chilled")
    player:restore("hp", player:figure("max_hp"))
    player:restore("sp", player:figure("max_sp"))
end

function watch.begin(lamp: Thing)
    local state, watchers = night.of(lamp), night.watchers(lamp:room())
    state.watch += 1
    state.isFighting = true
    state.seconds = 0
    state.quiet = 0
    state.watchers = #watchers
    state.waves = waves.plan(state.watch)
    for _, player in watchers do
        local own = duty.of(player) or duty.begin(player, state.serial, state.week)
        own.watch = state.watch
        own.mostWatchers = math.max(own.mostWatchers, #watchers)
        own.isReady = false
        own.isFighting = true
        own.offer = {}
        refresh(player)
    end
    lamp:act(
        "Watch {watch} begins. Wicks: {wicks}.",
        { style = "heading", values = { watch = tostring(state.watch), wicks = tostring(state.wicks) } }
    )
end

local function win(lamp: Thing)
    local state = night.of(lamp)
    state.isFighting = false
    lamp:act(
        "Down in the town a voice calls that all is well. Watch {watch} is over.",
        { style = "good", values = { watch = tostring(state.watch) } }
    )
    for _, player in night.watchers(lamp:room()) do
        local own = duty.of(player)
        if own and own.isFighting then
            own.isFighting = false
            own.unbanked += duty.nextPay(player, own)
            own.stood += 1
            refresh(player)
            records.note(player, own.stood, own.mostWatchers, own.week)
            boons.offer(player, own)
            player:act("`bank` your {held} and go down, or say `ready` and stake that for {more} more.", {
                to = "self",
                values = { held = duty.tokens(own.unbanked), more = tostring(duty.nextPay(player, own)) },
            })
        end
    end
end

function watch.sendDown(player: Thing)
    player:move_to(game.room("guardroom"))
    duty.finish(player)
end

local function loseWick(lamp: Thing)
    local state, room = night.of(lamp), lamp:room()
    state.wicks -= 1
    if state.wicks > 0 then
        lamp:act(
            "A wick goes out. Wicks left: {wicks}.",
            { style = "danger", values = { wicks = tostring(state.wicks) } }
        )
        return
    end
    room:tell(
        "The last wick goes out. The relief runs up with a taper, and you are asked to step downstairs."
    )
    for _, player in night.watchers(room) do
        watch.sendDown(player)
    end
    state.isFighting = false
end

function watch.passSecond(lamp: Thing)
    local state, figures = night.of(lamp), tables.night
    state.seconds += 1
    state.quiet = if #night.foes(lamp:room()) == 0 then state.quiet + 1 else 0
    if state.seconds >= figures.longest and (state.seconds - figures.longest) % figures.guttering == 0 then
        lamp:act("The watch has gone on too long, and the lamp is guttering.", { style = "danger" })
        state.wicksOwed += 1
    end
    if state.wicksOwed > 0 then
        state.wicksOwed -= 1
        loseWick(lamp)
    elseif state.quiet > 0 and #state.waves == 0 then
        win(lamp)
    elseif state.quiet >= figures.lull then
        waves.send(lamp:room(), state)
    end
end

return watch
