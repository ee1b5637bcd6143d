--!strict
-- tune: job, which is "balance", "deposit" or "withdraw".

local function counted(coins: number): string
    return if coins == 1 then "1 coin" else `{coins} coins`
end

-- It returns a reason if nothing could be moved.
local function move(who: Thing, text: string, is_deposit: boolean): string?
    local held = who:figure(if is_deposit then "coins" else "bank")
    local word = (text:match("^%S*") or ""):lower():gsub(",", "")
    local coins = if game.is_word("all", word) then held else tonumber(word:match("^%d+$") or "")
    if coins and held == 0 then
        return "There are no coins to move."
    elseif not coins or coins < 1 then
        return "Give a number of coins, or 'all'."
    elseif coins > held then
        return `You have only {counted(held)} to move.`
    elseif who:bank(if is_deposit then coins else -coins) == 0 then
        return "There is no room for any more coins there."
    end
    return nil
end

on.command(function(event)
    local who = event.who
    local refusal = if tune.job == "balance" then nil else move(who, event.text, tune.job == "deposit")
    who:tell(
        refusal or `You have {counted(who:figure("bank"))} in the bank, and {who:figure("coins")} in hand.`
    )
end)
