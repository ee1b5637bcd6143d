--!strict
-- Chance, in the two forms that the rules use.

local dice = { pick = require("base:library/dice").pick }

function dice.roll(base: number, spread: number): number
    return math.floor(base + spread * math.random())
end

function dice.roll_of(pair: { number }): number
    return dice.roll(pair[1], pair[2])
end

function dice.happens(odds: number): boolean
    return math.random() < odds
end

return dice
