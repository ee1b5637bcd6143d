--!strict

local kit = require("scripts/kit")

-- No machine's name and owner come to more words than this.
local MOST_WORDS = 8
local NO_SUCH_MACHINE = "There is no such machine here. Only mechanical summons can be repaired."

local function words_of(text: string): { string }
    local list = {}
    for word in text:lower():gmatch("%S+") do
        table.insert(list, word)
    end
    return list
end

local function health(machine: Thing): number
    return machine:figure("hp") / machine:figure("max_hp")
end

-- Each word must begin a word of its name or its owner's, as in "bea's wagon".
local function answers_to(machine: Thing, caster: Thing, typed: { string }): boolean
    local owner = kit.master(machine)
    local names = ` {owner:name()}'s {machine:name()}s`
        .. (if owner == caster then " my" else "")
        .. (if machine:definition() == "summoners:sun_engine" then " hod" else "")
    for _, word in typed do
        if not names:lower():find(` {word}`, 1, true) then
            return false
        end
    end
    return true
end

-- The worst damaged that is meant and in reach. A stranger's must be named, and be in the room.
local function patient_of(caster: Thing, text: string): (Thing?, string?)
    local worst: Thing? = nil
    local is_any_afar, typed = false, words_of(text)
    if #typed > MOST_WORDS then
        return nil, NO_SUCH_MACHINE
    end
    for _, player in game.players() do
        local is_ally = caster:is_ally(player)
        for _, machine in player:followers() do
            if
                machine:has_tag("mechanical")
                and (is_ally or text ~= "")
                and answers_to(machine, caster, typed)
            then
                if machine:room() ~= caster:room() and not (is_ally and caster:rank("long_spanner") > 0) then
                    is_any_afar = is_any_afar or (is_ally and health(machine) < 1)
                elseif not worst or health(machine) < health(worst) then
                    worst = machine
                end
            end
        end
    end
    if worst and health(worst) < 1 then
        return worst, nil
    elseif is_any_afar then
        return nil, "You must stand beside a machine to repair it, until you learn the long spanner."
    elseif worst or text == "" then
        return nil, "Nothing here needs repair."
    end
    return nil, NO_SUCH_MACHINE
end

on.prepare(function(cast)
    local _, refusal = patient_of(cast.caster, cast.text)
    return refusal
end)

on.cast(function(cast)
    local caster = cast.caster
    local machine = patient_of(caster, cast.text)
    if machine then
        local before = machine:figure("hp")
        machine:restore("hp", kit.power(caster, tune.percent))
        local owner = kit.master(machine)
        local values = {
            machine = machine:name():gsub("^an? ", ""),
            whose = if owner == caster then "your" else `{owner:name()}'s`,
            amount = tostring(machine:figure("hp") - before),
            state = `{machine:figure("hp")}/{machine:figure("max_hp")}`,
        }
        caster:act("You repair {whose} {machine} for {amount}, to {state}.", { to = "self", values = values })
        if owner ~= caster then
            caster:act("{Actor} repairs your {machine} for {amount}.", { to = owner, values = values })
        end
    end
end)
