--!strict
-- For the verbs of items, where several items at hand may have the same verb.

local words = require("base:library/words")

local naming = {}

local LONGEST_NAME = 8

-- Without a first word that is in one of `[messages.words]`, such as `from`.
function naming.without(list: string, text: string): string
    local first, rest = words.first(text)
    return if game.is_word(list, first:lower()) then rest else text
end

-- The item that the text begins by naming, and the rest of the text.
function naming.item(who: Thing, text: string): (Thing?, string)
    local item: Thing?, after = nil, text
    local name, rest = "", text
    for _ = 1, LONGEST_NAME do
        local word
        word, rest = words.first(rest)
        name ..= ` {word}`
        local found = if word == "" then nil else who:find(name)
        if found and found:kind() == "item" then
            item, after = found, rest
        end
    end
    return item, after
end

return naming
