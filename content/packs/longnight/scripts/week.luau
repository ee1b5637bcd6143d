--!strict
-- The conditions of the real week.

export type Condition = {
    name: string,
    text: string,
    foes: string?,
    watchers: string?,
    wicks: number?,
    pay: number?,
    boons: number?,
}

local DAY = 24 * 60 * 60

local week = {}

-- The count of seconds began on a Thursday, and a week begins on Monday.
function week.number(): number
    return (game.date().unix // DAY + 3) // 7
end

function week.conditions(number: number): { Condition }
    local weathers: { Condition } = tables.weeks.weathers :: any
    local omens: { Condition } = tables.weeks.omens :: any
    return { weathers[number % #weathers + 1], omens[number % #omens + 1] }
end

-- What the week adds to `wicks`, `pay` or `boons`.
function week.extra(number: number, figure: string): number
    local total = 0
    for _, condition in week.conditions(number) do
        total += (condition :: any)[figure] or 0
    end
    return total
end

function week.announce(number: number, player: Thing)
    for _, condition in week.conditions(number) do
        player:tell(`  {condition.name}. {condition.text}`)
    end
end

return week
