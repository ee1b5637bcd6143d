--!strict
-- What the king's decrees and the council's interventions share: a list to choose from, and a target.

local hero = require("scripts/hero")
local land = require("scripts/land")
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
    end
    player:tell(`Type '{verb}' and one of these:`)
    for place, power in list do
        player:tell(string.format("%2d) %-22s%s", place, `{power.name} {power.usage}`, power.about))
    end
end

-- Why the host's `pvp` setting bars a harmful power, if it does. Nobody is asked to consent to one.
function powers.bar_on_harm(target: Sheet?): string?
    if game.pvp() ~= "on" then
        return "Players cannot harm each other by decree on this server."
    elseif target and target.level < tables.crown.harm_level then
        return `A hero below level {tables.crown.harm_level} is safe from that.`
    end
    return nil
end

local function is_harmful(decree: { [string]: any }, target: Sheet): boolean
    if decree.kind == "relocate" then
        return land.distance(decree.x, decree.y) > land.distance(target.x, target.y)
    end
    return table.find(HARMFUL, decree.kind) ~= nil
end

-- Leaves a decree with another hero, who feels it when next free. Says whether it could.
function powers.send(player: Thing, name: string, decree: { [string]: any }): boolean
    local target: Sheet? = game.sheet(name)
    local bar = powers.bar_on_harm(target)
    if name == player:name():lower() then
        player:tell("You cannot do that to yourself.")
    elseif not target or not hero.is_kept(target) then
        player:tell("There is no hero of that name. Type 'roster' for those there are.")
    elseif bar and is_harmful(decree, target) then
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
