--!strict

on.prepare(function(cast)
    if cast.target:kind() ~= "player" then
        return "The prison takes only players."
    end
    return if cast.caster:room():allows_teleport() then nil else "Something here stops all travel by magic."
end)

on.cast(function(cast)
    local prisoner, cell = cast.target, game.room("prison")
    cast.caster:act(
        "{Actor} {snap|snaps} {your|their} fingers, and bars of light close round {target} and are gone.",
        { target = prisoner, style = "magic" }
    )
    prisoner:set("taken_from", prisoner:room():id())
    prisoner:set("robbed", nil)
    prisoner:give_effect("prison", { seconds = tune.seconds })
    prisoner:move_to(cell)
end)
