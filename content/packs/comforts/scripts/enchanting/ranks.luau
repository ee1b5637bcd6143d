--!strict
-- The ranks on a piece of gear.

-- `paid` is how many ranks have been bought, and `helpings` how many times each kind has been worked in.
export type Work = { paid: number, helpings: { [string]: number } }

local ranks = {}

function ranks.allowed(level: number): number
    local count = 0
    for _, rank in tables.ranks do
        count += if level >= rank.level then 1 else 0
    end
    return count
end

-- What it costs to go from one number of ranks to another.
function ranks.price(from: number, to: number): number
    local price = 0
    for rank = from + 1, math.min(to, #tables.ranks) do
        price += tables.ranks[rank].price
    end
    return price
end

function ranks.on(item: Thing): Work
    return item:get("work") or { paid = 0, helpings = {} }
end

function ranks.used(work: Work): number
    local used = 0
    for _, kind in tables.kinds do
        used += kind.size * (work.helpings[kind.name] or 0)
    end
    return used
end

function ranks.summary(work: Work): string
    local parts = {}
    for _, kind in tables.kinds do
        local helpings = work.helpings[kind.name]
        if helpings then
            table.insert(parts, `{kind.name} +{helpings * kind.gain}`)
        end
    end
    local spare = work.paid - ranks.used(work)
    if spare > 0 then
        table.insert(parts, `{spare} paid for and unused`)
    end
    return if #parts > 0 then table.concat(parts, ", ") else "plain"
end

-- Puts this work on a piece in place of what it had.
function ranks.apply(item: Thing, work: Work)
    local before = ranks.on(item)
    for _, kind in tables.kinds do
        local change = (work.helpings[kind.name] or 0) - (before.helpings[kind.name] or 0)
        if change ~= 0 then
            item:improve(kind.figure, change * kind.gain)
        end
    end
    item:set("work", if work.paid > 0 then work else nil)
    local plain = item:name():gsub(" %+%d+$", "")
    item:rename(if work.paid > 0 then `{plain} +{work.paid}` else plain)
end

return ranks
