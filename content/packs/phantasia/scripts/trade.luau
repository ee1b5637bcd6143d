--!strict
-- Trading posts.

local dice = require("scripts/dice")
local hero = require("scripts/hero")
local land = require("scripts/land")
local words = require("scripts/words")

local POST = tables.post
-- What is bought takes the place of what is held.
local GEAR = { "shield", "sword", "quicksilver" }

local trade = {}

local function stock(sheet: Sheet): { string }
    local names = {}
    for place = 1, math.min(#tables.goods, sheet.trade.post + 1) do
        names[place] = tables.goods[place].name
    end
    return names
end

function trade.list(player: Thing, sheet: Sheet)
    sheet.trade.wanted = nil
    player:tell(
        `You have {words.figure(sheet.gold)} gold, and {words.counted(sheet.gems, "gem")} to sell at {POST.gem}. On sale:`
    )
    for place in stock(sheet) do
        local goods = tables.goods[place]
        local owned = if table.find(GEAR, goods.name) then (sheet :: any)[goods.name] else 0
        local about = goods.about
            .. (if owned >= 1 then `, in place of the {words.figure(owned)} you have` else "")
        player:tell(string.format("%2d) %-12s%5d gold %s", place, goods.name, goods.price, about))
    end
    player:tell("Type 'buy' with the goods and how many, as in 'buy shield 10', or 'leave'.")
end

local function ask_how_many(player: Thing, sheet: Sheet, goods: any)
    local most = words.figure(sheet.gold // goods.price)
    player:tell(`Say how many as a whole number, or 'list' to choose again. You can pay for {most}.`)
    sheet.trade.wanted = goods.name
end

-- While a number would mean how many, the numbered list would mislead.
function trade.show(player: Thing, sheet: Sheet)
    local goods = tables.goods[table.find(stock(sheet), sheet.trade.wanted) or 0]
    if goods then
        player:tell(
            `You have asked for {goods.name}, at {goods.price} gold {goods.about}, and paid nothing yet.`
        )
        ask_how_many(player, sheet, goods)
    else
        trade.list(player, sheet)
    end
end

function trade.leave(player: Thing, sheet: Sheet)
    sheet.trade = nil
    words.say(player, "The door of the trading post shuts behind you.")
    land.shift(sheet, sheet.x * (POST.exit - 1), sheet.y * (POST.exit - 1))
end

local function anger(player: Thing, sheet: Sheet, why: string)
    if not sheet.trade.warned then
        sheet.trade.warned = true
        words.say(player, `{why} The merchant scowls: try that again, and you will be sorry.`, "danger")
        return
    end
    local goods = #stock(sheet)
    words.say(player, `{why} The merchant's temper goes off like a cannon, and so do you.`, "danger")
    sheet.trade, sheet.sin = nil, sheet.sin + POST.anger.sin
    sheet.energy = math.min(POST.anger.energy * goods, sheet.max_energy)
    land.scatter(sheet, POST.anger.roll, goods)
end

local function read(sheet: Sheet, books: number): string
    if books > 1 and math.random() * books > sheet.level // POST.books.levels_each then
        sheet.brains /= POST.books.muddle
        return `So much reading muddles you, and your brains fall to {words.figure(sheet.brains)}.`
    end
    sheet.brains += books * dice.roll_of(POST.books.roll)
    return `You read, and your brains rise to {words.figure(sheet.brains)}.`
end

local function hand_over(sheet: Sheet, name: string, count: number): string
    if name == "book" then
        return read(sheet, count)
    elseif name == "blessing" then
        sheet.blessing = true
        return "You are blessed."
    elseif name == "charm" then
        sheet.charms += count
        return `You now have {words.counted(sheet.charms, "charm")}.`
    elseif name == "manna" then
        sheet.manna += count
        return `You now have {words.figure(sheet.manna)} manna.`
    end
    (sheet :: any)[name] = count
    return `Your {name} is now worth {words.counted(count, "point")}.`
end

-- How many a hero has any use for.
local function limit(sheet: Sheet, name: string): number
    local limits: { [string]: number } = {
        manna = hero.most_manna(sheet) - sheet.manna,
        charm = sheet.level + tables.hero.most.charms - sheet.charms,
        quicksilver = tables.hero.most.quicksilver,
        blessing = if sheet.blessing then 0 else 1,
    }
    return math.max(0, math.floor(limits[name] or math.huge))
end

function trade.buy(player: Thing, sheet: Sheet, text: string)
    local word, rest = words.first((text:gsub("^an? ", "")))
    sheet.trade.wanted = nil
    if tonumber(word) and rest:match("^%a+$") and words.choose(stock(sheet), rest) then
        word, rest = rest, word
    end
    local goods = tables.goods[words.choose(stock(sheet), word) or 0]
    if not goods then
        player:tell("That is not on sale here. Type 'list' to see what is.")
        return
    end
    local count = words.whole(rest)
        or (
            if rest == "" and (goods.name == "blessing" or goods.name == "book" or goods.name == "charm")
                then 1
                else 0
        )
    if count == 0 then
        ask_how_many(player, sheet, goods)
    elseif count < 0 or count * goods.price > sheet.gold then
        anger(player, sheet, if count < 0 then "That is less than nothing." else "You cannot pay for that.")
    elseif limit(sheet, goods.name) == 0 then
        player:tell("You have no room for any more.")
    elseif count > limit(sheet, goods.name) then
        player:tell(`You have room for only {words.figure(limit(sheet, goods.name))}.`)
    else
        sheet.gold -= count * goods.price
        if dice.happens(POST.dishonest) then
            words.say(player, "The merchant pockets your gold, and swears that you never paid.", "danger")
            trade.leave(player, sheet)
        else
            words.say(player, hand_over(sheet, goods.name, count), "good")
            hero.trim(sheet)
        end
    end
end

function trade.sell(player: Thing, sheet: Sheet, text: string)
    local word = words.first((text:gsub("^gems?", "")))
    sheet.trade.wanted = nil
    local count = if word == "all" then sheet.gems else words.whole(word)
    if not count or count == 0 then
        player:tell(
            `Say how many gems to sell as a whole number, like 'sell 2'. You have {words.figure(sheet.gems)}.`
        )
    elseif count < 0 or count > sheet.gems then
        anger(player, sheet, "You have no such number of gems.")
    else
        sheet.gems -= count
        sheet.gold += count * POST.gem
        words.say(
            player,
            `You sell {words.counted(count, "gem")}, and have {words.figure(sheet.gold)} gold.`,
            "good"
        )
    end
end

return trade
