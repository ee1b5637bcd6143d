--!strict
-- Paying a bill, making peace, and what a keeper takes from a debtor whose run is over.

local bill = require("scripts/shops/bill")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local play = require("scripts/play")
local run = require("scripts/run")
local shop = require("scripts/shops/shop")
local tiles = require("scripts/tiles")

local AMENDS = tables.shopkeeping.amends

local function is_at_hand(keeper: any): boolean
    return tiles.distance(keeper, run.hero) <= tables.shopkeeping.earshot
        or monsters.is_seen(keeper)
        or (shop.holds(keeper) and shop.holds(run.hero))
end

-- Says whether the hero had the gold.
local function hand_over(keeper: any, gold: number, what: string): boolean
    local hero = run.hero
    if gold > hero.gold then
        run.say(`You need {gold} gold for {what}, and have {hero.gold}.`)
        return false
    end
    hero.gold, keeper.till, hero.owed = hero.gold - gold, keeper.till + gold, 1
    run.say(`You pay {gold} gold for {what}.`)
    return true
end

-- What is used up comes first, since it cannot be put back.
local function pay_bill(keeper: any)
    for _, used in bill.used_up() do
        if not hand_over(keeper, used.cost, used.name) then
            return
        end
        bill.reduce(used.line, used.count)
    end
    for _, item in run.hero.pack do
        if bill.line_of(item) and hand_over(keeper, item.price * item.count, naming.the(item)) then
            bill.strike(item)
        end
    end
    bill.restack()
end

local function make_amends(keeper: any)
    if keeper.stolen and not hand_over(keeper, keeper.stolen, "what you stole") then
        return
    end
    keeper.stolen = nil
    if not keeper.insulted then
        shop.make_peace(keeper)
    elseif hand_over(keeper, AMENDS.gold, "an apology") then
        if dice.one_in(AMENDS.fails_one_in) then
            shop.speak(keeper, "Do you think that is enough?")
        else
            shop.make_peace(keeper)
        end
    end
end

local function pay()
    local keeper = shop.keeper()
    if not keeper or not is_at_hand(keeper) or run.hero.swallowed then
        run.say("There is no shopkeeper here to pay.")
        return
    elseif not shop.is_awake(keeper) then
        monsters.tell(keeper, "is in no state to count gold.")
        return
    end
    local has_bill = bill.is_open()
    local has_grudge = keeper.stolen or not keeper.peaceful
    if has_bill then
        pay_bill(keeper)
    end
    if has_bill and bill.is_open() then
        return
    elseif has_grudge then
        make_amends(keeper)
    else
        shop.speak(keeper, if has_bill then "A pleasure. Do come again." else "You owe me nothing.")
    end
end

on.verb(play.command("pay", pay))

-- It comes before the score, so that nothing is gained by dying or giving up in debt.
hooks.add("run_ending", function()
    local hero, keeper = run.hero, shop.keeper()
    local debt = keeper and bill.total() + (keeper.stolen or 0)
    if not keeper or hero.fate.how == "escaped" then
        return
    elseif debt > hero.gold or (not keeper.peaceful and is_at_hand(keeper)) then
        hero.gold, hero.pack = 0, {}
        pack.refit()
        run.say(`{keeper.name} the shopkeeper helps himself to all that you had.`)
    elseif debt > 0 then
        hero.gold -= debt
        bill.tear_up()
        run.say(`{keeper.name} the shopkeeper counts the {debt} gold that you owed out of your purse.`)
    end
end)
