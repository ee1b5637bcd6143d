--!strict
-- Every kind of trap by its name: its row, with its traits as the set `is`.

local words = require("base:library/words")

local kinds: { [string]: any } = {}

for _, row in tables.traps do
    local kind: any = table.clone(row)
    kind.is = words.set(row.traits)
    kinds[row.name] = kind
end

return kinds
