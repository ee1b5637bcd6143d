--!strict
-- All that a translated mob program calls. Texts keep their `$n` and the like, which are filled in here.
local checks = require("library/imported/mobprog/checks")
local codes = require("library/imported/mobprog/codes")
local commands = require("library/imported/commands")
local deeds = require("library/imported/deeds")
local own = require("library/imported/mobprog/commands")
local records = require("library/imported/records")
local run = require("library/imported/run")
local spells = require("library/imported/spells")
local things = require("library/imported/things")

export type Heading = { dialect: string, off: boolean? }
export type Program = { heading: Heading, body: () -> () }

local aim, echoed, fill, integer = codes.aim, codes.echoed, codes.fill, records.integer

local DELAY_TIMER = "delay"
local MOST_CALLS = 5
local LONGEST_PAUSE = 24 * 3600

local mobprog = {
    -- How often the old games gave a monster its turn.
    TURN_SECONDS = 4,

    check = checks.check,
    figure = checks.figure,
    load_monster = own.load_monster,
    load_item = own.load_item,
    purge = own.purge,
    transfer = own.transfer,
    transfer_group = own.transfer_group,
    transfer_item = own.transfer_item,
    force = own.force,
    force_group = own.force_group,
    force_kind = own.force_kind,
    as = own.as,
    damage = own.damage,
    restore = own.restore,
    slay = own.slay,
    alter = own.alter,
    remove = own.remove,
    open_passage = own.open_passage,
    close_passage = own.close_passage,
    peace = own.peace,
}

local loadModule: any = nil

-- `call` needs the pack's own `require`.
function mobprog.load_with(load: any)
    loadModule = load
end

function mobprog.script(heading: Heading, body: () -> ()): Program
    return { heading = heading, body = body }
end

-- A room or an item can speak, and hand over what it has loaded onto the floor.
function mobprog.perform(verb: string, words: string?)
    local self, here, text = run.self(), run.here(), fill(words or "")
    if not self or not here then
        return
    elseif self:kind() == "monster" then
        commands.perform(verb, text)
    elseif verb == "say" or verb == "emote" then
        commands.utter(self, verb, text)
    elseif verb == "give" then
        local what, whom = things.first_word(text)
        local item, taker = things.among(things.items_in(here), what), things.living_here(whom)
        if item and taker and records.of(item) then
            item:move_to(taker)
        end
    end
end

function mobprog.say(words: string)
    mobprog.perform("say", words)
end

function mobprog.emote(words: string)
    mobprog.perform("emote", words)
end

function mobprog.social(verb: string, words: string?)
    commands.social(verb, aim(words or ""))
end

function mobprog.echo(text: string)
    deeds.echo(echoed(text))
end

-- SMAUG allows a colour before the name as well.
local function addressed(name: string, text: string): (Thing?, string)
    if string.match(name, "^[_*]%a%a%a$") then
        name, text = things.first_word(text)
    end
    return things.living_here(aim(name)), echoed(text)
end

function mobprog.send(name: string, text: string)
    deeds.tell(addressed(name, text))
end

function mobprog.echo_around(name: string, text: string)
    deeds.echo_around(addressed(name, text))
end

function mobprog.echo_nearby(text: string)
    deeds.echo_nearby(echoed(text))
end

function mobprog.echo_in_zone(text: string)
    local here = run.here()
    if here then
        deeds.echo_in_zone(records.number(here), echoed(text))
    end
end

function mobprog.echo_everywhere(text: string)
    deeds.echo_between(-1, math.huge, echoed(text))
end

function mobprog.log(text: string)
    print(fill(text))
end

function mobprog.kill(name: string)
    commands.perform("kill", aim(name))
end

function mobprog.assist(name: string)
    commands.perform("assist", aim(name))
end

function mobprog.junk(name: string)
    commands.perform("junk", aim(name))
end

function mobprog.flee()
    local self = run.self()
    if self and self:is_alive() then
        self:flee()
    end
end

function mobprog.hunt(name: string)
    deeds.hunt(aim(name))
end

function mobprog.go_to(place: string)
    deeds.go_to(aim(place))
end

function mobprog.at(place: string, deed: () -> ())
    run.at(things.place(aim(place)), deed)
end

function mobprog.cast(spell: string, target: string)
    spells.cast(spell, aim(target))
end

-- SMAUG counts quarters of a second.
function mobprog.pause(pulses: string)
    run.wait(math.clamp(if integer(pulses) > 0 then integer(pulses) else 4, 1, LONGEST_PAUSE) / 4)
end

-- Makes someone `$q`.
function mobprog.remember(name: string)
    local self, who = run.self(), things.living(aim(name))
    if self then
        self:set("target", who and who:id())
    end
end

function mobprog.forget()
    mobprog.remember("")
end

function mobprog.cancel()
    local self = run.self()
    if self then
        self:cancel(DELAY_TIMER)
        self:set("is_delayed", nil)
    end
end

-- Runs the owner's `delay` program after this many turns.
function mobprog.delay(turns: string)
    local self = run.self()
    mobprog.cancel()
    if self and integer(turns) > 0 then
        self:set("is_delayed", true)
        self:after(math.min(integer(turns) * mobprog.TURN_SECONDS, LONGEST_PAUSE), DELAY_TIMER)
    end
end

-- `names` are those of its `$n`, `$o` and `$p`.
function mobprog.call(module: string, names: string)
    local current = run.current()
    local program: Program, outer = loadModule(module), current.values
    local who, rest = things.first_word(names)
    local item, other = things.first_word(rest)
    if current.loops < MOST_CALLS and not program.heading.off then
        current.values = {
            dialect = program.heading.dialect,
            n = things.handle(things.living_here(aim(who))),
            o = things.handle(things.item(aim(item))),
            p = things.handle(things.item(aim(other))),
        }
        current.loops += 1
        program.body()
        current.loops -= 1
        current.values = outer
    end
end

return mobprog
