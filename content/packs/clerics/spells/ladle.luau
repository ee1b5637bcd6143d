--!strict

on.prepare(function(cast)
    if #cast.caster:foes() > 0 then
        return "You would spill it."
    end
    return if #cast.caster:carried("broth") > 0
        then "Finish the bowl that you have, or give it to somebody thin."
        else nil
end)

on.cast(function(cast)
    cast.caster:act(
        "{Actor} {reach|reaches} into a kitchen that is not there, and {bring|brings} out a bowl of broth.",
        { style = "magic" }
    )
    cast.caster:create("broth")
end)
