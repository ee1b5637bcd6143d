--!strict
-- Coins that are on their way to another player, which a newcomer's personal coins must never be.

local text = require("library/text")

local purse = {}

function purse.refusal(who: Thing, coins: number): string?
    local held, personal = who:figure("coins"), who:personal_coins()
    if coins > held then
        return `You have only {text.coins(held)} in hand.`
    elseif coins > 0 and coins > held - personal then
        return `You can spare only {text.coins(math.max(0, held - personal))}. What the game gives a newcomer is personal.`
    end
    return nil
end

-- A payment spends personal coins first. So they are paid as well and handed back, which leaves them personal.
function purse.take(who: Thing, coins: number)
    if coins > 0 then
        local personal = who:personal_coins()
        assert(who:exchange({ pay = coins + personal, coins = personal }))
        if personal > 0 then
            who:tell("That is your change: a newcomer's own coins stay with their owner.")
        end
    end
end

function purse.give(who: Thing, coins: number)
    if coins > 0 then
        assert(who:exchange({ coins = coins }))
    end
end

return purse
