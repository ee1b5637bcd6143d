--!strict
-- Finding, describing and weighing the things that change hands.

local words = require("base:library/words")

-- The engine lets nobody carry more things than this, counting what is in bags.
local MOST_CARRIED = 200
local FIGURES = { "str", "dex", "con", "int", "wis", "chr", "max_hp", "max_sp", "carry", "recovery" }

local goods = {}

-- The carried item that a player means. Of several alike, it is one that is neither in use nor `spoken_for`.
function goods.find(who: Thing, typed: string, spoken_for: ((Thing) -> boolean)?): Thing?
    local meant = who:find(typed)
    if not meant or meant:holder() ~= who then
        local rows = {}
        for _, item in who:contents() do
            table.insert(rows, { name = item:name(), item = item })
        end
        local row = not tonumber(typed) and words.choose(rows, typed)
        meant = if row then row.item else nil
    end
    local function is_free(item: Thing): boolean
        return not item:is_in_use() and not (spoken_for and spoken_for(item))
    end
    if meant and not is_free(meant) then
        for _, item in who:contents() do
            if item:name() == meant:name() and is_free(item) then
                return item
            end
        end
    end
    return meant
end

function goods.refusal(who: Thing, item: Thing, to: Thing): string?
    if item:is_in_use() then
        return `You are using {item:name()}. Remove it first.`
    elseif item:is_fixed() then
        return "Nobody else could lift that."
    end
    local may, why = who:may_hand_over(item, to)
    return if may then nil else why or "You cannot part with that."
end

-- Everything in something, however deep.
function goods.within(holder: Thing): { Thing }
    local found, at = holder:contents(), 1
    while found[at] do
        for _, inner in found[at]:contents() do
            table.insert(found, inner)
        end
        at += 1
    end
    return found
end

local function bulk(items: { Thing }): (number, number)
    local weight, count = 0, 0
    for _, item in items do
        weight += item:weight()
        count += 1 + #goods.within(item)
    end
    return weight, count
end

function goods.can_carry(who: Thing, gained: { Thing }, lost: { Thing }?): boolean
    local weight, count = bulk(gained)
    local less_weight, less_count = bulk(lost or {})
    return (weight <= less_weight or weight - less_weight <= who:can_carry())
        and #goods.within(who) + count - less_count <= MOST_CARRIED
end

-- Such as "a helmet (head, ac 1, level 4, weight 2)".
function goods.label(item: Thing): string
    local notes: { string } = {}
    local function note(label: string, amount: number, format: string)
        if amount ~= 0 then
            table.insert(notes, `{label} {string.format(format, amount)}`)
        end
    end
    local slot = item:slot()
    if slot then
        table.insert(notes, slot)
    end
    note("wc", (item:weapon_class() or 0) + item:gives("wc"), "%d")
    note("ac", item:armour_class() + item:gives("ac"), "%d")
    for _, figure in FIGURES do
        note((figure:gsub("^max_", "")), item:gives(figure), "%+d")
    end
    note("level", if item:least_level() > 1 then item:least_level() else 0, "%d")
    note("weight", item:weight(), "%d")
    return if #notes == 0 then item:name() else `{item:name()} ({table.concat(notes, ", ")})`
end

-- Its label, and what is in it even if it is shut.
function goods.described(item: Thing): string
    local names = {}
    for _, inner in goods.within(item) do
        table.insert(names, inner:name())
    end
    return goods.label(item) .. (if #names > 0 then `, holding {words.listed(names)}` else "")
end

return goods
