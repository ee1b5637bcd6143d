--!strict
-- A spark in storm form has lost its spells.

local forms = {}

function forms.why_not_cast(summon: Thing): string?
    return if summon:has_effect("storm")
        then "A storm casts nothing. Order it to 'land', to turn back."
        else nil
end

return forms
