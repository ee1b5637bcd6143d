--!strict

local words = {}

function words.capital(text: string): string
    return text:sub(1, 1):upper() .. text:sub(2)
end

function words.a(noun: string): string
    return (if noun:match("^[aeiouAEIOU]") and not noun:match("^uni") then "an " else "a ") .. noun
end

-- "potions of healing", "staves labelled X".
function words.plural(noun: string): string
    for _, link in { " of ", " labelled ", " called " } do
        local at = noun:find(link, 1, true)
        if at then
            return words.plural(noun:sub(1, at - 1)) .. noun:sub(at)
        end
    end
    for ending, plural in
        { staff = "staves", knife = "knives", tooth = "teeth", shuriken = "shuriken", ruby = "rubies" } :: any
    do
        if noun:sub(-#ending) == ending then
            return noun:sub(1, -#ending - 1) .. plural
        end
    end
    return noun .. (if noun:match("[sxz]$") then "es" else "s")
end

function words.listed(list: { string }): string
    return if #list < 2 then list[1] or "" else `{table.concat(list, ", ", 1, #list - 1)} and {list[#list]}`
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

return words
