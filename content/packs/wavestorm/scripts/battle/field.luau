--!strict
-- Battles and who is in them. The README lists the fields of both.
--
-- A battle is a durable table of its room, so it holds no function. Heroes fight on copies of their sheets.

local hooks = require("base:library/hooks")
local typed = require("scripts/typed")
local words = require("base:library/words")

local SIZE = tables.battle.size
local MARKS = "abcdefghijklmnopqrstuvwxyz"

local field = { OPEN = "." }

-- `open` has the `room`, `place` and `mode` of each battle that is under way, oldest first.
local function register(): any
    return game.data("battles", { made = 0, open = {} })
end

function field.battle_in(room: Thing): any
    return room:data("battle")
end

function field.battles_at(place: any, mode: string): { any }
    local found = {}
    for _, entry in register().open do
        if entry.place == place.id and entry.mode == mode and entry.room:exists() then
            table.insert(found, field.battle_in(entry.room))
        end
    end
    return found
end

-- A hero's field is noted on it, since one that is taken out of the realm has still to leave its battle.
function field.fighter_of(thing: Thing): any
    local room: Thing? = if thing:kind() == "player" then thing:get("field") else thing:room()
    local battle = room and room:exists() and field.battle_in(room)
    for _, fighter in (if battle then battle.fighters else {}) :: { any } do
        if fighter.thing == thing then
            return fighter
        end
    end
    return nil
end

-- True this often in a hundred, which need not be a whole number.
function field.happens(percent: number): boolean
    return percent > 0 and random(10000) < percent * 100
end

-- Sides start in the outer two columns, which stay clear. No two obstacles touch, so every square can be reached.
local function lay_ground(obstacles: number): Grid
    local grid = game.new_grid(SIZE, SIZE, field.OPEN)
    for _ = 1, obstacles do
        local x, y = 2 + random(SIZE - 4), random(SIZE)
        if #grid:find("#", { x = x - 1, y = y - 1, width = 3, height = 3 }) == 0 then
            grid:set(x, y, "#")
        end
    end
    return grid
end

-- `mode` is "journey", "brawl", "melee" or "team".
function field.open(place: any, mode: string): any
    local battles = register()
    battles.made += 1
    local room = game.instance("field", `{math.floor(game.now())}-{battles.made}`)
    table.insert(battles.open, { room = room, place = place.id, mode = mode })
    return room:data("battle", {
        place = place,
        mode = mode,
        room = room,
        grid = lay_ground(place.obstacles or 0),
        fighters = {},
        clock = 0,
    })
end

-- Its room keeps it until the last fighter has been taken off.
function field.close(battle: any)
    battle.is_over = true
    battle.room:cancel("tick")
    battle.room:cancel("watch")
    local open = register().open
    for place = #open, 1, -1 do
        if open[place].room == battle.room or not open[place].room:exists() then
            table.remove(open, place)
        end
    end
end

function field.forget(battle: any)
    battle.room:set("battle", nil)
end

function field.is_up(fighter: any): boolean
    return fighter ~= nil and not fighter.dead and not fighter.gone
end

function field.distance(one: Spot, other: Spot): number
    return math.max(math.abs(one.x - other.x), math.abs(one.y - other.y))
end

function field.reaches(fighter: any, other: Spot, range: number): boolean
    local distance = field.distance(fighter, other)
    return distance <= range
        and (distance <= 1 or range == math.huge or fighter.battle.grid:is_clear(fighter, other, field.OPEN))
end

function field.at(battle: any, x: number, y: number): any
    for _, fighter in battle.fighters do
        if fighter.x == x and fighter.y == y and not fighter.dead then
            return fighter
        end
    end
    return nil
end

function field.is_free(battle: any, x: number, y: number): boolean
    return battle.grid:get(x, y) == field.OPEN and not field.at(battle, x, y)
end

function field.free_spot(battle: any, near: Spot): Spot
    local best, least = near, math.huge
    for _, spot in battle.grid:find(field.OPEN) :: { Spot } do
        local distance = 2 * math.abs(spot.x - near.x) + math.abs(spot.y - near.y)
        if distance < least and not field.at(battle, spot.x, spot.y) then
            best, least = spot, distance
        end
    end
    return best
end

function field.is_enemy(fighter: any, other: any): boolean
    return other.side ~= fighter.side and fighter.spares ~= other
end

local function those(fighter: any, are_enemies: boolean): { any }
    local found = {}
    for _, other in fighter.battle.fighters do
        if
            not other.dead
            and (if are_enemies then field.is_enemy(fighter, other) else other.side == fighter.side)
        then
            table.insert(found, other)
        end
    end
    return found
end

-- Those who are standing.
function field.enemies(fighter: any): { any }
    return those(fighter, true)
end

-- It is one of them itself.
function field.allies(fighter: any): { any }
    return those(fighter, false)
end

function field.nearest(from: Spot, others: { any }): any
    local best = nil
    for _, other in others do
        best = if not best or field.distance(from, other) < field.distance(from, best) then other else best
    end
    return best
end

function field.find(fighter: any, text: string): any
    for _, other in fighter.battle.fighters do
        if other.mark == text then
            return other
        end
    end
    if text == "me" or text == "self" then
        return fighter
    elseif tonumber(text) then
        return nil
    end
    -- One character's whole name never stands for another.
    local named = game.player(text)
    for _, other in if named then fighter.battle.fighters else {} do
        if other.hero and other.name:lower() == text:lower() then
            return other
        end
    end
    local found = words.choose(field.enemies(fighter), text) or words.choose(fighter.battle.fighters, text)
    return if named and found and found.hero then nil else found
end

-- Reads "NAME [TARGET]", where NAME is one of some rows. The third result is a complaint.
function field.choose_with_target(fighter: any, rows: { any }, text: string): (any, any, string?)
    local whole, name, last = words.choose(rows, text), typed.last(text)
    local row = words.choose(rows, (name:gsub(" at$", ""):gsub(" on$", "")))
    local target = row and field.find(fighter, last)
    if target and (not whole or #last == 1) then
        return row, target
    end
    return whole or row, nil, if row and not whole then "Nobody here answers to that. See 'field'." else nil
end

-- Tells the whole field, with `fighter` as the actor.
function field.say(fighter: any, template: string, values: { [string]: string }?, target: any)
    local battle = fighter.battle
    if not fighter.gone then
        battle.has_news = true
        hooks.fire("narrating", battle)
        fighter.thing:act(
            template,
            { values = values, target = if target and not target.gone then target.thing else fighter.thing }
        )
    end
end

-- Something for a hero to read as it enters. On a terminal it waits a tick, so that it comes under the field and not over it.
function field.brief(fighter: any, text: string)
    fighter.briefing = fighter.briefing or {}
    table.insert(fighter.briefing, text)
end

function field.has_room(battle: any): boolean
    return #battle.fighters < #MARKS
end

-- `fighter` has its figures, its `thing` and its `name`.
function field.add(battle: any, fighter: any, side: string, near: Spot)
    local unused = MARKS
    for _, other in battle.fighters do
        unused = unused:gsub(other.mark, "")
    end
    local spot = field.free_spot(battle, near)
    fighter.battle, fighter.side, fighter.x, fighter.y = battle, side, spot.x, spot.y
    -- Foes have the first letters, which are the ones most typed.
    fighter.mark = if fighter.hero and battle.mode == "journey" then unused:sub(-1) else unused:sub(1, 1)
    fighter.bears, fighter.step_at, fighter.blow_at, fighter.streak = {}, battle.clock, battle.clock, 0
    fighter.id = fighter.thing:id()
    if fighter.hero then
        fighter.thing:set("field", battle.room)
    end
    table.insert(battle.fighters, fighter)
    battle.has_news = true
end

function field.remove(fighter: any)
    local battle = fighter.battle
    fighter.gone, battle.has_news = true, true
    if fighter.hero and fighter.thing:exists() then
        fighter.thing:set("field", nil)
    end
    table.remove(battle.fighters, table.find(battle.fighters, fighter))
end

return field
