--!strict
-- A bandage works on the march, but not in a fight.

on.tick(function(event)
    event.self:heal(event.power)
end)

on.fight(function(event)
    event.self:tell("Your bandage comes adrift.")
    event.self:remove_effect("bandaged")
end)
