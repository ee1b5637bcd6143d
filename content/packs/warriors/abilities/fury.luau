--!strict

on.prepare(function(cast): string?
    if cast.caster:has_effect("laststand") then
        return "You are past fury."
    end
    return if cast.caster:has_effect("fury") then "You are as furious as you can usefully be." else nil
end)

on.cast(function(cast)
    cast.caster:act(
        "{Actor} {put|puts} {your|their} weight on the front foot, and {stop|stops} thinking about later."
    )
    cast.caster:give_effect("fury", { power = tune.percent })
end)
