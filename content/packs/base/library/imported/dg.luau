--!strict
-- All that a translated tbaMUD trigger calls. docs/builders/imported-scripts.md shows one.
local commands = require("library/imported/commands")
local deeds = require("library/imported/deeds")
local operators = require("library/imported/dg/operators")
local own = require("library/imported/dg/commands")
local records = require("library/imported/records")
local run = require("library/imported/run")
local spells = require("library/imported/spells")
local things = require("library/imported/things")
local variables = require("library/imported/dg/variables")

export type Heading = {
    number: number,
    owner: string,
    when: { string },
    -- A chance in percent for most. It is the least of a bribe, the hour of a time, and where an item must be.
    amount: number,
    phrase: string?,
    off: boolean?,
}
export type Trigger = { heading: Heading, body: () -> () }

-- tbaMUD ends a trigger whose loops have turned more often than this.
local MOST_LOOPS = 100

local dg = {
    get = variables.get,
    field = variables.field,
    set = variables.set,
    unset = variables.unset,
    global = variables.global,
    context = variables.context,
    remote = variables.remote,
    remote_delete = variables.remote_delete,
    extract = own.extract,
    letter = own.letter,
    make_handle = own.make_handle,

    holds = operators.holds,
    digit = operators.digit,
    equal = operators.equal,
    unequal = operators.unequal,
    less = operators.less,
    greater = operators.greater,
    at_most = operators.at_most,
    at_least = operators.at_least,
    contains = operators.contains,
    add = operators.add,
    subtract = operators.subtract,
    multiply = operators.multiply,
    divide = operators.divide,

    echo = deeds.echo,
    send = own.send,
    echo_around = own.echo_around,
    echo_nearby = deeds.echo_nearby,
    echo_in_zone = own.echo_in_zone,
    echo_in_rooms = own.echo_in_rooms,
    log = own.log,

    pause = own.pause,
    at = own.at,
    door = own.door,
    load = own.load,
    purge = own.purge,
    teleport = deeds.teleport,
    damage = own.damage,
    transform = own.transform,
    move = own.move,
    force = commands.force,
    cast = spells.cast,
    affect = spells.affect,
    attach = own.attach,
    detach = own.detach,
    set_timer = own.set_timer,
    set_value = own.set_value,

    perform = commands.perform,
    social = commands.social,
    kill = own.kill,
    junk = own.junk,
    follow = own.follow,
    go_to = deeds.go_to,
    hunt = deeds.hunt,
    remember = own.remember,
    forget = own.forget,
}

function dg.script(heading: Heading, body: () -> ()): Trigger
    return { heading = heading, body = body }
end

function dg.say(words: string)
    commands.perform("say", words)
end

function dg.emote(words: string)
    commands.perform("emote", words)
end

-- DG's `return`, which does not end the trigger. An answer of 0 stops the deed, or lets a typed command through.
function dg.answer(value: string)
    run.current().answer = records.integer(value)
end

-- DG's `nop`, for a field that is read only to change it.
function dg.discard(_: string) end

function dg.evaluate(expression: string): string
    return operators.evaluate(expression, variables.fill)
end

function dg.has_looped_enough(): boolean
    local current = run.current()
    current.loops += 1
    return current.loops > MOST_LOOPS
end

-- Returns a test of labels, which holds from the first that fits onwards. With no label it always does.
function dg.switch(value: string): (...string) -> boolean
    local isIn = false
    return function(...: string): boolean
        isIn = isIn or select("#", ...) == 0
        for _, label in { ... } do
            isIn = isIn or operators.equal(value, label)
        end
        return isIn
    end
end

-- Runs a line whose command is in a variable.
function dg.command(line: string)
    local verb, rest = things.first_word(line)
    local first, others = things.first_word(rest)
    local second, remainder = things.first_word(others)
    local name = string.match(string.lower(verb), "^[mow](.+)$") or ""
    local ofOne: { [string]: (string) -> () } = { echo = dg.echo, asound = dg.echo_nearby, purge = dg.purge }
    local ofTwo: { [string]: (string, string) -> () } = {
        send = dg.send,
        echoaround = dg.echo_around,
        zoneecho = dg.echo_in_zone,
        force = dg.force,
        teleport = dg.teleport,
        damage = dg.damage,
    }
    if ofOne[name] then
        ofOne[name](rest)
    elseif ofTwo[name] then
        ofTwo[name](first, others)
    elseif name == "load" then
        dg.load(first, second, things.first_word(remainder))
    elseif name == "door" then
        dg.door(first, second, things.first_word(remainder))
    elseif name == "at" then
        dg.at(first, function()
            dg.command(others)
        end)
    else
        commands.perform(verb, rest)
    end
end

return dg
