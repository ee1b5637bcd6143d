--!strict
-- Dice and choices, from the world's seeded chance.

local dice = {}

-- 1 to `sides`.
function dice.d(sides: number): number
    return 1 + random(sides)
end

function dice.one_in(times: number): boolean
    return random(times) == 0
end

-- "d6", "2d4+1", "d12+2d6" or "3".
function dice.roll(form: string): number
    local total = 0
    for _, term in form:split("+") do
        local count, sides = term:match("^(%d*)d(%d+)$")
        for _ = 1, if sides then tonumber(count) or 1 else 0 do
            total += dice.d(tonumber(sides) or 1)
        end
        total += tonumber(term) or 0
    end
    return total
end

function dice.pick<T>(choices: { T }): T
    return choices[dice.d(#choices)]
end

-- One of some rows, by their `chance`.
function dice.weighted(rows: { any }): any
    local total = 0
    for _, row in rows do
        total += row.chance
    end
    local roll = random(total)
    for _, row in rows do
        roll -= row.chance
        if roll < 0 then
            return row
        end
    end
    return rows[1]
end

function dice.shuffled<T>(list: { T }): { T }
    local copy = table.clone(list)
    for last = #copy, 2, -1 do
        local other = dice.d(last)
        copy[last], copy[other] = copy[other], copy[last]
    end
    return copy
end

return dice
