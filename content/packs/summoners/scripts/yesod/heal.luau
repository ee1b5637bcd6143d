--!strict
-- The same order lets the patient out again.

local function patient_of(wagon: Thing): Thing?
    for _, ally in wagon:allies() do
        local _, giver = ally:effect_power("sheltered")
        if giver == wagon then
            return ally
        end
    end
    return nil
end

on.prepare(function(cast)
    return if cast.target:has_tag("mechanical")
        then "A machine needs repair, which soup cannot give."
        else nil
end)

on.cast(function(cast)
    local patient = patient_of(cast.caster)
    if patient then
        patient:remove_effect("sheltered")
    end
    if patient ~= cast.target then
        cast.target:give_effect("sheltered", { by = cast.caster })
    end
end)
