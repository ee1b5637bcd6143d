--!strict
-- Craglings and snarelings have no blow that would draw a monster, so they step in its way.

local wall = {}

function wall.why_not_block(foe: Thing): string?
    if foe:kind() == "player" or foe:owner() then
        return "That one chooses whom to fight."
    end
    local opponent = foe:foes()[1]
    return if opponent and opponent:has_tag("swarm_wall") then "Its way is blocked already." else nil
end

function wall.enemy_beside(summon: Thing): Thing?
    local enemy = summon:opponent()
    return if enemy and enemy:room() == summon:room() then enemy else nil
end

return wall
