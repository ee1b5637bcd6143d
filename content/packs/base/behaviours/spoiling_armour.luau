--!strict
-- For a guild whose spells all fizzle while a member wears armour. tune: tag (of the armour that is safe).

local words = require("library/words")

local function spoils(item: Thing): boolean
    return item:slot() ~= nil and item:armour_class() > 0 and not item:has_tag(tune.tag)
end

on.appraise(function(event)
    return if event.ac > 0 and not table.find(event.tags, tune.tag) then "spoils your spells" else nil
end)

on.wear(function(event)
    if spoils(event.item) then
        event.who:tell("It will spoil every spell you cast while you wear it.")
    end
end)

on.before_cast(function(event)
    local names = {}
    for _, item in event.self:contents() do
        if item:is_in_use() and spoils(item) and item ~= event.self:weapon() then
            table.insert(names, item:name(event.self))
        end
    end
    return if #names > 0 then `You cannot cast through {words.listed(names)}.` else nil
end)
