--!strict
-- Small jobs with words.

local words = {}

function words.capital(text: string): string
    return text:sub(1, 1):upper() .. text:sub(2)
end

function words.a(noun: string): string
    return (if noun:match("^[aeiouAEIOU]") and not noun:match("^uni") then "an " else "a ") .. noun
end

-- "a, b and c", or with another word than "and".
function words.listed(list: { string }, link: string?): string
    return if #list < 2
        then list[1] or ""
        else `{table.concat(list, ", ", 1, #list - 1)} {link or "and"} {list[#list]}`
end

-- The usual "^%s*(.-)%s*$" takes quadratic time over a long gap, which a player can type.
function words.trimmed(text: string): string
    local first = text:find("%S")
    return first and text:match("^.*%S", first) or ""
end

function words.first(text: string): (string, string)
    local word, rest = text:match("^%s*(%S*)%s*(.*)$")
    return word or "", rest or ""
end

function words.set(list: { string }): { [string]: boolean }
    local set = {}
    for _, word in list do
        set[word] = true
    end
    return set
end

-- The row that a player means: by its place in the list, its whole `name`, or the start of any word of that.
function words.choose(rows: { any }, typed: string): any
    local wanted, partial = typed:lower(), nil
    for place, row in rows do
        local name = row.name:lower()
        if name == wanted or tostring(place) == wanted then
            return row
        elseif wanted ~= "" and not partial and (` {name}`):find(` {wanted}`, 1, true) then
            partial = row
        end
    end
    return partial
end

return words
