--!strict

local court = require("scripts/gevurah/court")

on.prepare(function(cast)
    return if cast.caster:has_effect("proclaiming") then "The edict is in force already." else nil
end)

on.cast(function(cast)
    cast.caster:give_effect("proclaiming", { power = court.edict_power(cast.caster) })
end)
