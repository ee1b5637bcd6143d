--!strict
-- Sells charges for homing stones.

local charges = require("scripts/travel/charges")
local purse = require("scripts/purse")

local function price_for(player: Thing): number
    return tables.travel.charge_base + player:level() * player:level() // tables.travel.charge_divisor
end

local function quote(player: Thing)
    player:act(
        "A charge for a homing stone is {price}: type `buy charge` or `buy 5 charges`. For the rest, type `enchant`.",
        { to = "self", values = { price = purse.coins(price_for(player)) } }
    )
end

on.verb("list", function(event)
    quote(event.who)
end)

on.verb("buy", function(event)
    local player, text = event.who, event.text:lower()
    local wanted = tonumber(text:match("^%-?%d+") or "1") or 1
    if wanted < 1 or not (text:find("charge", 1, true) or text:find("stone", 1, true)) then
        quote(player)
        return
    end
    local stone: Thing? = player:carried("homing_stone")[1]
    local left = charges.left(stone)
    local count = math.min(wanted, tables.travel.most_charges - left)
    if count <= 0 then
        player:tell(`A stone holds {tables.travel.most_charges} charges, and yours is full.`)
    elseif purse.pay(player, count * price_for(player)) then
        local charged = stone or player:create("homing_stone")
        charges.set(charged, left + count)
        player:act("Mrs Purl talks quietly to a stone about the old days, until it can hardly bear it.")
        player:act("You have {a item}. Type `recall` to use one.", { to = "self", item = charged })
    end
end)
