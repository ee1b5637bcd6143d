--!strict
-- Shows offers and progress.

local bills = require("scripts/bills")
local directions = require("scripts/directions")
local ledger = require("scripts/ledger")
local pay = require("scripts/pay")

local listing = {}

function listing.job(player: Thing, job: bills.Bill)
    local lines = { `In hand: {bills.heading(job)}.`, `  {job.text}`, `  {bills.task(job)}` }
    for _, goal in job.goals do
        local way = if goal.done < goal.count then ` {directions(player, goal)}` else ""
        table.insert(lines, `  {bills.progress(goal)}{way}`)
    end
    player:tell(table.concat(lines, "\n"))
end

function listing.offers(player: Thing)
    ledger.post(player)
    local page = ledger.of(player)
    local lines = {}
    for place, bill in page.offers do
        if ledger.is_open(page, bill) then
            table.insert(lines, `{place}. {bills.heading(bill)}.\n   {bill.text}\n   {bills.task(bill)}`)
        end
    end
    local minutes = ledger.minutes_to_wait(page)
    local fresh = `Fresh bills go up in {minutes} minute{if minutes == 1 then "" else "s"}.`
    if #lines == 0 then
        player:tell(`The Office of Nuisances has nothing more for you just now. {fresh}`)
        return
    end
    player:tell(`The Office of Nuisances offers:\n{table.concat(lines, "\n")}`)
    local bonus = if page.last_day < pay.today() then " Your first of the day pays a bonus." else ""
    player:act(`Type \`bounty take NUMBER\`. {fresh}{bonus}`, { to = "self" })
end

return listing
