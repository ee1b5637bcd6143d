--!strict
-- Chance, in the two forms that the rules use.

local dice = {}

function dice.roll(base: number, spread: number): number
    return math.floor(base + spread * math.random())
end

function dice.roll_of(pair: { number }): number
    return dice.roll(pair[1], pair[2])
end

function dice.happens(odds: number): boolean
    return math.random() < odds
end

function dice.pick<T>(choices: { T }): T
    return choices[dice.roll(1, #choices)]
end

return dice
