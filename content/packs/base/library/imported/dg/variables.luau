--!strict
-- Reading and setting a trigger's variables. What is not set is an empty text.
local fieldOf = require("library/imported/dg/fields")
local globals = require("library/imported/dg/globals")
local operators = require("library/imported/dg/operators")
local records = require("library/imported/records")
local run = require("library/imported/run")
local things = require("library/imported/things")

local variables = {}

local integer = records.integer

local LONGEST_VALUE = 512
-- `%echo%` and the like, for a line that is put together while the script runs.
local COMMANDS = string.split(
    "door,force,load,purge,teleport,damage,send,echo,echoaround,zoneecho,asound,at,transform,recho,log",
    ","
)
-- In the order in which tbaMUD tries abbreviations.
local TYPED = string.split(
    "north,east,south,west,up,down,at,ask,assist,backstab,bash,buy,cast,close,consider,drink,drop,eat,emote,enter,"
        .. "equipment,exits,examine,flee,fill,follow,get,give,goto,gossip,grab,group,help,hide,hit,hold,inventory,"
        .. "junk,kill,kick,look,leave,list,lock,open,order,put,pick,pour,practice,quaff,quit,rest,read,recite,remove,"
        .. "rescue,say,sacrifice,score,sell,shout,sit,sip,sleep,sneak,stand,steal,tell,take,taste,unlock,use,value,"
        .. "wake,wear,whisper,wield,write",
    ","
)

local function lookUp(name: string): string?
    local own, self = run.current(), run.self()
    return own.values[name] or (self and globals.get(self, name, own.context))
end

function variables.letter_of(text: string, place: number): string
    local first = if place >= 1 and place <= (utf8.len(text) or 0) then utf8.offset(text, place) else nil
    return if first then string.match(text, "^" .. utf8.charpattern, first) or "" else ""
end

local function ofText(text: string, name: string, argument: string): string?
    if name == "strlen" then
        return tostring(utf8.len(text) or #text)
    elseif name == "trim" then
        return operators.trim(text)
    elseif name == "contains" then
        return operators.digit(operators.contains(text, argument))
    elseif name == "car" or name == "cdr" then
        local first, rest = things.first_word(text)
        return if name == "car" then first else rest
    elseif name == "charat" then
        return variables.letter_of(text, integer(argument))
    elseif name == "mudcommand" then
        for _, command in TYPED do
            if text ~= "" and string.sub(command, 1, #text) == text then
                return command
            end
        end
        return text
    end
    return nil
end

-- A field of a value, which may be a text, a handle, a name or a room's number. `path` is names with dots between.
function variables.field(value: string, path: string, argument: string?): string
    local names = string.split(path, ".")
    for place, name in names do
        local own = if place == #names then argument or "" else ""
        local text = ofText(value, name, own)
        local thing: Thing? = nil
        if not text and value ~= "" and run.self() then
            thing = if string.sub(value, 1, 1) == "}"
                then things.with_id(value)
                else records.room(value) or things.item(value) or things.living(value)
        end
        value = text or (if thing then fieldOf(thing, name, own) else "")
    end
    return value
end

local function ofRandom(name: string): string
    local self, here = run.self(), run.here()
    if name == "char" then
        return things.handle(things.anyone(function(other: Thing): boolean
            return not self or not things.is_living(self) or self:notices(other)
        end))
    elseif name == "dir" then
        local exits = if here then here:exits() else {}
        return if #exits > 0 then exits[random(#exits) + 1] else ""
    end
    return tostring(if integer(name) > 0 then random(integer(name)) + 1 else 0)
end

local function ofTime(name: string): string
    local days = game.now() // (24 * 75)
    local parts: { [string]: number } =
        { hour = game.hour(), day = days % 35 + 1, month = days // 35 % 17 + 1, year = days // (35 * 17) }
    return tostring(parts[name] or "")
end

-- The names that the language itself knows, when a field follows.
local function builtIn(name: string, field: string, argument: string): string?
    if name == "random" then
        return ofRandom(field)
    elseif name == "time" then
        return ofTime(field)
    elseif name == "global" then
        return globals.get(nil, field) or ""
    elseif name ~= "people" and name ~= "findmob" and name ~= "findobj" then
        return nil
    end
    local room, count = records.room(field), 0
    if room and name == "findobj" then
        return tostring(#things.within(room, argument))
    end
    local present: { Thing } = if room then room:livings() else {}
    for _, who in present do
        count += if name == "people" or records.number(who) == integer(argument) then 1 else 0
    end
    return tostring(count)
end

-- `get("actor.eq", "wield")` is `%actor.eq(wield)%`.
function variables.get(path: string, argument: string?): string
    local name, fields = string.match(path, "^([^.]*)%.?(.*)$")
    local first, rest = name or "", fields or ""
    local value = lookUp(first) or (if first == "self" then things.handle(run.self()) else nil)
    if rest == "" then
        return value
            or (if first == "global" then tostring(things.FIRST_ROOM_ID) else nil)
            or (if table.find(COMMANDS, first) then `m{first} ` else "")
    elseif value then
        return variables.field(value, rest, argument)
    end
    local field, more = string.match(rest, "^([^.]*)%.?(.*)$")
    local own = builtIn(first, field or "", argument or "") or ""
    return if more and more ~= "" then variables.field(own, more, argument) else own
end

-- Puts the variables into a text that was put together while the script ran.
function variables.fill(text: string): string
    local filled, at = "", 1
    while true do
        local opening = string.find(text, "%", at, true)
        if not opening then
            return filled .. string.sub(text, at)
        end
        filled ..= string.sub(text, at, opening - 1)
        local path, argument, more, stop =
            string.match(text, "^([^%%(]*%.[^%%(]*)(%b())([^%%]*)%%?()", opening + 1)
        if path and argument and more then
            local value = variables.get(string.lower(path), variables.fill(string.sub(argument, 2, -2)))
            filled ..= if more == "" then value else variables.field(value, string.lower(string.sub(more, 2)))
        else
            path, stop = string.match(text, "^([^%%]*)%%?()", opening + 1)
            filled ..= if path == "" then "%" else variables.get(string.lower(path or ""))
        end
        at = tonumber(stop) or #text + 1
    end
end

function variables.set(name: string, value: string)
    local cut = if #value > LONGEST_VALUE then utf8.offset(value, 0, LONGEST_VALUE) else nil
    run.current().values[string.lower(name)] = if cut then string.sub(value, 1, cut - 1) else value
end

function variables.unset(words: string)
    local name, self = string.lower((things.first_word(words))), run.self()
    if not (self and globals.remove(self, name)) then
        run.current().values[name] = nil
    end
end

-- Moves a variable from this run to the script's owner.
function variables.global(words: string)
    local name, own, self = string.lower((things.first_word(words))), run.current(), run.self()
    if self and own.values[name] then
        globals.set(self, name, own.values[name], own.context)
        own.values[name] = nil
    end
end

function variables.context(number: string)
    run.current().context = tostring(integer(number))
end

-- Copies a variable to whatever has this id.
function variables.remote(name: string, id: string)
    local value = lookUp(string.lower(name))
    local holder, isFound = globals.holder((things.first_word(id)))
    if value and isFound then
        local isPlayer = holder and holder:kind() == "player"
        globals.set(holder, string.lower(name), value, if isPlayer then "0" else run.current().context)
    end
end

function variables.remote_delete(name: string, id: string)
    local holder, isFound = globals.holder((things.first_word(id)))
    if isFound then
        globals.remove(holder, string.lower(name))
    end
end

return variables
