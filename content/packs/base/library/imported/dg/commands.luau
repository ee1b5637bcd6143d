--!strict
-- The commands of DG scripts. Each takes its words as texts.
local commands = require("library/imported/commands")
local deeds = require("library/imported/deeds")
local globals = require("library/imported/dg/globals")
local records = require("library/imported/records")
local run = require("library/imported/run")
local spells = require("library/imported/spells")
local things = require("library/imported/things")
local traits = require("library/imported/traits")
local variables = require("library/imported/dg/variables")

local own = {}

local integer = records.integer

local DIRECTIONS = string.split("north,east,south,west,up,down,northwest,northeast,southeast,southwest", ",")
local LONGEST_PAUSE = 7 * 24 * 3600

-- `10` is in tenths of a second, `10 s` in seconds and `10 t` in game hours. `until 14:30` is a time of day.
function own.pause(time: string)
    local clock = string.match(time, "^until%s+(%d+)")
    local unit = string.match(time, "^%s*%d+%s*(%a)")
    local seconds = integer(time)
        * (if unit == "s" then 1 elseif unit == "t" then spells.HOUR_SECONDS else 0.1)
    if not clock then
        run.wait(math.clamp(seconds, 0.1, LONGEST_PAUSE))
        return
    end
    local hour = (if string.find(time, ":", 1, true) then integer(clock) else integer(clock) // 100) % 24
    local hasLeft = false
    while run.self() and not (hasLeft and game.hour() == hour) do
        hasLeft = hasLeft or game.hour() ~= hour
        run.wait(spells.HOUR_SECONDS)
    end
end

function own.send(name: string, text: string)
    deeds.tell(things.living(name), text)
end

function own.echo_around(name: string, text: string)
    deeds.echo_around(things.living(name), text)
end

function own.echo_in_zone(room: string, text: string)
    deeds.echo_in_zone(integer(room), text)
end

function own.echo_in_rooms(first: string, last: string, text: string)
    deeds.echo_between(integer(first), integer(last), text)
end

function own.at(place: string, deed: () -> ())
    run.at(things.place(place), deed)
end

local function hasBit(flags: string, letter: string, bit: number): boolean
    local number = tonumber(flags)
    return if number then number // bit % 2 == 1 else string.find(flags, letter, 1, true) ~= nil
end

function own.door(place: string, way: string, field: string, value: string)
    local room, direction = things.place(place), nil :: string?
    for _, known in DIRECTIONS do
        direction = direction
            or (if way ~= "" and string.sub(known, 1, #way) == string.lower(way) then known else nil)
    end
    if not room or not direction then
        return
    end
    local beyond = if field == "room" then records.room(value) else nil
    if field == "purge" then
        room:remove_exit(direction)
    elseif beyond then
        room:add_exit(direction, beyond)
    elseif field == "flags" and room:beyond(direction) then
        local shut = if hasBit(value, "c", 4) then "locked" else "closed"
        local state = if hasBit(value, "b", 2) then shut else "open"
        if room:door(direction) then
            room:set_door(direction, state)
        end
        -- An exit with no door stays open, but scripts read back what they set.
        traits.keep(room, direction .. "_door", state)
        traits.keep(room, direction, if hasBit(value, "d", 8) then "warded" else "plain")
    end
end

-- A monster goes to the room `target`. An item goes to someone or into something, and with a `place` is worn.
function own.load(kind: string, number: string, target: string, place: string)
    local self, here = run.self(), run.here()
    local made: Thing? = nil
    if not self then
        return
    elseif string.match(kind, "^[mM]") then
        made = deeds.load_monster(number, if target == "" then here else records.room(target))
    else
        local holder = things.living(target) or (if target ~= "" then things.item(target) else nil)
        local isKept = target == "" and self:kind() == "monster"
        made = deeds.load_item(number, holder or (if isKept then self else here))
        if made and holder and place ~= "" and things.is_living(holder) then
            commands.have(holder, if made:weapon_class() then "wield" else "wear", things.handle(made))
        end
    end
    if made then
        variables.set("lastloaded", things.handle(made))
    end
end

function own.purge(name: string)
    if name == "" then
        deeds.clear_room()
    elseif string.sub(name, 1, 1) == "}" then
        deeds.destroy(things.living(name) or things.item(name))
    else
        deeds.destroy(things.living_here(name) or things.item(name))
    end
end

function own.damage(name: string, amount: string)
    deeds.damage(things.living(name), integer(amount))
end

function own.transform(number: string)
    local self = run.self()
    local record = self and records.numbered(self:kind(), (string.gsub(number, "^%-", "")))
    if self and record and record.name and record.name ~= "" then
        self:rename(record.name)
        self:set("old_number", math.abs(integer(number)))
    end
end

-- An item sends itself to a room, and a room sends its items.
function own.move(name: string, place: string)
    local self, here = run.self(), run.here()
    local room = things.place(if place == "" then name else place)
    if self and here and room then
        local items: { Thing } = if self:kind() == "item"
            then { self }
            else things.all_among(things.items_in(here), name)
        for _, item in items do
            if not item:is_bound() then
                item:move_to(room)
            end
        end
    end
end

function own.log(text: string)
    print(text)
end

function own.kill(name: string)
    commands.perform("kill", name)
end

function own.junk(name: string)
    commands.perform("junk", name)
end

function own.follow(name: string)
    commands.perform("follow", name)
end

-- When they next meet, it runs `command`, or else its `memory` trigger.
function own.remember(name: string, command: string)
    local self, who = run.self(), things.living(name)
    if self and who and who:kind() == "player" then
        self:data("memories", {})[who:id()] = command
    end
end

function own.forget(name: string)
    local self, who = run.self(), things.living(name)
    if self and who then
        self:data("memories", {})[who:id()] = nil
    end
end

function own.set_timer(hours: string)
    local self, timer = run.self(), "timer"
    if self and self:kind() == "item" then
        self:cancel(timer)
        traits.keep(self, "timer", integer(hours))
        if integer(hours) > 0 then
            self:after(math.min(integer(hours) * spells.HOUR_SECONDS, LONGEST_PAUSE), timer)
        end
    end
end

function own.set_value(place: string, value: string)
    local self = run.self()
    if self then
        traits.keep(self, `val{integer(place)}`, integer(value))
    end
end

function own.attach(number: string, id: string)
    local thing = things.with_id(id)
    if thing then
        globals.attach(thing, tostring(integer(number)), true)
    end
end

function own.detach(number: string, id: string)
    local thing = things.with_id(id)
    if thing then
        globals.attach(thing, if number == "all" then number else tostring(integer(number)), false)
    end
end

-- Sets a variable to one word of a text.
function own.extract(name: string, place: string, text: string)
    local word, rest = "", text
    for _ = 1, math.min(integer(place), #text) do
        word, rest = things.first_word(rest)
    end
    variables.set(name, string.lower(word))
end

function own.letter(name: string, place: string, text: string)
    variables.set(name, variables.letter_of(text, integer(place)))
end

-- Sets a variable to whatever has an id, or to the nearest `mob`, `obj` or `room` of a name.
function own.make_handle(name: string, kind: string, called: string)
    local thing = if kind == "mob"
        then things.living(called)
        elseif kind == "obj" then things.item(called)
        elseif kind == "room" then (if called == "" then run.here() else things.place(called))
        else things.with_id(kind)
    variables.set(name, things.handle(thing))
end

return own
