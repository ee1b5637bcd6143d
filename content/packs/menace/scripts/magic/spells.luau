--!strict
-- The spells that the hero knows. Each of `hero.spells` has a `letter`, the `kind` of its book and the `castings` left.

local items = require("scripts/items")
local pack = require("scripts/pack")
local run = require("scripts/run")

local spells = {}

-- The oldest is first.
function spells.known(): { any }
    run.hero.spells = run.hero.spells or {}
    return run.hero.spells
end

function spells.find(field: string, value: string): any
    for _, spell in spells.known() do
        if spell[field] == value then
            return spell
        end
    end
    return nil
end

function spells.entry(spell: any): string
    local book = items.kind(spell)
    return `{spell.letter} - ({book.level}) {book.name}, {spell.castings} casting{if spell.castings == 1
        then ""
        else "s"}`
end

-- A second book of a kind adds to the castings.
function spells.learn(kind: string, castings: number): any
    local spell = spells.find("kind", kind)
    if not spell then
        spell = { letter = pack.free_letter(spells.known()), kind = kind, castings = 0 }
        table.insert(spells.known(), spell)
    end
    spell.castings += castings
    return spell
end

function spells.forget(spell: any)
    items.take(spells.known(), spell)
    run.say(`The spell of {items.kind(spell).name} fades from your mind.`)
end

return spells
