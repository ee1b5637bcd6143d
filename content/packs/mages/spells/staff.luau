--!strict

on.cast(function(cast)
    local caster = cast.caster
    for _, old in caster:carried("staff") do
        caster:tell("Your old staff puts out one last leaf, and is gone.")
        old:destroy()
    end
    local staff = caster:create("staff")
    staff:set_weapon_class(tune.base + caster:level() // tune.levels_a_point)
    caster:act("{Actor} {draw|draws} a staff out of the ground, hand over hand.", { style = "magic" })
    if caster:weapon() then
        caster:tell("It will mend you only while you wield it.")
    else
        caster:force("wield mage's staff")
    end
end)
