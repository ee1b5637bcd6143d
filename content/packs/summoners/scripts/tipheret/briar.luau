--!strict
-- One blow, and after that it is a wall: monsters must get through the briars before any other summon.

local kit = require("scripts/kit")

local function stand_before(briar: Thing, enemy: Thing)
    if enemy:is_alive() and enemy:kind() == "monster" and not enemy:owner() then
        local first = enemy:foes()[1]
        if not (first and first:is_alive() and first:definition() == briar:definition()) then
            enemy:attack(briar)
        end
    end
end

on.hit(function(event)
    event.self:give_effect("sprung")
    stand_before(event.self, event.who)
end)

on.before_harm(function(event)
    if event.by and event.blow and not event.ranged and event.amount > 0 then
        local damage = math.round(event.amount * kit.scale(event.self, "briar_lore", tune.thorns) / 100)
        event.by:harm(damage, { by = event.self, resist = "magic", returned = true })
    end
end)

on.die(function(event)
    local owner, fallen = event.self:owner(), event.self
    if owner and event.by then
        for _, briar in owner:followers(fallen:definition()) do
            if briar:is_alive() and briar:room() == fallen:room() then
                stand_before(briar, event.by)
                return
            end
        end
    end
end)
