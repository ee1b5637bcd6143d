--!strict
-- A player's offers, and the bounty in hand.

local bills = require("scripts/bills")
local drafting = require("scripts/drafting")

-- `spent` lists the kinds taken since the offers were posted, so that each keeps its number.
export type Ledger = {
    offers: { bills.Bill },
    spent: { [string]: boolean },
    posted: number,
    level: number,
    job: bills.Bill?,
    done: number,
    last_day: number,
}

local ledger = {}

function ledger.of(player: Thing): Ledger
    return player:data("ledger", { offers = {}, spent = {}, posted = 0, level = 0, done = 0, last_day = 0 })
end

-- It opens no ledger for a player who has never asked for work.
function ledger.job(player: Thing): bills.Bill?
    local page: Ledger? = player:data("ledger")
    return page and page.job
end

function ledger.minutes_to_wait(page: Ledger): number
    return math.ceil(tables.terms.fresh_minutes - (game.date().unix - page.posted) / 60)
end

-- Only time or a new level brings fresh offers, so neither dropping nor finishing can be used to fish.
function ledger.post(player: Thing)
    local page = ledger.of(player)
    if ledger.minutes_to_wait(page) > 0 and page.level >= player:level() then
        return
    end
    page.offers = drafting(player:level())
    page.spent = {}
    page.posted = game.date().unix
    page.level = player:level()
end

function ledger.is_open(page: Ledger, bill: bills.Bill): boolean
    return not page.spent[bill.kind] and bills.stands(bill)
end

function ledger.withdraw_if_gone(player: Thing)
    local job = ledger.job(player)
    if job and not bills.stands(job) then
        ledger.of(player).job = nil
        player:tell(
            "A pigeon brings word that your bounty is withdrawn. The nuisance has gone away by itself."
        )
    end
end

function ledger.begin(player: Thing, bill: bills.Bill): bills.Bill
    local page = ledger.of(player)
    local job = table.clone(bill)
    job.goals = {}
    for _, goal in bill.goals do
        local fresh = table.clone(goal)
        fresh.done = 0
        table.insert(job.goals, fresh)
    end
    page.spent[bill.kind] = true
    page.job = job
    player:give_effect("on_bounty")
    return job
end

return ledger
