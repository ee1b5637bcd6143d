--!strict
-- The three notes, and what each does to a monster that has it.

local notes = {}

local SOUNDS: { [string]: string } = { low = "growls", middle = "hums", high = "whines" }
local WORDS: { [string]: string } = {
    low = "low",
    big = "low",
    deep = "low",
    middle = "middle",
    mid = "middle",
    medium = "middle",
    high = "high",
    small = "high",
    little = "high",
}
local SECONDS_BETWEEN_CRACKS = 20
local GREAT_CRACK_HARM = 25
local GREAT_CRACK_SP = 60

-- The note that a player's words name.
function notes.named(text: string): string?
    for word in string.gmatch(string.lower(text), "%a+") do
        if WORDS[word] then
            return WORDS[word]
        end
    end
    return nil
end

-- The note that a monster always has, and the word for its sound.
function notes.of(monster: Thing): (string?, string?)
    for note, sound in SOUNDS do
        if monster:has_tag(`note_{note}`) then
            return note, sound
        end
    end
    return nil, nil
end

local function crack(monster: Thing, ringer: Thing)
    if monster:has_mark("cracked_lately") then
        ringer:act("{Target} shivers, but will not crack again so soon.", { target = monster, to = "self" })
        return
    end
    monster:mark("cracked_lately", SECONDS_BETWEEN_CRACKS)
    monster:act("{Actor} takes up the note, cannot put it down, and cracks!", { style = "good" })
    monster:interrupt()
    monster:give_effect("cracked")
end

local function crack_wide(monster: Thing, ringer: Thing)
    monster:act("{Actor} gapes along an old flaw. In the hush, your head clears.", { style = "good" })
    monster:give_effect("gaping")
    for _, foe in monster:foes() do
        foe:heal(0, GREAT_CRACK_SP)
    end
    monster:harm(GREAT_CRACK_HARM, { by = ringer, resist = "pure" })
end

-- Sounds a note at a monster, and says whether it was the right one.
function notes.sound(note: string, monster: Thing, ringer: Thing): boolean
    if notes.of(monster) == note then
        crack(monster, ringer)
        return true
    end
    if monster:has_mark(`wants_{note}`) and monster:interrupt() then
        crack_wide(monster, ringer)
        return true
    end
    return false
end

return notes
