--!strict

on.cast(function(cast)
    local caster = cast.caster
    caster:act("{Actor's} eyes turn silver for a moment.", { style = "magic" })
    local anything = false
    for _, thing in caster:room():contents() do
        if thing ~= caster then
            local wasUnseen = not caster:notices(thing)
            caster:reveal(thing)
            caster:act(
                if wasUnseen then "  {a item} {good}(unseen until now)" else "  {a item}",
                { item = thing, to = "self" }
            )
            anything = true
        end
    end
    if not anything then
        caster:tell("There is nothing here, seen or unseen.")
    end
end)
