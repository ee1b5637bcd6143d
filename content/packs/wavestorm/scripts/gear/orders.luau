--!strict
-- The commands of the backpack.

local backpack = require("scripts/gear/backpack")
local catalogue = require("scripts/gear/catalogue")
local commands = require("scripts/commands")
local descriptions = require("scripts/gear/descriptions")
local errors = require("scripts/gear/errors")
local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local market = require("scripts/gear/market")
local means = require("scripts/gear/means")
local naming = require("scripts/gear/naming")
local turns = require("scripts/battle/turns")

local PLACES: { [string]: string } =
    { weapon = "in hand", second = "in your other hand", shield = "on your arm" }

commands.add("backpack", "any", function(call: any)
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

commands.add("inspect", "any", function(call: any)
    local row, complaint = naming.carried(call.hero, call.text, naming.is_worn)
    if not row and not call.fighter and #naming.matches(backpack.rows(call.hero.pack), call.text) == 0 then
        row, complaint = naming.one(naming.matches(market.offers(market.shops(call.hero)), call.text))
    end
    return if row
        then descriptions.full(row.kind, row.item)
        else complaint or "You carry nothing like that, and it is not on sale here."
end)

-- A second weapon needs a first, and a hand to hold it.
local function settle_hands(hero: any): boolean
    local second = backpack.worn(hero, "second")
    if second and not backpack.worn(hero, "weapon") then
        second.worn = "weapon"
    elseif second and hooks.fold("hands", 1, hero) < 2 then
        second.worn = nil
        return true
    end
    return false
end

hooks.add("entered", function(fighter: any)
    if fighter.hero and settle_hands(fighter.hero) then
        heroes.refit(fighter)
    end
end)

local function put_on(hero: any, row: any)
    local slot, held = row.kind.slot, backpack.worn(hero, "weapon")
    if
        slot == "weapon"
        and held
        and not backpack.worn(hero, "second")
        and hooks.fold("hands", 1, hero) > 1
    then
        slot = "second"
    end
    local old = backpack.worn(hero, slot)
    if old then
        old.worn = nil
    end
    row.item.worn = slot
end

-- `fighter` is nothing in peace.
local function change(player: Thing, hero: any, fighter: any, row: any, is_putting_on: boolean)
    local held, values = backpack.worn(hero, "weapon"), { gear = row.kind.name }
    if is_putting_on then
        put_on(hero, row)
    else
        row.item.worn = nil
    end
    settle_hands(hero)
    local news = if is_putting_on
        then "{Actor} {take|takes} up the {gear}."
        else "{Actor} {put|puts} away the {gear}."
    if not fighter then
        player:act(news, { values = values })
        return
    end
    fighter.fuse = if held == backpack.worn(hero, "weapon") then fighter.fuse else nil
    heroes.refit(fighter)
    field.say(fighter, news, values)
    errors.review(fighter)
end

turns.deeds.equip = {
    why_not = function(fighter: any, action: any): string?
        local is_carried = table.find(fighter.hero.pack, action.row.item)
        return if is_carried then nil else `You no longer have the {action.name}.`
    end,
    perform = function(fighter: any, action: any)
        change(fighter.thing, fighter.hero, fighter, action.row, action.is_putting_on)
    end,
}

-- At once in peace, and on the next turn in a battle.
local function change_gear(call: any, row: any, is_putting_on: boolean): string?
    if call.fighter then
        local action =
            { kind = "item", does = "equip", name = row.kind.name, row = row, is_putting_on = is_putting_on }
        return turns.plan(call.fighter, action)
    end
    change(call.player, call.hero, nil, row, is_putting_on)
    return nil
end

commands.add("equip", "any", function(call: any)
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
        else change_gear(call, row, true)
end)

commands.add("unequip", "any", function(call: any)
    local item, kind = backpack.worn(call.hero, call.text)
    local row, complaint = naming.carried(call.hero, call.text, naming.is_worn)
    row = if item then { item = item, kind = kind } else row
    return if not row
        then complaint
        elseif not row.item.worn then `The {row.kind.name} is not equipped.`
        else change_gear(call, row, false)
end)

commands.add("discard", "any", function(call: any)
    local row, complaint = naming.spare(call.hero, call.text)
    if row then
        backpack.remove(call.hero, row.item)
    end
    return complaint or `You throw away the {row.kind.name}.`
end)

local function why_kept(hero: any): string
    return `A hero can give away only what it has earned. You can spare {means.spare(hero)} omnis' worth.`
end

commands.add("give", "peace", function(call: any): string?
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

return true
