--!strict
-- The verbs of a set of bells, carried or on a frame.

local noise = require("scripts/noise")
local notes = require("scripts/notes")

local SWING_SECONDS = 2
local JARRED_SECONDS = 6

-- Elsewhere, `ring` and `listen` may be meant for something else.
local function is_in_valley(who: Thing): boolean
    return string.match(who:room():id(), "^foundry:") ~= nil
end

local function ring(ringer: Thing, note: string)
    ringer:act("{Actor} {ring|rings} the {note} bell.", { values = { note = note } })
    local foes = ringer:foes()
    local matched = false
    for _, foe in foes do
        if foe:kind() == "monster" and notes.sound(note, foe, ringer) then
            matched = true
        end
    end
    if #foes == 0 then
        ringer:tell("Nothing cracks. A thing must be fighting you before it will listen.")
    elseif not matched then
        ringer:tell("Nothing takes up the note, and it jars your arm to the shoulder.")
    end
    ringer:mark("swinging", if matched or #foes == 0 then SWING_SECONDS else JARRED_SECONDS)
    noise.make(ringer)
end

on.verb("ring", function(event)
    local note = notes.named(event.text)
    if not note then
        if not is_in_valley(event.who) then
            return false
        end
        event.who:act("Which? You can `ring low`, `ring middle` or `ring high`.", { to = "self" })
    elseif event.who:has_mark("swinging") then
        event.who:tell("Your arm is not ready for another stroke.")
    else
        ring(event.who, note)
    end
    return true
end)

on.verb("damp", function(event)
    if event.who:remove_effect("ringing") then
        event.who:act("{Actor} {press|presses} the bells to {your|their} chest, and they stop.")
    else
        event.who:tell("Your bells are quiet already.")
    end
end)

on.verb("listen", function(event)
    local heard = false
    for _, other in event.who:room():livings() do
        if other:kind() == "monster" and event.who:notices(other) then
            local note, sound = notes.of(other)
            if note and sound then
                heard = true
                event.who:act(
                    "{Target} {sound}: that is the {note} bell.",
                    { target = other, to = "self", values = { sound = sound, note = note } }
                )
            end
        end
    end
    if not heard and is_in_valley(event.who) then
        event.who:tell("There is plenty to hear, but nothing close by has one plain note of its own.")
        return true
    end
    return heard
end)
