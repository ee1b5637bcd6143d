--!strict
-- Gives a definition the hooks that its triggers need, and no others.
local acts = require("library/imported/acts")
local commands = require("library/imported/commands")
local dg = require("library/imported/dg")
local firing = require("library/imported/dg/firing")
local handling = require("library/imported/dg/handling")
local records = require("library/imported/records")
local run = require("library/imported/run")
local things = require("library/imported/things")
local traits = require("library/imported/traits")
local typed = require("library/imported/dg/typed")

local by, fire, matters = firing.by, firing.fire, firing.matters

local function never(_: number): boolean
    return false
end

local function hear(set: firing.Set, self: Thing, who: Thing, text: string)
    if self:kind() == "room" or traits.position(self) ~= "sleeping" then
        fire(set, self, "speech", by(who, { speech = text }), function(heading: dg.Heading)
            return firing.is_heard(heading, text)
        end)
    end
end

local function see(set: firing.Set, self: Thing, who: Thing, sentence: string, verb: string?, target: Thing?)
    fire(
        set,
        self,
        "act",
        by(who, { arg = sentence, victim = things.handle(target) }),
        function(heading: dg.Heading)
            return firing.is_heard(heading, sentence)
                or (verb ~= nil and acts.is_like(heading.phrase or "", self, verb, target))
        end
    )
end

local function recognise(set: firing.Set, self: Thing, who: Thing)
    local memories = if who:exists() and firing.is_alert(self, who) then self:data("memories") else nil
    local command = memories and memories[who:id()]
    if command then
        memories[who:id()] = nil
        if command == "" then
            fire(set, self, "memory", by(who))
        else
            run.start(self, "remembered", { command = command })
        end
    end
end

local function greet(set: firing.Set, self: Thing, who: Thing, direction: string?)
    if set.triggers.act then
        see(set, self, who, acts.arrival(who, direction))
    end
    for _, moment in { "greet", "greet_all" } do
        if set.triggers[moment] and firing.is_alert(self, if moment == "greet" then who else nil) then
            local values = by(who, { direction = acts.opposite(direction) })
            local answer = fire(set, self, moment, values, nil, never)
            -- A refusal puts them back where they came from.
            local back = if answer == 0 and who:exists()
                then who:room():beyond(acts.opposite(direction))
                else nil
            if back then
                run.move_quietly(who, back)
            end
        end
    end
    recognise(set, self, who)
end

local function ofMonster(hooks: any, set: firing.Set, wake: (Thing) -> ())
    local has = set.triggers
    local follow = commands.keep_following(hooks)
    handling.of_monster(hooks, set)
    hooks.enter(function(event: any)
        if matters(event.self, event.who) then
            wake(event.self)
            if not run.is_quiet() then
                greet(set, event.self, event.who, event.direction)
            end
        end
    end)
    hooks.leave(function(event: any)
        follow(event.self, event.who, event.direction)
        if has.act and event.direction and matters(event.self, event.who) then
            see(set, event.self, event.who, acts.departure(event.who, event.direction))
        end
    end)
    if has.entry or has.random or has.memory then
        hooks.move(function(event: any)
            local self = event.self
            if event.direction and run.is_watched(self) then
                wake(self)
                fire(set, self, "entry", {})
                local present: { Thing } = if self:exists() then self:room():livings() else {}
                for _, other in present do
                    recognise(set, self, other)
                end
            end
        end)
    end
    if has.act then
        hooks.action(function(event: any)
            local sentence = acts.deed(event.self, event.who, event.verb, event.text, event.target)
            see(set, event.self, event.who, sentence, event.verb, event.target)
        end)
    end
    if has.fight or has.hit_percent then
        hooks.heartbeat(function(event: any)
            local self, foe = event.self, event.self:foes()[1]
            if foe then
                fire(set, self, "fight", by(foe))
                fire(set, self, "hit_percent", by(foe), function(heading: dg.Heading)
                    return traits.health(self) <= heading.amount
                end)
            end
        end)
    end
    if has.damage then
        hooks.before_harm(function(event: any): number?
            local values = { victim = things.handle(event.self), damage = tostring(event.amount) }
            local answer = fire(set, event.self, "damage", by(event.by, values))
            return if answer == 1 then nil else answer
        end)
    end
    if has.death then
        hooks.die(function(event: any)
            fire(set, event.self, "death", by(event.by))
        end)
    end
end

local function ofRoom(hooks: any, set: firing.Set, wake: (Thing) -> ())
    local has = set.triggers
    handling.of_room(hooks, set)
    if has.enter then
        -- tbaMUD runs it before a walker arrives, and after anyone else does.
        hooks.before_enter(function(event: any): string?
            if not event.direction or not matters(event.self, event.who) then
                return nil
            end
            return firing.refusal(
                fire(set, event.self, "enter", by(event.who, { direction = acts.opposite(event.direction) }))
            )
        end)
    end
    if has.enter or has.login or has.random then
        hooks.enter(function(event: any)
            wake(event.self)
            if not event.direction and matters(event.self, event.who) then
                local isLogin = event.how == "placed" and not run.is_quiet() and has.login
                fire(
                    set,
                    event.self,
                    if isLogin then "login" else "enter",
                    by(event.who, { direction = "none" })
                )
            end
        end)
    end
    if has.reset then
        hooks.reset(function(event: any)
            fire(set, event.self, "reset", {})
        end)
    end
end

local function ofAny(hooks: any, set: firing.Set, owner: string, wake: (Thing) -> ())
    local has = set.triggers
    if has.command or has.door or has.cast or has.consume or (has.random and owner == "item") then
        hooks.typed(function(event: any): boolean
            wake(event.self)
            return typed(set, event.self, event.who, event.word, event.verb, event.text)
        end)
    end
    if has.speech then
        hooks.say(function(event: any)
            hear(set, event.self, event.who, event.text)
        end)
        hooks.timer("hear", function(event: any)
            hear(set, event.self, event.data.who, event.data.text)
        end)
    end
    if has.leave then
        hooks.before_leave(function(event: any): string?
            local self, who = event.self, event.who
            if not event.direction or not matters(self, who) or not firing.is_alert(self, who) then
                return nil
            end
            return firing.refusal(fire(set, self, "leave", by(who, { direction = event.direction })))
        end)
    end
    if owner ~= "room" and (has.load or has.random) then
        hooks.spawn(function(event: any)
            wake(event.self)
            fire(set, event.self, "load", {})
        end)
    end
    if has.time then
        hooks.hour(function(event: any)
            fire(set, event.self, "time", { time = tostring(event.hour) }, function(heading: dg.Heading)
                return heading.amount == event.hour
            end)
        end)
    end
end

local function remembered()
    dg.command(dg.get("command"))
end

-- `lists` has `triggers` and perhaps `spare`, which are modules that `load` requires.
local function attach(hooks: any, lists: any, packTables: any, load: any)
    records.learn(packTables)
    local set: firing.Set = { triggers = {}, spare = {} }
    local bodies: { [string]: () -> () } = { remembered = remembered }
    local owner = "room"
    for _, list in { "triggers", "spare" } do
        for _, module in lists[list] or {} do
            local trigger: dg.Trigger = load(module)
            local heading = trigger.heading
            if not bodies[tostring(heading.number)] then
                owner = heading.owner
                bodies[tostring(heading.number)] = trigger.body
                set.spare[heading.number] = list == "spare"
                for _, moment in heading.when do
                    set.triggers[moment] = set.triggers[moment] or {}
                    table.insert(set.triggers[moment], trigger)
                end
            end
        end
    end
    run.serve(hooks, bodies)
    local wake: (Thing) -> () = function() end
    if set.triggers.random then
        wake = run.pulse(hooks, function(self: Thing)
            fire(set, self, "random", {})
        end)
    end
    ofAny(hooks, set, owner, wake)
    if owner == "monster" then
        ofMonster(hooks, set, wake)
    elseif owner == "room" then
        ofRoom(hooks, set, wake)
    else
        handling.of_item(hooks, set, wake)
    end
end

return { attach = attach }
