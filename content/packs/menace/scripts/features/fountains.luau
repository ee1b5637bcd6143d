--!strict
-- Offering the fountain underfoot to a hero who drinks or dips.
--
-- One who declines goes back to the command, and `hero.declined_on` keeps the fountain from asking twice in it.

local ask = require("scripts/ask")
local common = require("scripts/features/common")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local magic = require("scripts/magic/magic")
local naming = require("scripts/naming")
local run = require("scripts/run")
local waters = require("scripts/features/waters")

local function use(outcomes: { any }, item: any)
    common.wear_out(tables.fountains.dries_one_in, "The fountain gurgles, and runs dry.", function()
        waters[dice.weighted(outcomes).name](item)
    end)
end

local function is_on_offer(): boolean
    local hero = run.hero
    if run.level.grid:get(hero.x, hero.y) ~= "{" or hero.declined_on == hero.commands then
        return false
    end
    local why_not = common.out_of_reach("fountain")
    if why_not then
        run.say(why_not)
    end
    return not why_not
end

-- A potion's letter in place of "n" goes on to answer the next question, so `quaff f` means the same anywhere.
local function decline(ask_again: () -> (), key: string, dipped: string?)
    local hero, potion = run.hero, key ~= "n" and ask.carried(key)
    hero.declined_on = hero.commands
    ask_again()
    if dipped and hero.asking then
        ask.hear(dipped)
    end
    if potion and items.kind(potion).class == "potion" and hero.asking then
        ask.hear(key)
    end
end

function ask.answers.fountain_drink(key: string)
    if key == "y" or key == "yes" then
        use(tables.fountain_drinks, nil)
    else
        decline(magic.ask_to_drink, key, nil)
    end
end

function ask.answers.fountain_dip(key: string, letter: string)
    local item = ask.carried(letter)
    if item and (key == "y" or key == "yes") then
        use(tables.fountain_dips, item)
    elseif item then
        decline(magic.ask_to_dip, key, letter)
    end
end

hooks.add("quaff_here", function(): boolean
    local is_offered = is_on_offer()
    if is_offered then
        ask.key("Drink from the fountain? [yn]", "fountain_drink")
    end
    return is_offered
end)

hooks.add("dip_here", function(item: any): boolean
    local is_offered = is_on_offer()
    if is_offered then
        ask.key(`Dip {naming.the(item)} in the fountain? [yn]`, "fountain_dip", item.letter)
    end
    return is_offered
end)

return true
