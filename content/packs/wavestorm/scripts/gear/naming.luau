--!strict
-- Working out which thing a player means.

local backpack = require("scripts/gear/backpack")
local words = require("base:library/words")

local MOST_NAMED = 5
-- No name comes near this many letters.
local LONGEST_NAME = 100

local naming = {}

local function plain(text: string): string
    return (text:lower():gsub("'", ""):gsub("%W+", " "):gsub("^ ", ""):gsub(" $", ""))
end

local function fits(kind: any, typed: { string }): boolean
    kind.words = kind.words or ` {plain(kind.name)}s {kind.type} `
    for _, word in typed do
        if not kind.words:find(` {word}`, 1, true) then
            return false
        end
    end
    return true
end

-- The rows, each with a `kind`, that a text could mean: by a whole name, or else by the starts of words of a name or type.
function naming.matches(rows: { any }, text: string): { any }
    if #text > LONGEST_NAME then
        return {}
    end
    local wanted, exact, partial = plain(text), {}, {}
    local typed, id = wanted:split(" "), (wanted:gsub(" ", "_"))
    for _, row in rows do
        if row.kind.id == id then
            table.insert(exact, row)
        elseif wanted ~= "" and #typed <= MOST_NAMED and fits(row.kind, typed) then
            table.insert(partial, row)
        end
    end
    return if #exact > 0 then exact else partial
end

-- The first of some rows if all are of one kind, and otherwise a question.
function naming.one(rows: { any }): (any, string?)
    local names = {}
    for _, row in rows do
        if not table.find(names, row.kind.name) and #names <= MOST_NAMED then
            table.insert(names, row.kind.name)
        end
    end
    if #names > MOST_NAMED then
        names[#names] = "another"
    end
    if #names > 1 then
        return nil, `Which: {words.listed(names, "or")}?`
    end
    return rows[1], nil
end

function naming.is_spare(row: any): boolean
    return not row.item.worn
end

function naming.is_worn(row: any): boolean
    return row.item.worn ~= nil
end

-- A row of the backpack, by its number or name, or else a complaint. Rows that are `preferred` hide the others.
function naming.carried(hero: any, text: string, preferred: (any) -> any): (any, string?)
    local rows = backpack.rows(hero.pack)
    local number = tonumber(text:match("^#?(%d+)$") or "")
    local matches: { any } = if number then { rows[number] } else naming.matches(rows, text)
    local likely = {}
    for _, row in matches do
        if preferred(row) then
            table.insert(likely, row)
        end
    end
    if #matches == 0 then
        return nil, "You carry nothing like that. See 'backpack'."
    end
    return naming.one(if #likely > 0 then likely else matches)
end

-- A row that can be parted with.
function naming.spare(hero: any, text: string): (any, string?)
    local row, complaint = naming.carried(hero, text, naming.is_spare)
    if row and row.item.worn then
        return nil, `You would have to 'unequip' the {row.kind.name} first.`
    end
    return row, complaint
end

-- Splits "tonic on bo" or "tonic bo" into "tonic" and whatever `find` makes of "bo", taking as many words as it can for that.
function naming.split(text: string, find: (string) -> any): (string, any)
    local typed = text:split(" ")
    for first = math.max(2, #typed - MOST_NAMED), #typed do
        local found = find(table.concat(typed, " ", first))
        if found then
            local has_link = first > 2 and table.find({ "at", "on", "to", "from" }, typed[first - 1])
            return table.concat(typed, " ", 1, first - (if has_link then 2 else 1)), found
        end
    end
    return text, nil
end

-- A player with a hero, in the same room.
function naming.companion(player: Thing, typed: string): Thing?
    local other = if typed == "me" then player else game.player(typed)
    local hero = other and other:room() == player:room() and other:sheet()
    return if hero and hero.colour ~= "" then other else nil
end

return naming
