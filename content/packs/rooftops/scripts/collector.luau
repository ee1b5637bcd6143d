--!strict
-- The Collector hops between the two halves of his nest when he is hurt, unless he is held or staring.

local LEAVES_BELOW = 0.6

on.verb("jingle", function(event)
    event.who:act("{Actor} {jingle|jingles} something bright, and {target} cannot look away.", {
        target = event.self,
    })
    event.self:give_effect("staring")
end)

on.heartbeat(function(event)
    local bird = event.self
    local is_stuck = bird:has_effect("held") or bird:has_effect("staring") or bird:has_effect("wavering")
    if is_stuck or bird:figure("hp") > bird:figure("max_hp") * LEAVES_BELOW then
        return
    end
    local nest = game.room("great_nest")
    bird:act(
        "{Actor} flaps to the other end of the nest, and preens away every scratch.",
        { style = "danger" }
    )
    for _, foe in bird:foes() do
        bird:make_peace(foe)
    end
    bird:move_to(if bird:room() == nest then game.room("nest_bough") else nest)
    bird:heal(bird:figure("max_hp"))
end)
