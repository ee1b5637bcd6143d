--!strict
-- What a bounty is, and how it reads.

-- A goal is to `kill` a monster, `deliver` to one, or `visit` a room. `room` is where to go for it.
export type Goal = { deed: string, name: string, monster: string?, room: string, count: number, done: number }
export type Bill = {
    kind: string,
    area: string,
    level: number,
    text: string,
    goals: { Goal },
    xp: number,
    coins: number,
}

local words = require("base:library/words")

local HEADINGS: { [string]: string } = {
    cull = "A cull",
    quarry = "A hard quarry",
    round = "A round",
    message = "A message",
    patrol = "A patrol",
}

local bills = {}

function bills.pack_of(id: string): string
    return id:match("^[^:]+") or ""
end

function bills.definite(name: string): string
    return (name:gsub("^an? ", "the "))
end

local function still_lives(monster: string, room: string): boolean
    for _, resident in game.residents(bills.pack_of(room)) do
        if resident.id == monster then
            return not resident.hidden
        end
    end
    return false
end

-- A host may switch off or change a pack while a bill names it.
function bills.stands(bill: Bill): boolean
    for _, goal in bill.goals do
        if not game.room(goal.room) or (goal.monster and not still_lives(goal.monster, goal.room)) then
            return false
        end
    end
    return true
end

function bills.next_goal(bill: Bill): Goal?
    for _, goal in bill.goals do
        if goal.done < goal.count then
            return goal
        end
    end
    return nil
end

local function object(goal: Goal): string
    return if goal.count > 1 then `{goal.name} x{goal.count}` else goal.name
end

function bills.task(bill: Bill): string
    local objects = {}
    for _, goal in bill.goals do
        table.insert(objects, object(goal))
    end
    if bill.kind == "patrol" then
        return `Visit: {table.concat(objects, "; ")}.`
    end
    return `{if bill.kind == "message" then "Take it to" else "Kill"} {words.listed(objects)}.`
end

function bills.heading(bill: Bill): string
    return `{HEADINGS[bill.kind]}, {bill.area}: {bill.coins} coins and {bill.xp} experience`
end

function bills.progress(goal: Goal): string
    local state = if goal.deed == "kill"
        then `{goal.done} of {goal.count}`
        elseif goal.done > 0 then "done"
        else "not yet"
    return `{words.capital(goal.name)}: {state}.`
end

return bills
