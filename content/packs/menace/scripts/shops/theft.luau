--!strict
-- Coming to a shop, and leaving it with or without paying. A Kop is `called_by` a keeper's id.

local bill = require("scripts/shops/bill")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local monsters = require("scripts/monsters")
local run = require("scripts/run")
local shop = require("scripts/shops/shop")

-- One squad makes for the shop, and the other holds the way down.
local function call_kops(keeper: any)
    local level, has_come = run.level, false
    local squad = level.depth + dice.roll(tables.shopkeeping.squad)
    for _, spot in { level.shop.door, level.down } do
        for _ = 1, squad do
            has_come = monsters.make("Keystone Kop", spot, { called_by = keeper.id }) ~= nil or has_come
        end
    end
    if has_come then
        run.say("Whistles shrill on every side. The Keystone Kops are out!")
    end
end

local function audit(has_left: boolean)
    if not bill.is_open() then
        return
    end
    bill.review()
    local keeper, total = shop.keeper(), bill.total()
    if not keeper then
        bill.tear_up()
    elseif has_left and total > 0 then
        bill.tear_up()
        keeper.stolen = (keeper.stolen or 0) + total
        run.say(`You have left the shop owing {total} gold. That is theft!`)
        call_kops(keeper)
    end
end

local function greet(keeper: any)
    if keeper.stolen or not keeper.peaceful then
        shop.speak(keeper, "You have some nerve, showing your face here!")
    else
        shop.speak(
            keeper,
            `Come in, come in! This is {keeper.name}'s {shop.trade(run.level.shop.trade).sign}.`
        )
    end
end

hooks.add("moved", function(from: Spot)
    local hero = run.hero
    audit(not shop.holds(hero))
    local keeper = shop.holds(hero) and shop.keeper()
    if not keeper or not shop.is_awake(keeper) or not shop.holds(keeper) then
        return
    elseif not shop.holds(from) then
        greet(keeper)
    elseif shop.has_door_at(hero) and bill.is_open() then
        shop.speak(keeper, `Not another step! You owe me {bill.total()} gold.`)
    end
end)

hooks.add("each_turn", function()
    audit(not shop.holds(run.hero))
end)

hooks.add("leaving_level", function()
    audit(true)
end)

return true
