--!strict
-- Reading the market's book, which can be done from anywhere.

local goods = require("library/goods")
local lots = require("market/lots")
local people = require("library/people")
local text = require("library/text")
local words = require("base:library/words")

local browsing = {}

local function line_of(lot: lots.Lot): string
    local item = lots.item(lot)
    local inside = #item:contents()
    local holding = if inside > 0 then `, holding {text.counted(inside, "thing")}` else ""
    return `  Lot {lot.number}: {goods.label(item)}{holding}, {text.coins(lot.price)}, from {words.capital(
        lot.seller
    )}`
end

local function show(who: Thing, heading: string, shown: { lots.Lot }, first: number)
    local lines = { heading }
    for at = first, math.min(#shown, first + tables.market.page - 1) do
        table.insert(lines, line_of(shown[at]))
    end
    who:tell(table.concat(lines, "\n"))
    text.show(who, "`market look LOT` shows one, and `market buy LOT` buys it.", nil, "quiet")
end

function browsing.search(who: Thing, typed: string): string?
    if typed == "" or not text.fits(typed, 60) then
        return "Search for a word or two, such as 'sword', 'head' or 'int'."
    end
    local found: { lots.Lot } = {}
    for _, lot in lots.shown_to(lots.book(), who) do
        local label, matches = ` {goods.label(lots.item(lot)):lower():gsub("%(", "")} {lot.seller}`, true
        for word in typed:lower():gmatch("%S+") do
            matches = matches and label:find(` {word}`, 1, true) ~= nil
        end
        if matches then
            table.insert(found, lot)
        end
    end
    if #found == 0 then
        return "Nothing like that is for sale."
    end
    table.sort(found, function(one: lots.Lot, other: lots.Lot): boolean
        return if one.price == other.price then one.number < other.number else one.price < other.price
    end)
    show(who, `{text.counted(#found, "lot")} found, cheapest first:`, found, 1)
    return nil
end

function browsing.page(who: Thing, typed: string): string?
    local page = if typed == "" then 1 else text.number(typed)
    if not page then
        return browsing.search(who, typed)
    end
    local shown = lots.shown_to(lots.book(), who)
    local pages = math.ceil(#shown / tables.market.page)
    if pages == 0 then
        text.show(who, "Nothing is for sale. `help selling` tells how to be the first.")
    elseif page < 1 or page > pages then
        return `The market's book has {text.counted(pages, "page")}.`
    else
        show(who, `For sale, page {page} of {pages}:`, shown, (page - 1) * tables.market.page + 1)
    end
    return nil
end

function browsing.look(who: Thing, typed: string): string?
    local lot = lots.numbered(lots.book(), who, text.number(typed))
    if not lot then
        return "There is no lot of that number."
    end
    local item = lots.item(lot)
    who:tell(line_of(lot))
    item:show_to(who)
    for _, inner in goods.within(item) do
        who:tell(`  Inside: {goods.label(inner)}`)
    end
    return who:objection(item)
end

function browsing.mine(who: Thing): string?
    local book, key, lines = lots.book(), people.key(who), {}
    local record = people.read(key)
    for _, lot in lots.of(book, key) do
        table.insert(
            lines,
            `{line_of(lot)}, {text.counted(math.ceil((lot.ends - game.now()) / 3600), "hour")} left`
        )
    end
    for _, item in lots.unsold(book, key) do
        table.insert(lines, `  Unsold, to collect: {item:name()}`)
    end
    if record.owed then
        table.insert(lines, `  To collect: {text.coins(record.owed)}`)
    end
    return if #lines == 0
        then "You have nothing at the market."
        else `Yours at the market:\n{table.concat(lines, "\n")}`
end

return browsing
