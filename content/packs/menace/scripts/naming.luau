--!strict
-- What items are called, by what the hero knows of them.

local dice = require("base:library/dice")
local kinds = require("scripts/kinds")
local run = require("scripts/run")
local words = require("base:library/words")

local naming = {}

-- "arrows" and "topazes", or "glows" and "splashes".
local function with_s(word: string): string
    local is_hissed = word:match("[sxz]$") or word:match("[cs]h$")
    return word .. (if is_hissed then "es" else "s")
end

-- "potions of healing", "staves labelled X".
function naming.plural(noun: string): string
    for _, link in { " of ", " labelled ", " called " } do
        local at = noun:find(link, 1, true)
        if at then
            return naming.plural(noun:sub(1, at - 1)) .. noun:sub(at)
        end
    end
    for ending, plural in
        { staff = "staves", knife = "knives", tooth = "teeth", shuriken = "shuriken", ruby = "rubies" } :: any
    do
        if noun:sub(-#ending) == ending then
            return noun:sub(1, -#ending - 1) .. plural
        end
    end
    return with_s(noun)
end

-- A look for each kind, for a new run.
function naming.shuffle(): { [string]: string }
    local looks = {}
    for class, list in tables.looks :: any do
        local shuffled = dice.shuffled(list)
        for place, kind in kinds.of_class[class] do
            looks[kind.id] = shuffled[place]
        end
    end
    return looks
end

function naming.is_known(id: string): boolean
    local kind = kinds.items[id]
    return run.hero.known[id] ~= nil or not (kind.is_shuffled or kind.class == "gem")
end

-- `by_use` earns points.
function naming.learn(id: string, by_use: boolean?)
    if not naming.is_known(id) then
        run.hero.known[id] = true
        run.hero.discoveries += if by_use then 1 else 0
    end
end

function naming.look(id: string): string
    local kind, look = kinds.items[id], run.hero.looks[id]
    if kind.class == "gem" then
        return `{kind.colour} gem`
    elseif kind.class == "scroll" then
        return if kind.name == "blank paper" then "unlabelled scroll" else `scroll labelled {look}`
    end
    return if kind.class == "wand" then look elseif look then `{look} {kind.class}` else id
end

-- With no article, count or plus.
function naming.noun(item: any): string
    local id, called = item.kind, run.hero.called[item.kind]
    if item.of then
        return `{item.of} corpse`
    elseif id == "cheap copy of the Amulet" and not item.known then
        return "Amulet of Yendor"
    elseif naming.is_known(id) then
        return if (run.hero.looks[id] or ""):match("staff$") then (id:gsub("^wand", "staff")) else id
    end
    return if called then `{kinds.items[id].class} called {called}` else naming.look(id)
end

-- "dagger", "arrows".
function naming.nouns(item: any): string
    return if item.count > 1 then naming.plural(naming.noun(item)) else naming.noun(item)
end

function naming.the(item: any): string
    return `the {naming.nouns(item)}`
end

-- "arrows miss." or "arrow misses." `deed` begins with its verb, as it is for several things.
function naming.doing(item: any, deed: string): string
    return `{naming.nouns(item)} {if item.count > 1 then deed else deed:gsub("^%a+", with_s)}`
end

function naming.full(item: any): string
    local noun, class = naming.noun(item), kinds.items[item.kind].class
    local text = (
        if item.known and item.blessed
            then "blessed "
            elseif item.known_cursed and item.cursed then "cursed "
            else ""
    )
        .. (if item.known and item.plus then string.format("%+d ", item.plus) else "")
        .. (if item.count > 1 then naming.plural(noun) else noun)
    text = if item.count > 1
        then `{item.count} {text}`
        elseif noun == "Amulet of Yendor" then `the {text}`
        else words.a(text)
    return text
        .. (if item.name then ` named {item.name}` else "")
        .. (if item.known and item.charges then ` ({math.max(0, item.charges)})` else "")
        .. (if item.used == "wielded"
            then " (wielded)"
            elseif item.used and class == "ring" then " (on hand)"
            elseif item.used then " (worn)"
            else "")
        .. (if item.price and item.letter then ` (unpaid, {item.price * item.count} gold)` else "")
end

function naming.entry(item: any): string
    return `{item.letter} - {naming.full(item)}.`
end

return naming
