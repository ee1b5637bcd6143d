--!strict
-- The `home` command. Each job returns what the player is told.

local deeds = require("scripts/home/deeds")
local guests = require("scripts/home/guests")
local interior = require("scripts/home/interior")
local purse = require("scripts/purse")
local say = require("scripts/say")
local words = require("base:library/words")

local AGENT = "Miss Lintel sells homes west of Featherbed Lane, which is south of the inn yard."

local function on_offer(deed: deeds.Deed?)
    return tables.houses[if deed then deed.house + 1 else 1]
end

local function standing(home: Thing?, deed: deeds.Deed?): string
    local lines = { `You have no home yet. {AGENT}` }
    if home and deed then
        local held = `{interior.count(home)} of the {interior.limit(home, deed)} things that it has room for`
        lines = { `Your {interior.house(deed).name} holds {held}. Its door is in Featherbed Lane.` }
        if next(deed.guests) then
            table.insert(lines, `Your guests: {words.listed(guests.names(deed))}.`)
        end
    end
    local house = on_offer(deed)
    if house then
        local terms =
            `{purse.coins(house.price)}, from level {house.level}, with room for {house.holds} things`
        table.insert(lines, `For sale: {words.a(house.name)}, at {terms}. "{house.pitch}"`)
        table.insert(lines, "Type `home buy` at the agent's.")
    end
    return table.concat(lines, "\n")
end

local function buy(player: Thing): string?
    local home, deed = deeds.home_of(player)
    local house = on_offer(deed)
    if player:room() ~= game.room("lintels") then
        return AGENT
    elseif not house then
        return "There is nothing larger. Miss Lintel has looked."
    elseif player:level() < house.level then
        return `Miss Lintel cannot show the {house.name} to anyone below level {house.level}.`
    elseif not purse.pay(player, house.price) then
        return nil
    end
    if home and deed then
        deed.house += 1
        interior.redecorate(home, deed)
        player:act("Miss Lintel hands {actor} a larger key, and four men in aprons go by with everything.")
    else
        interior.redecorate(deeds.grant(player))
        player:act("Miss Lintel hands {actor} a very small key, with both hands.")
    end
    if house.title ~= "" and player:grant_title(house.title) then
        say(player, `You may now take the \`title\` "{house.title}".`)
    end
    return `The {house.name} is yours. Type \`home\` in the lane to go in, and \`furnish\` for the catalogue.`
end

local function go_in(player: Thing, home: Thing): string?
    if #player:foes() > 0 then
        return "Finish your fight first."
    end
    player:act("{Actor} {go|goes} in at one of the front doors.")
    player:move_to(home)
    return nil
end

local function visit(player: Thing, name: string): string?
    local home = deeds.address(name)
    if player:room() ~= game.room("featherbed_lane") then
        return "Every front door is in Featherbed Lane, south of the inn yard."
    elseif not home or not deeds.admits(player, home) then
        return "You have no invitation from anyone of that name."
    end
    return go_in(player, home)
end

local function describe(player: Thing, deed: deeds.Deed, text: string): string?
    local may_speak, refusal = player:may_speak()
    if text:lower() == "none" then
        deed.description = nil
        return "Your home is left to speak for itself."
    elseif not may_speak then
        return refusal
    elseif (utf8.len(text) or #text) > tables.homes.longest_description then
        return `Keep it to {tables.homes.longest_description} characters.`
    end
    deed.description = text
    return "Your guests will read that when they look round."
end

local function answer(player: Thing, job: string, rest: string): string?
    local home, deed = deeds.home_of(player)
    if job == "" then
        return if home and player:room() == game.room("featherbed_lane")
            then go_in(player, home)
            else standing(home, deed)
    elseif job == "buy" then
        return buy(player)
    elseif rest == "" or not table.find({ "visit", "describe", "invite", "bar" }, job) then
        return "Type `home`, `home buy`, `home describe WORDS`, or `home` with `invite`, `bar` or `visit` and a name."
    elseif job == "visit" then
        return visit(player, rest)
    elseif not home or not deed then
        return `You have no home yet. {AGENT}`
    elseif job == "describe" then
        return describe(player, deed, rest)
    end
    return if job == "invite" then guests.invite(player, deed, rest) else guests.bar(home, deed, rest)
end

on.command(function(event)
    local job, rest = words.first(event.text)
    say(event.who, answer(event.who, job:lower(), words.trimmed(rest)))
end)
