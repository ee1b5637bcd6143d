--!strict
-- What work is worth.

local pay = {}

-- The experience and coins that some fights at a level bring in.
function pay.for_fights(level: number, fights: number): (number, number)
    local row = math.clamp(level, 1, #tables.worth.xp)
    return tables.worth.xp[row] * fights, tables.worth.coins[row] * fights
end

function pay.share(worth: number, level: number): number
    local percent = tables.terms.early_percents[level] or tables.terms.percent
    return math.ceil(worth * percent / 100)
end

function pay.today(): number
    return game.date().unix // (24 * 60 * 60)
end

return pay
