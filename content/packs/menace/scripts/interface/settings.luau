--!strict
-- Reading a line of options, such as "female,!pickup,name:Blue Meanie", and showing them.

local ask = require("scripts/ask")
local epitaph = require("scripts/interface/epitaph")
local options = require("scripts/options")
local pack = require("scripts/pack")
local run = require("scripts/run")
local words = require("base:library/words")

local SHORTEST = 4
local USUAL: { [string]: any } = {}
local NAMES = { "male", table.unpack(tables.interface.hardware_options) }
for _, rows in { tables.switches, tables.settings } :: { any } do
    for _, row in rows do
        USUAL[row.name] = row.usual
        table.insert(NAMES, row.name)
    end
end
-- The original's longer spellings.
local SPELLINGS: { [string]: string } = { fixinvlet = "fixinv", sortpack = "sort" }

local settings = {}

local function option_named(typed: string): string?
    for _, name in NAMES do
        if SPELLINGS[typed] == name or (#typed >= SHORTEST and name:sub(1, #typed) == typed) then
            return name
        end
    end
    return nil
end

-- Each returns the value to keep, or nothing and why.
local readers: { [string]: (string) -> (string?, string?) } = {}

function readers.dogname(text)
    return words.trimmed(text), nil
end

-- Others see it on the scoreboard.
function readers.name(text)
    if text:find("[^%w '.-]") then
        return nil, "A name is made of letters, digits and spaces."
    end
    return words.trimmed(text), nil
end

-- Kinds that are left out come last.
function readers.packorder(text)
    local order = ""
    for _, symbol in (words.trimmed(text) .. USUAL.packorder):split("") do
        if not USUAL.packorder:find(symbol, 1, true) then
            return nil, `packorder takes only these symbols: {USUAL.packorder}`
        end
        order ..= if order:find(symbol, 1, true) then "" else symbol
    end
    return order, nil
end

function readers.endgame(text)
    if not epitaph.read_wishes(text) then
        return nil, "endgame takes any of these: own scores/5 top scores/4 around my score"
    end
    return words.trimmed(text), nil
end

function readers.graphics(text)
    if #text > #USUAL.graphics or text:find("[^ -~]") then
        return nil, `graphics takes up to {#USUAL.graphics} plain characters. See 'help options'.`
    end
    return text .. USUAL.graphics:sub(#text + 1), nil
end

-- Adds one to `changes`, or says what is wrong with it.
local function read(entry: string, changes: { [string]: any }): string?
    local head, value = entry:match("^([^:]*):(.*)$")
    local typed = (head or entry):lower():gsub("[%s_]", "")
    local negated = typed:match("^!(.*)") or typed:match("^no(.*)")
    local name = option_named(negated or typed)
    if not name then
        return `There is no option '{options.cut(words.trimmed(head or entry))}'. 'options' lists them.`
    elseif table.find(tables.interface.hardware_options, name) then
        return `{name} was for the terminals of 1987, and is not needed here.`
    elseif not readers[name] then
        changes[if name == "male" then "female" else name] = (negated == nil) ~= (name == "male")
        return if value then `{name} takes no value. It is '{name}' or '!{name}'.` else nil
    elseif negated or value == "" then
        changes[name] = USUAL[name]
        return nil
    elseif not value then
        return `{name} needs a value after a colon. '!{name}' puts it back as it was.`
    end
    local kept, why = readers[name](options.cut(value))
    changes[name] = kept
    return why
end

-- `graphics` takes the rest of the line, since a comma may be one of its characters.
local function entries(line: string): { string }
    local parts, list = line:split(","), {}
    for place, part in parts do
        if part:lower():match("^%s*grap%a*:") then
            table.insert(list, table.concat(parts, ",", place))
            break
        end
        table.insert(list, part)
    end
    return list
end

local function show(player: Thing)
    local all, lines = options.of(player), {}
    for _, switch in tables.switches do
        table.insert(lines, `{switch.name} is {if all[switch.name] then "on" else "off"}: it {switch.means}.`)
    end
    for _, setting in tables.settings do
        local value = all[setting.name]
        table.insert(lines, if value == "" then `{setting.name} is not set.` else `{setting.name}:{value}`)
    end
    table.insert(lines, "Change them like this: options time,!pickup,dogname:Fang")
    player:page(table.concat(lines, "\n"))
end

-- A line with any mistake in it changes nothing.
function settings.change(player: Thing, line: string)
    local changes: { [string]: any } = {}
    for _, entry in entries(line) do
        local why = if words.trimmed(entry) == "" then nil else read(entry, changes)
        if why then
            player:tell(why)
            return
        end
    end
    if not next(changes) then
        show(player)
        return
    end
    local sheet = player:sheet() or player:new_sheet()
    sheet.options = sheet.options or {}
    for name, value in changes do
        sheet.options[name] = value
    end
    if run.open(player) then
        run.hero.options = options.of(player)
        pack.refit()
    end
    player:tell("Your options are set.")
end

function ask.answers.set_options(line: string)
    if line == "" then
        run.note("Never mind.")
    else
        settings.change(run.player, if line == "?" then "" else line)
    end
end

return settings
