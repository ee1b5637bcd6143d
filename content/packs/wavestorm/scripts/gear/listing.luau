--!strict
-- The shops' price lists.

local catalogue = require("scripts/gear/catalogue")
local descriptions = require("scripts/gear/descriptions")
local market = require("scripts/gear/market")
local rows = require("scripts/rows")
local words = require("base:library/words")

local PLURALS: { [string]: string } = { knuckles = "knuckles", staff = "staffs" }

local listing = {}

local function plural(type: string): string
    return PLURALS[type] or `{type}s`
end

local DEPARTMENTS: { any } = { { name = "used" } }
for _, type in catalogue.TYPES do
    table.insert(DEPARTMENTS, { name = plural(type), type = type })
end

function listing.department(typed: string): any
    return if tonumber(typed) then nil else words.choose(DEPARTMENTS, typed)
end

local function heading(shops: { any }): string
    local names = {}
    for _, shop in shops do
        table.insert(names, shop.name)
    end
    return table.concat(names, " | ")
end

function listing.overview(shops: { any }, hero: any): string
    local fitting, others, used = {}, {}, 0
    for _, type in catalogue.TYPES do
        local suits = catalogue.suits((tables.weapon_types :: any)[type] or {}, hero)
        table.insert(if suits then fitting else others, plural(type))
    end
    for _, shop in shops do
        used += #shop.shelf
    end
    return table.concat({
        heading(shops),
        `The wares here go up to level {shops[1].level}, and you have {hero.omnis} omnis.`,
        `For you: {words.listed(fitting)}. For other classes: {words.listed(others)}.`,
        `This week, {plural(market.sale())} are {tables.shops.sale}% off. Second-hand things: {used}.`,
        `Type the like of 'list {fitting[1]}', 'list items' or 'list used'.`,
    }, "\n")
end

local function new_line(shops: { any }, kind: any, hero: any): string
    local prices = ""
    for _, shop in shops do
        prices ..= string.format("%6d", market.asks(shop, kind))
    end
    local warning = if catalogue.suits(kind, hero) or kind.slot == "weapon"
        then ""
        else " (not for your class)"
    return rows.noted(string.format("%-23s%s", kind.name, prices), descriptions.brief(kind) .. warning)
end

local function used_line(row: any): string
    local note = if row.kind.slot then descriptions.state(row.item) else `{row.count} left`
    local price = market.asks(row.shop, row.kind, row.item)
    return string.format("%-23s%6d  used, %s, at %s", row.kind.name, price, note, row.shop.name)
end

-- The best gear comes first, since that is what a hero has come for.
function listing.prices(shops: { any }, department: any, hero: any): string
    local new, lines = {}, { `Prices at {heading(shops)}:` }
    local used = {}
    for place, row in market.offers(shops) :: { any } do
        if row.item and (department.type or row.kind.type) == row.kind.type then
            table.insert(used, used_line(row))
        elseif row.kind.type == department.type then
            table.insert(
                new,
                { kind = row.kind, place = place, rank = if row.kind.slot then row.kind.level else 0 }
            )
        end
    end
    table.sort(new, function(one: any, other: any)
        return if one.rank == other.rank then one.place < other.place else one.rank > other.rank
    end)
    for _, row in new do
        table.insert(lines, new_line(shops, row.kind, hero))
    end
    table.move(used, 1, math.min(#used, tables.shops.shelf), #lines + 1, lines)
    return if #lines > 1 then table.concat(lines, "\n") else "There is nothing second-hand here at present."
end

return listing
