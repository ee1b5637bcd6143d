--!strict
-- What follows from a sheet's figures, and the small changes that many rules make to them.

local recap = require("scripts/recap")
local words = require("scripts/words")

local HERO = tables.hero
local hero = {}

-- The row of the types table, and its number.
function hero.type(sheet: Sheet): (any, number)
    for number, kind in tables.types do
        if kind.id == sheet.type then
            return kind, number
        end
    end
    return tables.types[1], 1
end

function hero.code(sheet: Sheet): number
    if sheet.rank == "valar" or sheet.rank == "ex-valar" then
        return if sheet.rank == "valar" then HERO.codes.valar else HERO.codes.ex_valar
    end
    local _, number = hero.type(sheet)
    local codes: { [string]: number } = { king = HERO.codes.king, council = HERO.codes.council }
    return (number + (codes[sheet.rank] or 0)) * (if sheet.crowns > 0 then -1 else 1)
end

function hero.style(sheet: Sheet): string
    local name = hero.type(sheet).name
    if sheet.rank == "council" then
        return `{name} of the council`
    end
    return if sheet.rank == "" then name else `{name} {sheet.rank}`
end

-- A hero that has been rolled and not yet kept is nowhere on the plain.
function hero.is_kept(sheet: Sheet?): boolean
    return sheet ~= nil and not (sheet.question and sheet.question.menu == "rolled")
end

function hero.is_wise(sheet: Sheet): boolean
    return sheet.rank == "council" or sheet.rank == "valar"
end

function hero.most_energy(sheet: Sheet): number
    return sheet.max_energy + sheet.shield
end

function hero.most_manna(sheet: Sheet): number
    return HERO.most.manna + HERO.most.manna_per_level * sheet.level
end

-- What spells add until the encounter ends. It is kept apart, so that a monster's drain still tells.
local function boost(sheet: Sheet, figure: string): number
    return sheet.encounter and sheet.encounter.boosts and sheet.encounter.boosts[figure] or 0
end

function hero.strength(sheet: Sheet): number
    local sapped = math.clamp(sheet.poison / HERO.poison.strength, 0, HERO.poison.most) * sheet.strength
    return sheet.strength + sheet.sword - sapped + boost(sheet, "strength")
end

function hero.burden(sheet: Sheet): number
    local load = HERO.load
    return math.max(0, (sheet.gold + sheet.gems * load.gem - load.free) / load.per_point - sheet.level)
end

function hero.quickness(sheet: Sheet): number
    return math.max(0, sheet.quickness + sheet.quicksilver - hero.burden(sheet)) + boost(sheet, "quickness")
end

-- Raises strength or quickness to `goal` for this encounter. It never lowers either.
function hero.boost_to(sheet: Sheet, figure: string, goal: number)
    local now = if figure == "strength" then hero.strength(sheet) else hero.quickness(sheet)
    sheet.encounter.boosts = sheet.encounter.boosts or {}
    sheet.encounter.boosts[figure] = boost(sheet, figure) + math.max(0, goal - now)
end

function hero.refresh(sheet: Sheet)
    sheet.energy = hero.most_energy(sheet)
end

-- Holds every figure within its limits.
function hero.trim(sheet: Sheet)
    sheet.energy = math.min(sheet.energy, hero.most_energy(sheet))
    sheet.manna = math.clamp(sheet.manna, 0, hero.most_manna(sheet))
    sheet.charms = math.min(sheet.charms, sheet.level + HERO.most.charms)
    sheet.quicksilver = math.clamp(sheet.quicksilver, 0, HERO.most.quicksilver)
end

-- It never makes a hero more immune than it was.
function hero.cure(sheet: Sheet, amount: number)
    sheet.poison = math.min(sheet.poison, math.max(0, sheet.poison - amount))
end

function hero.collect_gold(player: Thing, sheet: Sheet, amount: number)
    local tax = math.floor(amount * tables.treasure.tax)
    sheet.gold += amount - tax
    game.set("treasury", game.get("treasury", 0) + tax)
    words.say(player, `You gain {words.figure(amount - tax)} gold, after {words.figure(tax)} in tax.`, "good")
    if hero.burden(sheet) > 0 then
        player:tell("Your gold is heavy enough to slow you. A trading post will lighten it.")
    end
end

function hero.is_present(player: Thing?): boolean
    return player ~= nil and player:realm() == "phantasia:phantasia"
end

-- The player of this name, if they are in the realm.
function hero.playing(name: string): Thing?
    local player = game.player(name)
    return if hero.is_present(player) then player else nil
end

-- Other players whose sheets this command has changed. `scripts/play` moves them on.
hero.stirred = {} :: { Thing }

function hero.stir(name: string)
    local player = hero.playing(name)
    if player then
        table.insert(hero.stirred, player)
    end
end

function hero.announce(subject: Thing, text: string)
    recap.add(subject, text)
    for _, player in game.visitors() do
        words.show(player, text, "magic")
    end
end

-- The sheet keeps what the answer needs, and the game waits until that is taken off it.
function hero.ask(player: Thing, sheet: Sheet, question: { [string]: any })
    sheet.question = question
    player:ask(question.text, question.menu)
end

function hero.record(name: string, sheet: Sheet, fate: string)
    if sheet.level > 0 then
        game.record_score("phantasia", name, sheet.level, `{hero.style(sheet)}, {fate}`)
    end
end

function hero.honour(player: Thing, quest: string)
    if not player:quest(quest) then
        player:exchange({ start = quest })
    end
    if player:quest(quest) == "earn" then
        player:exchange({ advance = quest .. "/earn" })
    end
end

return hero
