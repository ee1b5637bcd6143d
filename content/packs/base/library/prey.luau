--!strict
-- How a monster picks a fight.

local prey = {}

-- Unless it is fighting, it attacks the first player here whom it wants, notices and may harm.
function prey.attack(monster: Thing, is_wanted: (Thing) -> boolean)
    if #monster:foes() > 0 then
        return
    end
    for _, other in monster:room():livings() do
        if
            other:kind() == "player"
            and is_wanted(other)
            and monster:notices(other)
            and not monster:spares(other)
            and monster:may_harm(other)
        then
            monster:attack(other)
            return
        end
    end
end

return prey
