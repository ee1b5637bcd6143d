--!strict
-- Eating, and what comes of it.

local ask = require("scripts/ask")
local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local kinds = require("scripts/kinds")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local play = require("scripts/play")
local run = require("scripts/run")
local words = require("base:library/words")

local MEALS = tables.meals

local function strengthen()
    local rule = MEALS.strength
    body.change_strength(dice.roll(if run.hero.strength < rule.slows_at then rule.gain else rule.hundredths))
    run.say("Your muscles swell.")
end

-- What a sound helping does, beyond filling.
local afters: { [string]: () -> () } = { ["tin of spinach"] = strengthen }

afters["lump of royal jelly"] = function()
    body.heal(dice.roll(MEALS.jelly_heals))
    strengthen()
end

afters["fortune cookie"] = function()
    run.say(
        if body.is_blind()
            then "There is a slip of paper in it, which you cannot see to read."
            else `A slip of paper in it says: "{dice.pick(tables.cookies.fortunes)}"`
    )
end

function afters.carrot()
    if body.cure("blind") then
        run.say("Your eyes clear.")
    end
end

local function take_gifts(kind: any)
    for _, gift in tables.corpse_gifts do
        if gift.glyphs:find(kind.glyph, 1, true) and not run.hero.innate[gift.trait] then
            run.hero.innate[gift.trait] = true
            run.say(gift.news)
        end
    end
    if kind.name == "wraith" then
        body.gain_level()
    elseif kind.name == "giant" then
        strengthen()
    end
end

local function fill(nutrition: number, meal: string)
    local hero, choking = run.hero, MEALS.choking
    if hero.food >= choking.full or hero.food + nutrition >= choking.burst then
        run.say("That was one mouthful too many.")
        body.kill(`choked on {meal}`)
    elseif hero.food + nutrition >= choking.full then
        run.say("You are stuffed. Another bite would choke you.")
    end
    hero.food += nutrition
end

local function eat_corpse(corpse: any, meal: string)
    local hero, kind = run.hero, kinds.monsters[corpse.of]
    if kind.name == "cockatrice" then
        run.say("You turn to stone, starting with your teeth.")
        body.kill(`turned to stone by {meal}`)
    elseif hero.turn - corpse.made > dice.roll(MEALS.keeps) then
        run.say("It was far too old. You are terribly ill, and need a cure at once!")
        -- A second bad meal must not buy time.
        hero.timers.sick = math.min(hero.timers.sick or math.huge, dice.roll(MEALS.sickness))
        hero.sickened_by = meal
    else
        if kind.is.poisonous and not dice.one_in(MEALS.harmless_one_in) then
            body.poison(meal)
        end
        if not hero.fate then
            fill(kind.weight * MEALS.per_corpse_weight, meal)
        end
        if not hero.fate then
            take_gifts(kind)
        end
    end
end

-- `food` is one helping, and is no longer anywhere.
local function eat(food: any)
    local kind, meal = items.kind(food), words.a(naming.noun(food))
    hooks.fire("used_up", food)
    run.spend(kind.turns)
    run.say(`You eat {naming.the(food)}.`)
    if food.of then
        eat_corpse(food, meal)
    elseif food.kind ~= "tin of spinach" and dice.one_in(MEALS.rotten.one_in) then
        run.say("Most of it has gone bad.")
        fill(kind.nutrition // MEALS.rotten.divisor, meal)
    else
        fill(kind.nutrition, meal)
        if afters[food.kind] and not run.hero.fate then
            afters[food.kind]()
        end
    end
end

function ask.answers.eat(item: any)
    if items.kind(item).class == "food" then
        eat(pack.take(item, 1))
    else
        run.say("That is not food.")
    end
end

-- The top one is first.
local function food_in_reach(): { any }
    local found = {}
    if not body.has("levitation") and not run.hero.swallowed then
        for _, item in items.at(run.hero) do
            if items.kind(item).class == "food" then
                table.insert(found, 1, item)
            end
        end
    end
    return found
end

local function offer(place: number)
    local food = food_in_reach()[place]
    if food then
        ask.yes(
            `Eat {if food.count > 1 then "one of " else ""}{naming.the(food)} lying here?`,
            "eat_here",
            place
        )
    else
        ask.item("eat", "food", "eat")
    end
end

function ask.answers.eat_here(agrees: boolean, place: number)
    local food = food_in_reach()[place]
    if agrees and food then
        local helping = items.lift(food, 1)
        hooks.fire("lifted", helping)
        eat(helping)
    else
        offer(place + 1)
    end
end

on.verb(play.command("eat", function()
    offer(1)
end))

hooks.add("timed_out", function(trait: string): boolean
    if trait == "sick" then
        run.say("Your illness gets the better of you.")
        body.kill(`poisoned by {run.hero.sickened_by or "bad food"}`)
    end
    return trait == "sick"
end)
