--!strict
-- The `furnish` command.

local deeds = require("scripts/home/deeds")
local interior = require("scripts/home/interior")
local purse = require("scripts/purse")
local say = require("scripts/say")
local trophies = require("scripts/home/trophies")
local words = require("base:library/words")

-- The catalogue shows this many levels ahead, to give something to save for.
local FORESIGHT = 4

local function catalogue(player: Thing, home: Thing?): string
    local lines, later = { "Lintel and Daughter's catalogue:" }, 0
    for place, row in tables.furnishings do
        if row.level > player:level() + FORESIGHT then
            later += 1
            continue
        end
        local does = if row.holds > 0 then `room for {row.holds} more things` else row.does
        local terms = if home and interior.furnishing(home, row.item)
            then "yours"
            else purse.coins(row.price) .. (if row.level > player:level()
                then `, from level {row.level}`
                else "")
        table.insert(lines, `  {place}. {row.name}{if does ~= "" then ` ({does})` else ""}: {terms}`)
    end
    if later > 0 then
        table.insert(lines, `Miss Lintel keeps her thumb over the other {later} for now.`)
    end
    return table.concat(lines, "\n")
end

local function buy(player: Thing, typed: string): string?
    local home, deed = deeds.home_of(player)
    local row = words.choose(tables.furnishings :: any, typed)
    if not row then
        return "That is not in the catalogue. Type `furnish` to see it."
    elseif not home or not deed then
        return "You need somewhere to put it. Type `home`."
    elseif player:room() ~= home and player:room() ~= game.room("lintels") then
        return "Order it at home, or at the house agent's, west of Featherbed Lane."
    elseif interior.furnishing(home, row.item) then
        return "You have one already."
    elseif player:level() < row.level then
        return `That is for customers of level {row.level}.`
    elseif not purse.pay(player, row.price) then
        return nil
    end
    local furnishing = home:create(row.item)
    furnishing:keep()
    interior.redecorate(home, deed)
    trophies.hang(home, player)
    player:tell(
        `Two men in aprons carry {row.name} into your {interior.house(deed).name}, and stand about until thanked.`
    )
    furnishing:show_to(player)
    return nil
end

on.command(function(event)
    local player = event.who
    if event.text == "" then
        player:tell(catalogue(player, (deeds.home_of(player))))
        say(player, "Type `furnish THING`, by name or number, at home or at the house agent's.")
    else
        say(player, buy(player, event.text:lower()))
    end
end)
