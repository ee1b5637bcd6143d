--!strict

local function verdict(caster: Thing, item: Thing): string
    if not item:slot() then
        return "{Item} is not armour, and will not trouble your spells."
    elseif caster:objection(item) then
        return "{danger}{Item} would spoil every spell that you cast while wearing it."
    end
    return "{good}{Item} is safe to cast in."
end

local function armourMeant(caster: Thing, words: string): { Thing }
    local found: { Thing } = {}
    if words == "" or words == "all" then
        for _, item in caster:contents() do
            if item:slot() then
                table.insert(found, item)
            end
        end
        return found
    end
    local named = caster:find(words)
    if named and named:kind() == "item" then
        table.insert(found, named)
    end
    return found
end

on.prepare(function(cast)
    return if #armourMeant(cast.caster, cast.text) == 0 then "You see no such thing to check." else nil
end)

on.cast(function(cast)
    for _, item in armourMeant(cast.caster, cast.text) do
        cast.caster:act(verdict(cast.caster, item), { item = item, to = "self" })
    end
end)
