--!strict
-- The `dip` command, and what a blessing does for a weapon.

local ask = require("scripts/ask")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local magic = require("scripts/magic/magic")
local pack = require("scripts/pack")
local play = require("scripts/play")
local run = require("scripts/run")

local DIPPING = tables.dipping

-- Each says whether it did anything, which uses the potion up.
local dips: { [string]: (item: any) -> boolean } = {}

dips["potion of holy water"] = function(item)
    if item.cursed then
        item.cursed, item.known_cursed = nil, nil
        magic.tell_of(item, "shed a black film, and the curse with it.")
    elseif item.blessed then
        return false
    else
        item.blessed = true
        magic.tell_of(item, "shine with a blessing.")
    end
    return true
end

dips["potion of sickness"] = function(item)
    if not table.find(DIPPING.coated, item.kind) or item.plus >= DIPPING.most then
        return false
    end
    item.plus += 1
    magic.tell_of(item, "come out coated in venom.")
    return true
end

function ask.answers.dip_into(potion: any, data: { letter: string })
    local item = ask.carried(data.letter)
    if not item or not magic.is_a("potion", potion, "dip anything in") then
        return
    elseif potion == item then
        run.say("You cannot dip a potion in itself.")
        return
    end
    run.spend()
    if dips[potion.kind] and dips[potion.kind](item) then
        pack.use_up(potion)
        magic.learn(potion.kind)
    else
        magic.tell_of(item, "get wet, and that is all.")
    end
end

function ask.answers.dip(item: any)
    if not hooks.fire("dip_here", item) then
        ask.item("dip it in", function(other: any)
            return other ~= item and items.kind(other).class == "potion"
        end, "dip_into", { letter = item.letter })
    end
end

on.verb(play.command("dip", magic.ask_to_dip))

hooks.add("damage_bonus", function(bonus: number, monster: any, weapon: any): number
    local is_smiting = weapon and weapon.blessed and magic.is_unholy(monster)
    return bonus + (if is_smiting then dice.roll(tables.holiness.weapon) else 0)
end)
