--!strict
-- The `spells` and `cast` commands, and the spells that no item is like.

local ask = require("scripts/ask")
local body = require("scripts/body")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local kinds = require("scripts/kinds")
local magic = require("scripts/magic/magic")
local monsters = require("scripts/monsters")
local play = require("scripts/play")
local run = require("scripts/run")
local spells = require("scripts/magic/spells")

local CRAFT = tables.spellcraft
local NONE_KNOWN = "You know no spells. Transcribe a spellbook with X to learn one."

magic.effects["spellbook of healing"] = function()
    run.say("Your hurts ease a little.")
    magic.heal(CRAFT.healing)
    return true
end

magic.effects["spellbook of extra healing"] = function()
    run.say("Your hurts ease.")
    magic.heal(CRAFT.extra_healing)
    return true
end

magic.effects["spellbook of create familiar"] = function()
    local pet = hooks.fire("make_pet")
    if pet then
        monsters.tell(pet, "trots out of thin air.")
    end
    return pet ~= nil
end

-- The least roll of the die that works.
local function roll_needed(spell: any): number
    return CRAFT.failure.per_level * items.kind(spell).level - run.hero.level - run.hero.luck
end

local function list()
    local lines, die = {}, CRAFT.failure.die
    for _, spell in spells.known() do
        local percent = math.clamp(die - roll_needed(spell), 0, die) * 100 // die
        table.insert(lines, `{spells.entry(spell)}, works {percent}% of the time.`)
    end
    if #lines == 0 then
        run.note(NONE_KNOWN)
    else
        run.player:page(`Your spells, with the energy that each costs:\n{table.concat(lines, "\n")}`)
    end
end

local function why_not(spell: any): string?
    local hero, cost = run.hero, items.kind(spell).level
    return if hero.mana < cost
        then `That spell takes {cost} energy, and you have {hero.mana}.`
        elseif hero.food <= CRAFT.needs.food_over then "You are too hungry to cast a spell."
        elseif body.strength() < CRAFT.needs.strength then "You are too weak to cast a spell."
        else nil
end

local function cast(spell: any, way: any)
    local hero, book, told = run.hero, items.kind(spell), run.told
    hero.mana -= book.level
    hero.food -= book.level * CRAFT.food_per_energy
    spell.castings -= 1
    run.spend()
    if body.has("confused") or random(CRAFT.failure.die) < roll_needed(spell) then
        run.say("You stumble over the words, and the spell fizzles.")
    else
        magic.effects[book.acts_as]({ power = hero.level, way = way })
        if run.told == told and not hero.asking then
            run.say("You cast the spell, and nothing seems to come of it.")
        end
    end
    if spell.castings == 0 then
        spells.forget(spell)
    end
end

function ask.answers.cast_towards(way: any, letter: string)
    cast(spells.find("letter", letter), way)
end

local function ask_which()
    local letters = ""
    for _, spell in spells.known() do
        letters ..= spell.letter
    end
    if letters == "" then
        run.note(NONE_KNOWN)
    else
        ask.key(`Which spell do you cast? [{letters} or ?]`, "cast")
    end
end

function ask.answers.cast(key: string)
    local spell = spells.find("letter", key)
    local why = spell and why_not(spell)
    if key == "?" or key == "*" then
        list()
        ask_which()
    elseif not spell then
        run.note("None of your spells has that letter.")
        ask_which()
    elseif why then
        run.say(why)
    elseif kinds.items[items.kind(spell).acts_as].aimed then
        ask.direction("cast_towards", key)
    else
        cast(spell, nil)
    end
end

on.verb(play.command("spells", list))
on.verb(play.command("cast", ask_which))
