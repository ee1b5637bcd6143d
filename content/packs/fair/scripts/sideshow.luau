--!strict
-- A game of cues and answers, in which nobody is hurt. The first win earns a stamp and some tickets.
-- tune: rounds (each with cue, answer, right and wrong), stamp (a mark), won (a text), tickets.

local ANSWERS = { "duck", "jump", "dodge", "brace" }
local SECONDS_TO_ANSWER = 15

-- `cues` only grows, so that a timer can tell whether its cue is still the one waiting.
type Game = { round: number, cues: number }

local function game_of(player: Thing): Game
    return player:data("sideshow", { round = 0, cues = 0 })
end

local function show(player: Thing, text: string, style: string?)
    player:act(text, { to = "self", style = style })
end

local function give_cue(stall: Thing, player: Thing, round: number)
    local state = game_of(player)
    state.round = round
    state.cues += 1
    show(player, tune.rounds[round].cue, "danger")
    player:mark("playing", SECONDS_TO_ANSWER + 1)
    stall:after(SECONDS_TO_ANSWER, "late", { player = player, cue = state.cues })
end

local function lose(player: Thing)
    player:unmark("playing")
    show(player, tune.rounds[game_of(player).round].wrong)
    show(player, "No harm is done. Type `play` for another go.")
end

local function win(player: Thing)
    player:unmark("playing")
    if player:has_mark(tune.stamp) then
        show(player, "You win again, but this time only the glory.", "good")
        return
    end
    player:mark(tune.stamp)
    show(player, tune.won, "good")
    player:exchange({ give = table.create(tune.tickets, "ticket") })
end

on.verb("play", function(event)
    if event.who:has_mark("playing") then
        show(event.who, tune.rounds[game_of(event.who).round].cue, "danger")
    else
        give_cue(event.self, event.who, 1)
    end
end)

for _, answer in ANSWERS do
    on.verb(answer, function(event)
        local player = event.who
        if not player:has_mark("playing") then
            show(player, "Nicely done, but nothing is coming yet. Type `play` first.")
            return
        end
        local round = game_of(player).round
        if answer ~= tune.rounds[round].answer then
            lose(player)
            return
        end
        show(player, tune.rounds[round].right, "good")
        if round < #tune.rounds then
            give_cue(event.self, player, round + 1)
        else
            win(player)
        end
    end)
end

on.timer("late", function(event)
    local player: Thing = event.data.player
    if
        player
        and player:exists()
        and player:has_mark("playing")
        and game_of(player).cues == event.data.cue
    then
        lose(player)
    end
end)

on.leave(function(event)
    event.who:unmark("playing")
end)
