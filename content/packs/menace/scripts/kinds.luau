--!strict
-- Every kind of item and monster by its name, with what follows from its row.

local words = require("base:library/words")

local SHUFFLED = words.set({ "potion", "scroll", "wand", "ring", "spellbook" })

local kinds = {
    items = {} :: { [string]: any },
    of_class = {} :: { [string]: { any } },
    classes = {} :: { [string]: any },
    monsters = {} :: { [string]: any },
}

-- An item's kind has `id`, such as "potion of healing", `class`, `glyph`, `weight`, `is` and its row's columns.
for _, class in tables.classes do
    kinds.classes[class.name], kinds.of_class[class.name] = class, {}
    for _, row in (tables :: any)[class.table] do
        local kind = table.clone(row)
        kind.class, kind.glyph, kind.weight = class.name, row.glyph or class.glyph, row.weight or class.weight
        kind.is, kind.is_shuffled = words.set(row.traits or {}), SHUFFLED[class.name]
        kind.id = if kind.is_shuffled then `{class.name} of {row.name}` else row.name
        kinds.items[kind.id] = kind
        table.insert(kinds.of_class[class.name], kind)
    end
end

for _, row in tables.monsters do
    local kind: any = table.clone(row)
    kind.is = words.set(row.traits)
    kinds.monsters[row.name] = kind
end

return kinds
