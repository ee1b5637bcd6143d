--!strict
-- The commands of the backpack.

local backpack = require("scripts/gear/backpack")
local catalogue = require("scripts/gear/catalogue")
local descriptions = require("scripts/gear/descriptions")
local equipping = require("scripts/gear/equipping")
local market = require("scripts/gear/market")
local means = require("scripts/gear/means")
local naming = require("scripts/gear/naming")
local orders = require("scripts/orders")

local PLACES: { [string]: string } =
    { weapon = "in hand", second = "in your other hand", shield = "on your arm" }

on.verb(
    "backpack",
    orders.anywhere(function(call)
        local hero = call.hero
        local lines = { `You carry {#hero.pack} of {tables.gear.backpack} things, and {hero.omnis} omnis.` }
        for place, row in backpack.rows(hero.pack) :: { any } do
            local name = backpack.label(row)
            local note = if row.kind.slot then descriptions.state(row.item) else descriptions.brief(row.kind)
            local where = if row.item.worn then `, {PLACES[row.item.worn]}` else ""
            table.insert(lines, string.format("%2d %-25s%s%s", place, name, note, where))
        end
        call.player:expect_number(if call.fighter then "use" else "inspect")
        return table.concat(lines, "\n")
    end)
)

on.verb(
    "inspect",
    orders.anywhere(function(call)
        local row, complaint = naming.carried(call.hero, call.text, naming.is_worn)
        if
            not row
            and not call.fighter
            and #naming.matches(backpack.rows(call.hero.pack), call.text) == 0
        then
            row, complaint = naming.one(naming.matches(market.offers(market.shops(call.hero)), call.text))
        end
        return if row
            then descriptions.full(row.kind, row.item)
            else complaint or "You carry nothing like that, and it is not on sale here."
    end)
)

on.verb(
    "equip",
    orders.anywhere(function(call)
        local row, complaint = naming.carried(call.hero, call.text, function(each: any)
            return each.kind.slot and not each.item.worn
        end)
        return if not row
            then complaint
            elseif not row.kind.slot then `The {row.kind.name} is something to 'use'.`
            elseif row.item.worn then `The {row.kind.name} is already {PLACES[row.item.worn]}.`
            elseif
                row.kind.slot == "weapon" and not catalogue.suits(row.kind, call.hero)
            then `The {row.kind.name} is only for {descriptions.users(row.kind)}.`
            else equipping.change(call, row, true)
    end)
)

on.verb(
    "unequip",
    orders.anywhere(function(call)
        local item, kind = backpack.worn(call.hero, call.text)
        local row, complaint = naming.carried(call.hero, call.text, naming.is_worn)
        row = if item then { item = item, kind = kind } else row
        return if not row
            then complaint
            elseif not row.item.worn then `The {row.kind.name} is not equipped.`
            else equipping.change(call, row, false)
    end)
)

on.verb(
    "discard",
    orders.anywhere(function(call)
        local row, complaint = naming.spare(call.hero, call.text)
        if row then
            backpack.remove(call.hero, row.item)
        end
        return complaint or `You throw away the {row.kind.name}.`
    end)
)

local function why_kept(hero: any): string
    return `A hero can give away only what it has earned. You can spare {means.spare(hero)} omnis' worth.`
end

on.verb(
    "give",
    orders.in_peace(function(call)
        local text, other = naming.split(call.text, function(typed: string)
            return naming.companion(call.player, typed)
        end)
        if not other or other == call.player then
            return "Name a thing and then another hero who is here, as in 'give tonic ada' or 'give 20 ada'."
        end
        local hero, theirs = call.hero, other:sheet()
        local omnis, gift = tonumber(text:gsub(" ?omnis?$", ""):match("^%-?%d+$") or ""), ""
        if omnis then
            if omnis < 1 or omnis > hero.omnis then
                return `You have {hero.omnis} omnis to give.`
            elseif omnis > means.spare(hero) then
                return why_kept(hero)
            end
            hero.omnis -= omnis
            theirs.omnis += omnis
            gift = `{omnis} omni{if omnis == 1 then "" else "s"}`
        else
            local row, complaint = naming.spare(hero, text)
            if not row or backpack.room(theirs) <= 0 then
                return complaint or `{other:name()}'s backpack is full.`
            elseif not means.can_spare(hero, row.item) then
                return why_kept(hero)
            end
            table.insert(theirs.pack, table.clone(row.item))
            backpack.remove(hero, row.item)
            gift = `the {row.kind.name}`
        end
        call.player:act("{Actor} {give|gives} {target} {gift}.", { target = other, values = { gift = gift } })
        return nil
    end)
)
