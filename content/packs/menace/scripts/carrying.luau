--!strict
-- Picking up, dropping and listing.

local ask = require("scripts/ask")
local body = require("scripts/body")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local run = require("scripts/run")
local words = require("base:library/words")

local FEATURES: { [string]: string } = {
    ["<"] = "stairs going up",
    [">"] = "stairs going down",
    ["{"] = "a fountain",
    ["\\"] = "a throne",
}

local carrying = {}

local function pick_up(item: any)
    local hero, each = run.hero, items.weight(item) / item.count
    local count = if each == 0
        then item.count
        else math.min(item.count, (body.capacity() - body.load()) // each)
    if hooks.fire("before_pick_up", item) then
        return
    elseif item.kind == "gold piece" then
        hero.gold += items.lift(item).count
        run.say(`You pick up {naming.full(item)}.`)
    elseif count < 1 then
        run.say(`You are carrying too much to lift {naming.full(item)}.`)
    elseif not pack.has_room_for(item) then
        run.say(`Your pack has no room for {naming.full(item)}.`)
    else
        local lifted = items.lift(item, count)
        hooks.fire("lifted", lifted)
        run.say(naming.entry(pack.add(lifted)))
    end
end

local function tell_of(here: { any })
    local names = {}
    for _, item in here do
        table.insert(names, 1, naming.full(item))
    end
    if #names > 4 then
        run.disturb()
        run.player:page(`Things that are here:\n{table.concat(names, "\n")}`)
    elseif #names > 0 then
        run.say(`You {if body.is_blind() then "feel" else "see"} {words.listed(names)} here.`)
    end
end

-- On coming to a spot.
function carrying.notice(picks_up: boolean)
    local here = items.at(run.hero)
    for _, item in here do
        item.visited = true
    end
    if not picks_up or body.has("levitation") or hooks.fire("leaves_lying") then
        tell_of(here)
        return
    end
    for place = #here, 1, -1 do
        if here[place].dropped or here[place].of then
            tell_of({ here[place] })
        elseif not run.hero.fate then
            pick_up(here[place])
        end
    end
end

local function offer(data: { left: number })
    local item = items.at(run.hero)[data.left]
    if item then
        ask.key(`Pick up {naming.full(item)}? [y, n, a for all]`, "pick_up", data)
    end
end

function ask.answers.pick_up(key: string, data: { left: number })
    local here = items.at(run.hero)
    for place = data.left, if key == "a" then 1 else data.left, -1 do
        if here[place] and (key == "y" or key == "a") and not run.hero.fate then
            here[place].dropped, run.hero.owed = nil, 1
            pick_up(here[place])
        end
    end
    offer({ left = if key == "y" or key == "n" then data.left - 1 else 0 })
end

function carrying.get()
    local count = #items.at(run.hero)
    if count == 0 or body.has("levitation") or run.hero.swallowed then
        run.say(if count == 0 then "There is nothing here to pick up." else "You cannot reach the floor.")
    elseif count == 1 then
        ask.answers.pick_up("y", { left = 1 })
    else
        offer({ left = count })
    end
end

function carrying.look_here()
    local told, feature = run.told, FEATURES[run.level.grid:get(run.hero.x, run.hero.y)]
    if feature then
        run.say(`There {if feature:match("^stairs") then "are" else "is"} {feature} here.`)
    end
    hooks.fire("looked_here")
    tell_of(items.at(run.hero))
    if run.told == told and #items.at(run.hero) == 0 then
        run.say("There is nothing here.")
    end
end

-- Whether the hero can let go of it. If not, they are told why.
function carrying.may_part_with(item: any): boolean
    if item.used == "worn" then
        run.say(`You must take off {naming.the(item)} first.`)
    elseif item.used and item.cursed then
        item.known_cursed = true
        run.say(`{words.capital(naming.the(item))} will not leave your hand.`)
    end
    return not (item.used == "worn" or (item.used and item.cursed))
end

function ask.answers.drop(item: any, data: { count: number? })
    local hero, dropped = run.hero, nil
    if data.count == 0 then
        return
    elseif item == "$" then
        dropped = items.plain("gold piece", math.min(data.count or hero.gold, hero.gold))
        hero.gold -= dropped.count
    elseif carrying.may_part_with(item) then
        dropped = pack.take(item, data.count)
    end
    if dropped then
        run.say(`You drop {naming.full(dropped)}.`)
        hero.owed, dropped.dropped = 1, true
        hooks.fire("dropped", dropped)
        items.put(dropped, hero)
    end
end

local function offer_drop(letters: string)
    local item = ask.carried(letters:sub(-1))
    if item then
        ask.key(`Drop {naming.full(item)}? [y, n, a for all]`, "drop_each", letters)
    end
end

-- From the last letter back, since dropping may move up those after.
function ask.answers.drop_each(key: string, letters: string)
    for place = #letters, if key == "a" then 1 else #letters, -1 do
        if key == "y" or key == "a" then
            ask.answers.drop(ask.carried(letters:sub(place, place)), {})
        end
    end
    offer_drop(if key == "y" or key == "n" then letters:sub(1, -2) else "")
end

function ask.answers.drop_kinds(text: string)
    if text == "" then
        run.note("Never mind.")
        return
    elseif text:find("[b-tv-zA-Z]") then
        run.note("Those are no symbols. Nothing is dropped.")
        return
    end
    local symbols, letters = text:gsub("[au%s]", ""), ""
    for _, item in run.hero.pack do
        local is_named = symbols == "" or symbols:find(items.kind(item).glyph, 1, true)
        letters ..= if is_named and (item.price or not text:find("u")) then item.letter else ""
    end
    if text:find("$", 1, true) and run.hero.gold > 0 then
        ask.answers.drop("$", {})
    elseif letters == "" then
        run.say("You have nothing of that kind.")
    end
    if text:find("a") then
        ask.answers.drop_each("a", letters)
    else
        offer_drop(letters)
    end
end

-- `otherwise` is told if nothing passes the test.
function carrying.list(test: (any) -> any, otherwise: string)
    local chosen, options, lines = pack.all(test), run.hero.options, {}
    local function place(item: any): number
        return if options.sort then options.packorder:find(items.kind(item).glyph, 1, true) or 0 else 0
    end
    table.sort(chosen, function(one, other)
        local letters = (one.letter:byte() + 32) % 128 < (other.letter:byte() + 32) % 128
        return if place(one) == place(other) then letters else place(one) < place(other)
    end)
    for _, item in chosen do
        table.insert(lines, naming.entry(item))
    end
    if #lines > 1 and options.oneline then
        run.note(table.concat(lines, " "))
    elseif #lines > 1 then
        run.player:page(table.concat(lines, "\n"))
    else
        run.note(lines[1] or otherwise)
    end
end

function ask.answers.list(symbol: string)
    if symbol == "$" then
        run.note(`You have {run.hero.gold} gold.`)
    elseif symbol:upper() == "X" then
        run.note(hooks.fire("list_bill") or "You owe for nothing that is used up.")
    else
        carrying.list(function(item)
            return symbol == "all"
                or (if symbol:upper() == "U" then item.price else items.kind(item).glyph == symbol)
        end, if symbol == "all" then "You carry nothing." else "You have nothing of that kind.")
    end
end

return carrying
