--!strict
-- Prices, and paying them.

local purse = {}

function purse.coins(amount: number): string
    local grouped = tostring(amount):gsub("(%d)(%d%d%d)$", "%1,%2")
    return `{grouped} coins`
end

-- The bank makes up what the purse lacks, so that nobody need carry the price of a house through the streets.
function purse.pay(player: Thing, price: number): boolean
    local carried, banked = player:figure("coins"), player:figure("bank")
    if carried + banked < price then
        player:tell(`That costs {purse.coins(price)}, and you have {carried + banked}, counting the bank.`)
        return false
    end
    local drawn = math.max(0, price - carried)
    if drawn > 0 then
        player:bank(-drawn)
    end
    local paid, refusal = player:exchange({ pay = price })
    if not paid then
        player:tell(refusal or "You cannot pay for that.")
    elseif drawn > 0 then
        player:tell(`Your bank makes up {drawn} of that.`)
    end
    return paid
end

return purse
