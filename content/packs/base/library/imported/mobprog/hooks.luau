--!strict
-- Gives a definition the hooks that its mob programs need, and no others.
local acts = require("library/imported/acts")
local commands = require("library/imported/commands")
local cues = require("library/imported/mobprog/cues")
local deeds = require("library/imported/deeds")
local mobprog = require("library/imported/mobprog")
local own = require("library/imported/mobprog/commands")
local records = require("library/imported/records")
local run = require("library/imported/run")
local traits = require("library/imported/traits")

local fire, integer = cues.fire, records.integer

-- Gear does not wear out here, so this share of blows counts as damaging each piece.
local DAMAGE_PERCENT = 2
-- The moment that each typed verb is, for an item that it names or for a room.
local TYPED: { [string]: string } =
    { look = "look", examine = "look", use = "use", eat = "use", drink = "use", pull = "pull", push = "push" }

local function isAlert(self: Thing, who: Thing): boolean
    return self:kind() ~= "monster" or (#self:foes() == 0 and self:notices(who))
end

local function ofGifts(hooks: any, set: cues.Set)
    if set.give then
        -- Unlike the old games' monsters, it keeps nothing that no program will answer.
        hooks.before_receive(function(event: any): string?
            for _, cue in set.give do
                if cues.is_ready(event.self, cue) and cues.wanting(event.item)(cue) then
                    return nil
                end
            end
            commands.decline(event.self, event.item)
            return ""
        end)
        hooks.give(function(event: any)
            fire(set, event.self, "give", event, cues.wanting(event.item))
        end)
    end
    if set.bribe then
        hooks.coins(function(event: any)
            local function isEnough(cue: cues.Cue): boolean
                return event.amount >= integer(cue.argument)
            end
            if not fire(set, event.self, "bribe", event, isEnough) then
                commands.give_coins(event.self, event.who, event.amount)
            end
        end)
    end
end

local function ofMonster(hooks: any, set: cues.Set, wake: (Thing) -> ())
    ofGifts(hooks, set)
    if set.entry or set.random then
        hooks.move(function(event: any)
            if event.direction and run.is_watched(event.self) then
                wake(event.self)
                fire(set, event.self, "entry", {})
            end
        end)
    end
    if set.fight or set.hit_percent then
        hooks.heartbeat(function(event: any)
            local self, foe = event.self, event.self:foes()[1]
            if foe then
                fire(set, self, "fight", { who = foe })
                fire(set, self, "hit_percent", { who = foe }, function(cue: cues.Cue)
                    return traits.health(self) < integer(cue.argument)
                end)
            end
        end)
    end
    if set.attacked then
        hooks.fight(function(event: any)
            fire(set, event.self, "attacked", event)
        end)
    end
    if set.death then
        hooks.die(function(event: any)
            fire(set, event.self, "death", { who = event.by })
        end)
    end
    if set.exit or set.exit_all then
        -- A program that runs takes the place of the move.
        hooks.before_leave(function(event: any): string?
            local self, who = event.self, event.who
            local function isThatWay(cue: cues.Cue): boolean
                return own.direction(cue.argument) == event.direction
            end
            local isStopped = who:kind() == "player"
                and event.direction
                and (
                    (isAlert(self, who) and fire(set, self, "exit", event, isThatWay))
                    or fire(set, self, "exit_all", event, isThatWay)
                )
            return if isStopped then "" else nil
        end)
    end
end

local function ofItem(hooks: any, set: cues.Set, wake: (Thing) -> ())
    for hook, moment in
        { take = "get", drop = "drop", wear = "wear", wield = "wear", remove = "remove" } :: { [string]: string }
    do
        if set[moment] or (hook == "take" and set.random) then
            hooks[hook](function(event: any)
                if event.item == event.self then
                    wake(event.self)
                    fire(set, event.self, moment, event)
                end
            end)
        end
    end
    if set.damage then
        hooks.harmed(function(event: any)
            if event.blow and chance(DAMAGE_PERCENT) then
                fire(set, event.self, "damage", event)
            end
        end)
    end
    if set.sac then
        hooks.verb("sacrifice", function(event: any): boolean
            local item = event.self
            if event.who:find(event.text) ~= item or item:holder() ~= item:room() or item:is_fixed() then
                return false
            end
            event.who:act("{Actor} {sacrifice|sacrifices} {item}.", { item = item })
            fire(set, item, "sac", event)
            deeds.destroy(item)
            return true
        end)
    end
    if set.look or set.use or set.pull or set.push or set.random then
        hooks.typed(function(event: any): boolean
            local moment = TYPED[event.verb]
            wake(event.self)
            local hasRun = set[moment] ~= nil
                and event.who:find(event.text) == event.self
                and fire(set, event.self, moment, event)
            return hasRun and (moment == "pull" or moment == "push" or event.verb == "use")
        end)
    end
end

local function ofRoom(hooks: any, set: cues.Set)
    if set.death then
        hooks.fall(function(event: any)
            fire(set, event.self, "death", event)
        end)
    end
    if set.sleep or set.rest or set.fight then
        hooks.typed(function(event: any): boolean
            if event.word == "sleep" or event.word == "rest" then
                return fire(set, event.self, event.word, event)
            elseif #event.who:foes() > 0 or event.verb == "kill" then
                fire(set, event.self, "fight", event)
            end
            return false
        end)
    end
end

local function ofAny(hooks: any, set: cues.Set, owner: string, wake: (Thing) -> ())
    local follow = commands.keep_following(hooks)
    hooks.enter(function(event: any)
        local self, who = event.self, event.who
        wake(self)
        if who:kind() == "player" and not run.is_quiet() then
            fire(set, self, "act", event, cues.hearing(acts.arrival(who, event.direction)))
            if self:exists() and who:exists() then
                fire(set, self, if set.greet and isAlert(self, who) then "greet" else "greet_all", event)
            end
        end
    end)
    hooks.leave(function(event: any)
        follow(event.self, event.who, event.direction)
        if event.who:kind() == "player" and event.direction then
            fire(set, event.self, "act", event, cues.hearing(acts.departure(event.who, event.direction)))
            fire(set, event.self, "leave", event)
        end
    end)
    if set.act then
        hooks.action(function(event: any)
            local hears = cues.hearing(acts.deed(event.self, event.who, event.verb, event.text, event.target))
            fire(set, event.self, "act", event, function(cue: cues.Cue)
                return hears(cue) or acts.is_like(cue.argument, event.self, event.verb, event.target)
            end)
        end)
    end
    if set.speech then
        hooks.say(function(event: any)
            fire(set, event.self, "speech", event, cues.hearing(event.text))
        end)
    end
    if owner ~= "room" and (set.load or set.random) then
        hooks.spawn(function(event: any)
            wake(event.self)
            fire(set, event.self, "load", {})
        end)
    end
    if set.hour then
        hooks.hour(function(event: any)
            fire(set, event.self, "hour", {}, function(cue: cues.Cue)
                return integer(cue.argument) == event.hour
            end)
        end)
    end
    hooks.timer("delay", function(event: any)
        event.self:set("is_delayed", nil)
        fire(set, event.self, "delay", {})
    end)
end

-- `lists` has the `owner`'s kind and its `programs`, which are modules that `load` requires.
local function attach(hooks: any, lists: any, packTables: any, load: any)
    records.learn(packTables)
    mobprog.load_with(load)
    local set: cues.Set = {}
    local bodies: { [string]: () -> () } = {}
    for place, row in lists.programs do
        local program: mobprog.Program = load(row.program)
        local key = `program {place}`
        bodies[key] = program.body
        set[row.when] = set[row.when] or {}
        table.insert(set[row.when], { key = key, argument = row.argument, heading = program.heading })
    end
    run.serve(hooks, bodies)
    local wake: (Thing) -> () = function() end
    if set.random then
        wake = run.pulse(hooks, function(self: Thing)
            if self:kind() ~= "monster" or #self:foes() == 0 then
                fire(set, self, "random", {})
            end
        end, mobprog.TURN_SECONDS)
    end
    ofAny(hooks, set, lists.owner, wake)
    if lists.owner == "monster" then
        ofMonster(hooks, set, wake)
    elseif lists.owner == "item" then
        ofItem(hooks, set, wake)
    else
        ofRoom(hooks, set)
    end
end

return { attach = attach }
