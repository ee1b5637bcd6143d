--!strict

on.prepare(function(cast)
    if cast.target:room() == cast.caster:room() then
        return "A gate from here to here would not be worth the trouble."
    end
    local _, refusal = cast.caster:may_teleport(cast.target:room())
    return refusal
end)

on.cast(function(cast)
    local gate = cast.target:room():create("gate")
    gate:set("leads_to", cast.caster:room():id())
    gate:set_lifetime(tune.seconds)
    gate:keep()
    cast.caster:act(
        "{Actor} {draw|draws} a tall oval in the air, and {push|pushes} it somewhere else.",
        { style = "magic" }
    )
    gate:act("A shimmering gate unfolds out of nothing. Anyone could `enter gate`.", { style = "magic" })
end)
