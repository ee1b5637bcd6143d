--!strict
-- Counts deeds towards a bounty, and pays for one that is finished.

local bills = require("scripts/bills")
local dice = require("base:library/dice")
local directions = require("scripts/directions")
local ledger = require("scripts/ledger")
local pay = require("scripts/pay")

local credit = {}

local function announce(player: Thing, text: string)
    player:act("{text}", { to = "self", style = "good", values = { text = text } })
end

local function settle(player: Thing, job: bills.Bill)
    local page = ledger.of(player)
    page.job = nil
    page.done += 1
    player:tell(dice.pick(tables.wording.paid :: any))
    announce(player, "Your bounty is done.")
    player:exchange({ coins = job.coins, xp = job.xp })
    if page.last_day < pay.today() then
        page.last_day = pay.today()
        local xp, coins = pay.for_fights(player:level(), tables.terms.daily_fights)
        announce(player, "There is something extra for the first of the day.")
        player:exchange({ coins = coins, xp = xp })
    end
    for _, honour in tables.honours do
        if page.done >= honour.done and player:grant_title(honour.title) then
            announce(player, `That makes {page.done}. You may now take the title "{honour.title}".`)
        end
    end
    player:act("Type `bounties` for another.", { to = "self" })
end

local function advance(player: Thing, job: bills.Bill, goal: bills.Goal)
    goal.done += 1
    local next_goal = bills.next_goal(job)
    if not next_goal then
        settle(player, job)
        return
    end
    announce(player, `Bounty: {bills.progress(goal)}`)
    if goal.done == goal.count then
        player:tell(`Next: {next_goal.name}. {directions(player, next_goal)}`)
    else
        player:tell(directions(player, goal))
    end
end

function credit.kill(player: Thing, victim: Thing)
    local job = ledger.job(player)
    if not job then
        return
    end
    for _, goal in job.goals do
        if goal.deed == "kill" and goal.monster == victim:definition() and goal.done < goal.count then
            advance(player, job, goal)
            return
        end
    end
end

local function is_present(room: Thing, monster: string?): boolean
    for _, living in room:livings() do
        if living:definition() == monster then
            return true
        end
    end
    return false
end

-- A message can be left at the door of someone who is out, so that nobody has to hunt for a wanderer.
local function errand_words(goal: bills.Goal, room: Thing): any
    local is_there = goal.room == room:definition()
    if goal.deed == "deliver" then
        return if is_present(room, goal.monster)
            then tables.wording.delivered
            else is_there and tables.wording.left
    end
    return goal.deed == "visit" and is_there and tables.wording.inspected
end

function credit.arrival(player: Thing)
    local job = ledger.job(player)
    if not job or not player:is_alive() then
        return
    end
    for _, goal in job.goals do
        local lines = goal.done < goal.count and errand_words(goal, player:room())
        if lines then
            player:tell(dice.pick(lines))
            advance(player, job, goal)
            return
        end
    end
end

return credit
