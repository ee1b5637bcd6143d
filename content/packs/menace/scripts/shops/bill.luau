--!strict
-- What the hero owes the level's shop.
--
-- A line of the bill has `id`, `kind`, `count` and the `price` of each, and an unpaid item names its `bill_line`.
-- Whatever is on the bill and not in the pack is used up, so no other part need report how a thing was lost.

local hooks = require("base:library/hooks")
local items = require("scripts/items")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local prices = require("scripts/shops/prices")
local run = require("scripts/run")
local shop = require("scripts/shops/shop")

local bill = {}

function bill.is_open(): boolean
    return run.level.shop ~= nil and #run.level.shop.bill > 0
end

function bill.line_of(item: any): any
    for _, line in if run.level.shop then run.level.shop.bill else {} do
        if line.id == item.bill_line then
            return line
        end
    end
    return nil
end

-- Things that could share a stack must share a line.
local function line_for(item: any): any
    local lines = run.level.shop.bill
    for _, line in lines do
        if line.kind == item.kind and line.price == item.price then
            return line
        end
    end
    run.hero.bill_lines = (run.hero.bill_lines or 0) + 1
    table.insert(lines, { id = run.hero.bill_lines, kind = item.kind, price = item.price, count = 0 })
    return lines[#lines]
end

function bill.add(item: any)
    item.price, item.for_sale = prices.asked(item), nil
    local line = line_for(item)
    line.count += item.count
    item.bill_line = line.id
end

function bill.reduce(line: any, count: number)
    line.count -= count
    if line.count <= 0 then
        items.take(run.level.shop.bill, line)
    end
end

-- Takes it off the bill, and says whether it was on it.
function bill.strike(item: any): boolean
    local line = bill.line_of(item)
    if line then
        bill.reduce(line, item.count)
    end
    item.price, item.bill_line = nil, nil
    return line ~= nil
end

-- Unpaid goods that have landed on the shop's floor are back in stock.
function bill.review()
    for _, item in run.level.items do
        if item.price and shop.has_floor_at(item) then
            item.for_sale = bill.strike(item) or nil
        end
    end
end

function bill.total(): number
    local total = 0
    for _, line in if run.level.shop then run.level.shop.bill else {} do
        total += line.price * line.count
    end
    return total
end

function bill.used_up(): { { line: any, name: string, count: number, cost: number } }
    local held, used = {}, {}
    for _, item in run.hero.pack do
        if item.bill_line then
            held[item.bill_line] = (held[item.bill_line] or 0) + item.count
        end
    end
    for _, line in run.level.shop.bill do
        local count = line.count - (held[line.id] or 0)
        if count > 0 then
            local name = naming.full({ kind = line.kind, count = count })
            table.insert(used, { line = line, name = name, count = count, cost = count * line.price })
        end
    end
    return used
end

-- A price kept like things apart in the pack.
function bill.restack()
    for _, item in table.clone(run.hero.pack) :: { any } do
        local first = pack.find(function(other)
            return items.stack(item, other)
        end)
        if first and first ~= item and not item.used then
            pack.add(pack.take(item))
        end
    end
end

function bill.tear_up()
    run.level.shop.bill = {}
    for _, item in run.hero.pack do
        bill.strike(item)
    end
    bill.restack()
end

hooks.add("list_bill", function(): string?
    if not bill.is_open() then
        return nil
    end
    local lines, total = { "Used up, and not paid for:" }, 0
    for _, used in bill.used_up() do
        table.insert(lines, `{used.name}, {used.cost} gold.`)
        total += used.cost
    end
    return if total > 0 then `{table.concat(lines, " ")} That makes {total}.` else nil
end)

return bill
