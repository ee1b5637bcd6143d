--!strict

local moves = require("scripts/chesed/moves")

local function health(ally: Thing): number
    return ally:figure("hp") / ally:figure("max_hp")
end

-- With nobody named, it is whoever is most hurt.
local function patient_of(hart: Thing, named: Thing?): Thing
    if named then
        return named
    end
    local worst = hart
    for _, ally in hart:allies() do
        if not ally:has_tag("mechanical") and health(ally) < health(worst) then
            worst = ally
        end
    end
    return worst
end

on.prepare(function(cast)
    local patient = patient_of(cast.caster, if cast.text ~= "" then cast.target else nil)
    if patient:has_tag("mechanical") then
        return "A machine needs repair, which balm cannot give."
    end
    return if health(patient) >= 1 then "There is no wound there to heal." else nil
end)

on.cast(function(cast)
    local hart = cast.caster
    local patient = patient_of(hart, if cast.text ~= "" then cast.target else nil)
    local grace = hart:effect_power("hart_grace") or 0
    local healing = moves.amount(hart, "balm_lore", tune.percent, grace * tune.per_grace)
    local mended = math.min(healing, patient:figure("max_hp") - patient:figure("hp"))
    hart:remove_effect("hart_grace")
    patient:heal(healing)
    local whom = if patient == hart then "itself" else "{target}"
    hart:tally(`heal|heals {whom} for {mended}`, patient)
    local others, share = moves.bystanders(hart, patient)
    for _, ally in others do
        ally:heal(math.ceil(healing * share))
    end
end)
