--!strict
-- The ice box. What is in it is its `contents`, and a corpse there has the turn that it was `chilled`.

local ask = require("scripts/ask")
local body = require("scripts/body")
local carrying = require("scripts/carrying")
local items = require("scripts/items")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local run = require("scripts/run")

type Opened = { box: string, place: number, count: number? }

function ask.answers.box_put(item: any, data: Opened)
    local box = ask.carried(data.box)
    if item.kind == "ice box" or items.kind(item).class == "oddment" then
        run.say("That will not go in.")
    elseif item.price then
        run.say("You must pay for that first.")
    elseif #box.contents >= tables.tool_uses.box_holds then
        run.say("The ice box is full.")
    elseif data.count ~= 0 and carrying.may_part_with(item) then
        local stored = pack.take(item, data.count)
        stored.chilled = stored.of and run.hero.turn
        table.insert(box.contents, stored)
        pack.refit()
        run.spend()
        run.say(`You put {naming.full(stored)} in the ice box.`)
    end
end

local function offer(data: Opened)
    local item = ask.carried(data.box).contents[data.place]
    if item then
        ask.yes(`Take out {naming.full(item)}?`, "box_take", data)
    end
end

function ask.answers.box_take(agrees: boolean, data: Opened)
    local box = ask.carried(data.box)
    local item = box.contents[data.place]
    if agrees and not pack.has_room_for(item) then
        run.say("Your pack has no room for it.")
        return
    elseif agrees then
        table.remove(box.contents, data.place)
        if item.chilled then
            item.made, item.chilled = item.made + run.hero.turn - item.chilled, nil
        end
        run.hero.owed = 1
        run.say(naming.entry(pack.add(item)))
    end
    offer({ box = box.letter, place = data.place - 1 })
end

function ask.answers.box_open(key: string, letter: string)
    local count = #ask.carried(letter).contents
    if key == "i" or key == "in" then
        ask.item("put in", function(item: any)
            return item.letter ~= letter and item.used ~= "worn"
        end, "box_put", { box = letter })
    elseif key ~= "o" and key ~= "out" then
        run.note("You close the lid.")
    elseif count == 0 then
        run.say(`You {if body.is_blind() then "feel" else "see"} nothing in it but ice.`)
    else
        offer({ box = letter, place = count })
    end
end

return function(box: any)
    box.contents = box.contents or {}
    ask.key("Put something in, or take something out? [i, o]", "box_open", box.letter)
end
