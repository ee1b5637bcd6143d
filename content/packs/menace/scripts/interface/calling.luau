--!strict
-- Giving names to items, to kinds of item and to monsters. A name of `-` takes one away.

local ask = require("scripts/ask")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local play = require("scripts/play")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local words = require("base:library/words")

local function is_famous(name: string?): boolean
    for _, sword in tables.named_swords do
        if name and name:lower() == sword.name:lower() then
            return true
        end
    end
    return false
end

local function name_from(text: string): string?
    return if text == "-" then nil else text
end

function ask.answers.name_item(text: string, data: { letter: string, is_kind: boolean? })
    local item = ask.carried(data.letter)
    if text == "" then
        run.note("Never mind.")
    elseif is_famous(text) then
        run.note("The letters slide off. That name has to be earned.")
    else
        if data.is_kind then
            run.hero.called[item.kind] = name_from(text)
        else
            item.name = name_from(text)
        end
        run.note(naming.entry(item))
    end
end

function ask.answers.name_one_or_all(is_kind: boolean, letter: string)
    ask.text("What name? [- for none]", "name_item", { letter = letter, is_kind = is_kind })
end

function ask.answers.name_which(item: any)
    if is_famous(item.name) then
        run.note(`{item.name} will answer to no other name.`)
    elseif naming.is_known(item.kind) then
        ask.answers.name_one_or_all(false, item.letter)
    else
        ask.yes("Name all of its kind, and not only this one?", "name_one_or_all", item.letter)
    end
end

on.verb(play.command("call", function()
    ask.item("name", nil, "name_which")
end))

function ask.answers.name_monster(text: string, id: number)
    local monster = monsters.with_id(id)
    if text == "" then
        run.note("Never mind.")
        return
    end
    monster.name = nil
    local before = words.capital(monsters.the(monster))
    monster.name = name_from(text)
    run.note(if monster.name then `{before} is now called {text}.` else `{before} has no name now.`)
end

function ask.answers.name_whom(spot: Spot)
    local monster = monsters.at(spot.x, spot.y)
    if tiles.distance(spot, run.hero) == 0 then
        run.note("That is you. The option 'name' changes what you are called.")
    elseif not (monster and monsters.is_seen(monster)) then
        run.note("You see no monster there.")
    elseif monsters.kind(monster).is.human or monsters.kind(monster).is.unique then
        run.note("That one has a name already, and means to keep it.")
    else
        ask.text("What name? [- for none]", "name_monster", monster.id)
    end
end

-- The nearest pet in sight, or else the nearest monster.
local function likeliest(): any
    local best, least = nil, math.huge
    for _, monster in run.level.monsters do
        local cost = tiles.distance(monster, run.hero) + (if monster.tame then 0 else tables.dungeon.width)
        if cost < least and monsters.is_seen(monster) then
            best, least = monster, cost
        end
    end
    return best
end

on.verb(play.command("christen", function()
    local monster = likeliest()
    if not monster then
        run.note("You see no monster to name.")
        return
    end
    ask.spot("Name whom?", "name_whom")
    run.hero.asking.x, run.hero.asking.y = monster.x, monster.y
end))
