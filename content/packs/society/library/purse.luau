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

function purse.take(who: Thing, coins: number)
    if coins > 0 then
        assert(who:pass_coins(coins))
        who:tell(`You pay {text.coins(coins)}.`)
    end
end

function purse.give(who: Thing, coins: number)
    if coins > 0 then
        who:receive_coins(coins)
        text.show(who, "You receive {sum}.", { sum = text.coins(coins) }, "good")
    end
end

return purse
