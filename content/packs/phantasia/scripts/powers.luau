--!strict
-- What the king's decrees and the council's interventions share: a list to choose from, and a target.

local hero = require("scripts/hero")
local land = require("scripts/land")
local rivalry = require("scripts/rivalry")
local words = require("scripts/words")

type Power = { name: string, usage: string, about: string, use: (Thing, Sheet, string) -> () }

local HARMFUL = { "transport", "curse", "monster" }

local powers = {}

function powers.choose(player: Thing, sheet: Sheet, text: string, verb: string, list: { Power })
    local names, word, rest = {}, words.first(text)
    for place, power in list do
        names[place] = power.name
    end
    local chosen = list[words.choose(names, word) or 0]
    if chosen and (rest ~= "" or chosen.usage == "") then
        chosen.use(player, sheet, rest)
        return
    elseif chosen then
        player:tell(`That needs more, like this: {verb} {chosen.name} {chosen.usage}`)
    end
    player:tell(`Type '{verb}' and one of these, or begin with its number:`)
    for place, power in list do
        player:tell(string.format("%2d) %-22s%s", place, `{power.name} {power.usage}`, power.about))
    end
    player:expect_number(verb)
end

function powers.is_harmful(decree: { [string]: any }, target: Sheet): boolean
    if decree.kind == "relocate" then
        return land.distance(decree.x, decree.y) > land.distance(target.x, target.y)
    end
    return table.find(HARMFUL, decree.kind) ~= nil
end

-- Leaves a decree with another hero, who feels it when next free. Says whether it could.
function powers.send(player: Thing, name: string, decree: { [string]: any }): boolean
    local target: Sheet? = game.sheet(name)
    local bar = rivalry.bar(target)
    if name == player:name():lower() then
        player:tell("You cannot do that to yourself.")
    elseif not target or not hero.is_kept(target) then
        player:tell("There is no hero of that name. Type 'roster' for those there are.")
    elseif bar and powers.is_harmful(decree, target) then
        player:tell(bar)
    elseif target.decree then
        player:tell("Something else is still on its way to them.")
    else
        decree.by = player:name()
        target.decree = decree
        hero.stir(name)
        words.say(player, "It is done.", "good")
        return true
    end
    return false
end

-- A power that needs nothing but a target.
function powers.plain(kind: string, about: string): Power
    local function use(player: Thing, _: Sheet, name: string)
        powers.send(player, name, { kind = kind })
    end
    return { name = kind, usage = "NAME", about = about, use = use }
end

return powers
