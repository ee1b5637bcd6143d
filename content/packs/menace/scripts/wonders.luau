--!strict
-- Magic that comes from many sources: a scroll, a wand, a trap, a fountain, a throne or a god.

local ask = require("scripts/ask")
local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local kinds = require("scripts/kinds")
local levels = require("scripts/levels")
local monsters = require("scripts/monsters")
local moving = require("scripts/moving")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local run = require("scripts/run")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")
local words = require("base:library/words")

local WONDERS = tables.wonders
local WISHES = WONDERS.wishes

local wonders = {}

function ask.answers.teleport(spot: Spot?)
    local is_fit = spot
        and tiles.is(run.level.grid:get(spot.x, spot.y), tiles.WALKED)
        and not monsters.at(spot.x, spot.y)
    run.hero.swallowed = nil
    run.say(
        if spot and not is_fit
            then "You cannot land there, and land elsewhere."
            else "You are somewhere else."
    )
    moving.arrive(if is_fit and spot then spot else monsters.free_spot() or run.hero)
end

function wonders.teleport()
    if body.has("teleport control") and not run.hero.helpless then
        ask.spot("Where do you want to go?", "teleport")
        run.hero.asking.given_up = "teleport"
    else
        ask.answers.teleport(nil)
    end
end

function ask.answers.level_teleport(text: string)
    local hero, wanted = run.hero, tonumber(text:match("^%d+$") or "")
    if not wanted and text ~= "" then
        ask.text("To what level? [a number, or nothing for any]", "level_teleport")
        return
    end
    local deepest = if body.has("fire resistance")
        then tables.dungeon.deepest
        else tables.dungeon.hell_depth - 1
    local depth = math.clamp(wanted or dice.d(hero.depth + WONDERS.level_teleport_beyond), 1, deepest)
    run.say(
        if depth == hero.depth
            then "You shudder, and stay where you are."
            else `The world lurches, and you are on level {depth}.`
    )
    if depth ~= hero.depth then
        levels.go_to(depth, "magic")
    end
end

function wonders.level_teleport()
    if body.has("teleport control") then
        ask.text("To what level?", "level_teleport")
    else
        ask.answers.level_teleport("")
    end
end

function wonders.teleport_monster(monster: any)
    local spot = monsters.free_spot(nil, if monsters.kind(monster).is.swims then "}" else nil)
    if spot then
        monsters.move(monster, spot.x, spot.y)
    end
end

function wonders.reveal(item: any)
    naming.learn(item.kind)
    item.known, item.known_cursed = true, item.cursed
end

local function has_secrets(item: any): boolean
    return not naming.is_known(item.kind)
        or (not item.known and (item.plus or item.charges or items.kind(item).glyph == '"') and true)
        or false
end

function ask.answers.identify(item: any, data: { left: number })
    local left = data.left
    if has_secrets(item) then
        wonders.reveal(item)
        run.say(naming.entry(item))
        left -= 1
    else
        run.note("You know all about that already.")
    end
    if left > 0 and pack.find(has_secrets) then
        wonders.identify(left)
    end
end

function wonders.identify(count: number)
    ask.item("identify", has_secrets, "identify", { left = count })
end

-- So many carried things, by chance.
function wonders.curse_some(count: number)
    for _ = 1, if #run.hero.pack > 0 then count else 0 do
        local item = dice.pick(run.hero.pack)
        item.cursed, item.blessed = not item.blessed or nil, nil
    end
    run.say("Something spiteful goes through your pack.")
end

-- Says whether it could rust.
function wonders.rust(item: any): boolean
    local kind = item and items.kind(item)
    if
        not (
            kind
            and (kind.rusts or (kind.class == "weapon" and not kind.is.launcher and item.kind ~= "club"))
            and item.plus > WONDERS.rustiest
            and not item.rustproof
        )
    then
        return false
    end
    item.plus -= 1
    pack.refit()
    run.say(`Your {naming.doing(item, "rust.")}`)
    return true
end

function wonders.map_level()
    local grid = run.level.grid
    for _, spot in grid:find("SZC") do
        sight.uncover(spot)
    end
    local remembered = {}
    for _, item in run.level.items do
        if grid:recall(item.x, item.y) == items.kind(item).glyph then
            table.insert(remembered, item)
        end
    end
    grid:memorise(tiles.GUISES, true)
    for _, item in remembered do
        sight.remember_item(item)
    end
end

-- Shows every monster until the next command. Says whether there are any.
function wonders.detect_monsters(): boolean
    run.hero.sensed_on = run.hero.commands
    return #run.level.monsters > 0
end

-- Maps the items that pass a test. Says whether there are any.
function wonders.detect_items(test: (any) -> any): boolean
    local found = false
    for _, item in run.level.items do
        if test(item) then
            sight.remember_item(item)
            found = true
        end
    end
    return found
end

-- "3 blessed +2 arrows". Nothing if it names no kind.
function wonders.item_named(text: string): any
    local rest = words
        .trimmed(text)
        :lower()
        :gsub("armor", "armour")
        :gsub("staff of", "wand of")
        :gsub("^an? ", "")
        :gsub("^the ", "")
    local count, plus = tonumber(rest:match("^(%d+) ") or ""), tonumber(rest:match("([-+]%d+) ") or "")
    local is_cursed, is_blessed = rest:match("%f[%a]cursed ") ~= nil, rest:match("blessed ") ~= nil
    rest = rest:gsub("^%d+ ", ""):gsub("[-+]%d+ ", ""):gsub("%f[%a]%a*cursed ", ""):gsub("blessed ", "")
    rest = (WISHES.also_called :: any)[rest] or rest
    for _, class in tables.classes do
        for _, kind in kinds.of_class[class.name] do
            if
                kind.id ~= "corpse" and (rest == kind.id:lower() or rest == naming.plural(kind.id):lower())
            then
                local item = items.plain(kind.id)
                item.count = if items.stack(item, item) then math.clamp(count or 1, 1, 999999) else 1
                item.plus, item.cursed, item.blessed =
                    item.plus and (plus or 0), is_cursed or nil, is_blessed or nil
                return item
            end
        end
    end
    return nil
end

function ask.answers.wish(text: string, tries: number)
    local item = wonders.item_named(text)
    if not item and tries > 1 then
        ask.text("Nothing is called that. What do you wish for?", "wish", tries - 1)
        return
    end
    item = item or items.random()
    item.count = math.min(
        item.count,
        if item.kind == "gold piece"
            then WISHES.gold
            elseif items.kind(item).is.bunch then WISHES.missiles
            else WISHES.others
    )
    item.plus = item.plus and math.clamp(item.plus, -WISHES.plus, WISHES.plus)
    item.kind = if item.kind == "Amulet of Yendor" then "cheap copy of the Amulet" else item.kind
    item.charges = if item.kind == "wand of wishing" then 0 else item.charges
    item = if item.kind == "boulder" or item.kind == "gold piece"
        then items.put(item, run.hero)
        else pack.add(item)
    run.say(
        if item.letter then naming.entry(item) else `{words.capital(naming.full(item))} lands at your feet.`
    )
end

function wonders.wish()
    ask.text("What do you wish for?", "wish", WONDERS.tries)
end

function ask.answers.genocide(glyph: string, tries: number)
    local is_monster = false
    for _, kind in tables.monsters do
        is_monster = is_monster or (kind.glyph == glyph and not tiles.is(glyph, WONDERS.never_banished))
    end
    if not is_monster then
        if tries > 1 then
            ask.key("No monster that can be banished has that symbol. Which one?", "genocide", tries - 1)
        else
            run.say("The moment passes.")
        end
        return
    end
    run.hero.wiped_out[glyph] = true
    run.say(`Every {glyph} in the world is gone.`)
    if glyph == "@" then
        body.kill("banished by their own magic")
    elseif run.hero.form and run.hero.form.glyph == glyph then
        run.hero.timers.polymorphed = 1
    end
    wonders.clear_wiped_out()
end

function wonders.clear_wiped_out()
    for _, monster in table.clone(run.level.monsters) :: { any } do
        if run.hero.wiped_out[monsters.kind(monster).glyph] then
            monsters.remove(monster)
            for _, item in monster.items do
                items.put(item, monster)
            end
        end
    end
end

hooks.add("entered_level", wonders.clear_wiped_out)

function wonders.genocide()
    ask.key("Which monster's symbol do you banish for ever?", "genocide", WONDERS.tries)
end

return wonders
