--!strict
-- Making monsters, and bringing one before a hero.

local dice = require("scripts/dice")
local hero = require("scripts/hero")
local land = require("scripts/land")
local words = require("scripts/words")

local FIGHT, SPECIALS = tables.fight, tables.specials
local foes = {}

function foes.name_of(row: number): string
    return row == tables.rings.renamed_row and game.get("ring_victim") or tables.monsters[row + 1].name
end

-- The row that a number, a name or a part of a name means.
function foes.find(text: string): number?
    local number, partly = words.whole(text), nil
    if number then
        return if tables.monsters[number + 1] then number else nil
    end
    for row = 0, #tables.monsters - 1 do
        local name = foes.name_of(row):lower()
        if name == text or name:match("^%S+ (.*)") == text then
            return row
        end
        partly = partly or (if text ~= "" and name:find(text, 1, true) then row else nil)
    end
    return partly
end

function foes.other_row(row: number): number
    return (row + dice.roll(1, #tables.monsters - 1)) % #tables.monsters
end

function foes.size(sheet: Sheet): number
    return if sheet.rank == "valar"
        then math.max(1, sheet.level // FIGHT.valar_levels_per_size)
        else land.ring(sheet)
end

function foes.local_row(sheet: Sheet): number
    local size, row = foes.size(sheet), 0
    for _, haunt in tables.haunts do
        if size <= haunt.last then
            for _, roll in haunt.rolls do
                row += dice.roll_of(roll)
            end
            break
        end
    end
    return row
end

-- As its opponent knows it, once it has been introduced.
function foes.called(sheet: Sheet): string
    if sheet.blind then
        return "the monster"
    end
    return (sheet.foe.name:gsub("^an? ", "the "):gsub("^some ", "the "))
end

local function make_morgoth(sheet: Sheet, foe: any)
    local morgoth, most = SPECIALS.morgoth, hero.most_energy(sheet)
    foe.name, foe.special = "Morgoth", "morgoth"
    foe.strength = math.random() * most / morgoth.shares[1] + math.random() * most / morgoth.shares[2]
    foe.brains, foe.energy = sheet.brains, morgoth.energy * sheet.strength
    foe.quickness = hero.quickness(sheet)
        * (if sheet.rank == "ex-valar" then morgoth.ex_valar_quickness else morgoth.quickness)
    foe.experience, foe.treasure, foe.flock = 0, 0, 0
end

local function make(sheet: Sheet, row: number): any
    local foe: any, size = table.clone(tables.monsters[row + 1]), sheet.encounter.size
    foe.row, foe.name, foe.melee, foe.skirmish = row, foes.name_of(row), 0, 0
    foe.strength *= 1 + FIGHT.strength_per_size * (size - 1)
    foe.brains *= size
    foe.energy *= size
    foe.experience *= size
    if foe.special == "modnar" and (hero.is_wise(sheet) or sheet.rank == "ex-valar") then
        make_morgoth(sheet, foe)
    elseif foe.special == "modnar" then
        for _, figure in { "strength", "brains", "quickness", "energy", "experience" } do
            foe[figure] *= math.random() + SPECIALS.modnar.least
        end
        foe.treasure = dice.roll(0, SPECIALS.modnar.treasures)
    elseif foe.special == "mimic" then
        foe.name = foes.name_of(foes.other_row(row))
    end
    foe.energy = math.max(foe.energy, 1)
    foe.first = { strength = foe.strength, quickness = foe.quickness, energy = foe.energy }
    foe.ceiling = foe.quickness
    return foe
end

-- A monster that is already there gives way to it, and the hero's spells carry over.
function foes.meet(player: Thing, sheet: Sheet, row: number?)
    sheet.encounter = sheet.encounter or { met = 0, field = 0, size = foes.size(sheet) }
    sheet.encounter.met += 1
    sheet.cloaked, sheet.routine = false, nil
    sheet.foe = make(sheet, row or foes.local_row(sheet))
    sheet.foe.is_new = true
    local name = if sheet.blind then "a monster" else sheet.foe.name
    local worth =
        `size {words.figure(sheet.encounter.size)}, worth {words.figure(sheet.foe.experience)} experience`
    words.say(player, `You are attacked by {name} ({worth})!`, "danger")
end

function foes.part(sheet: Sheet)
    sheet.foe, sheet.encounter = nil, nil
end

return foes
