--!strict
-- The `mob` and `mp` commands that move, make or hurt things. Each takes its words as texts.
local alignment = require("library/alignment")
local codes = require("library/imported/mobprog/codes")
local commands = require("library/imported/commands")
local deeds = require("library/imported/deeds")
local records = require("library/imported/records")
local run = require("library/imported/run")
local things = require("library/imported/things")

local own = {}

local aim, fill, integer = codes.aim, codes.fill, records.integer

local DIRECTIONS = string.split("north,east,south,west,up,down,northeast,northwest,southeast,southwest", ",")

function own.direction(number: string): string?
    return DIRECTIONS[integer(number) + 1]
end

function own.load_monster(number: string)
    deeds.load_monster(number, run.here())
end

-- ROM's `place` is `R` for the room or `W` to wear it. A room or an item has no hands, so its items go on the floor.
function own.load_item(number: string, _level: string, place: string)
    local self = run.self()
    local isHeld = self and self:kind() == "monster" and not string.match(place, "^[rR]")
    local made = deeds.load_item(number, if isHeld then self else run.here())
    if made and string.match(place, "^[wW]") then
        commands.perform(if made:weapon_class() then "wield" else "wear", things.handle(made))
    end
end

function own.purge(name: string)
    if name == "" then
        deeds.clear_room()
    else
        deeds.destroy(things.living_here(aim(name)) or things.item(aim(name)))
    end
end

local function eachOfGroup(name: string, deed: (Thing) -> ())
    local one = things.living_here(aim(name))
    local members: { Thing } = if one then one:allies() else {}
    for _, member in members do
        if member:exists() then
            deed(member)
        end
    end
end

local function destination(place: string): Thing?
    return if place == "" then run.here() else things.place(aim((things.first_word(place))))
end

function own.transfer(name: string, place: string)
    local room = destination(place)
    deeds.each(aim(name), function(who: Thing)
        if room and (name ~= "all" or who:kind() == "player") then
            run.move_quietly(who, room)
        end
    end)
end

function own.transfer_group(name: string, place: string)
    local room = destination(place)
    eachOfGroup(name, function(who: Thing)
        if room then
            run.move_quietly(who, room)
        end
    end)
end

function own.transfer_item(name: string, place: string)
    local item, room = things.item(aim(name)), destination(place)
    if item and room and not item:is_bound() then
        item:move_to(room)
    end
end

function own.force(name: string, line: string)
    commands.force(aim(name), fill(line))
end

function own.force_group(name: string, line: string)
    eachOfGroup(name, function(who: Thing)
        commands.force(things.handle(who), fill(line))
    end)
end

function own.force_kind(number: string, line: string)
    local record = records.numbered("monster", number)
    local monsters: { Thing } = if record then game.monsters(record.id) else {}
    for _, monster in monsters do
        if monster ~= run.self() and monster:exists() and #monster:foes() == 0 then
            commands.force(things.handle(monster), fill(line))
        end
    end
end

-- Has another monster do a program's own command.
function own.as(name: string, deed: () -> ())
    local current = run.current()
    local self, at = current.self, current.at
    deeds.each(aim(name), function(who: Thing)
        if who:kind() == "monster" then
            current.self, current.at = who, nil
            deed()
            current.self, current.at = self, at
        end
    end)
end

-- ROM's is between two amounts, and spares the last hit point unless `kills` is given. SMAUG's is one amount.
function own.damage(name: string, least: string, most: string, kills: string)
    local isRom = run.current().values.dialect == "rom"
    deeds.each(aim(name), function(victim: Thing)
        local amount = integer(least)
            + (if isRom then random(math.max(0, integer(most) - integer(least)) + 1) else 0)
        if isRom and kills == "" then
            amount = math.min(amount, victim:figure("hp") - 1)
        end
        deeds.damage(victim, math.max(0, amount))
    end)
end

function own.restore(name: string, amount: string)
    deeds.damage(things.living_here(aim(name)), -math.max(0, integer(amount)))
end

-- Only a monster can be changed, but for a player's alignment.
function own.alter(name: string, field: string, value: string)
    local who = things.living_here(aim(name))
    field = string.lower(field)
    if who and field == "align" then
        alignment.set(who, integer(value))
    elseif not who or who:kind() ~= "monster" then
        return
    elseif field == "short" then
        who:rename(fill(value))
    else
        who:describe(fill(value))
    end
end

function own.slay(name: string)
    local victim = things.living_here(aim(name))
    if victim and victim ~= run.self() then
        deeds.damage(victim, victim:figure("hp") + 1)
    end
end

-- Takes the imported items of one number from someone, or all of them.
function own.remove(name: string, number: string)
    local victim = things.living_here(aim(name))
    local items: { Thing } = if victim then things.items_in(victim) else {}
    for _, item in items do
        if
            item:exists()
            and records.of(item)
            and (number == "all" or records.number(item) == integer(number))
        then
            item:destroy()
        end
    end
end

function own.open_passage(from: string, to: string, way: string)
    local room, beyond, direction = records.room(from), records.room(to), own.direction(way)
    if room and beyond and direction and not room:beyond(direction) then
        room:add_exit(direction, beyond)
        room:data("passages", {})[direction] = true
    end
end

-- Only one that a program opened can be closed.
function own.close_passage(from: string, way: string)
    local room, direction = records.room(from), own.direction(way)
    if room and direction and room:data("passages", {})[direction] then
        room:remove_exit(direction)
        room:data("passages", {})[direction] = nil
    end
end

function own.peace(name: string)
    deeds.each(if name == "" then "all" else aim(name), function(who: Thing)
        for _, foe in who:foes() do
            who:make_peace(foe)
        end
    end)
end

return own
