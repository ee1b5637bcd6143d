--!strict
-- Making, finding, naming and moving monsters.
--
-- A monster has `id`, `kind`, `x`, `y`, `hp`, `max_hp`, `level`, `items`, and the `speed` and `energy` of its turns.
-- It may be `asleep`, `peaceful`, `tame`, `invisible`, `hidden`, `cancelled` or `dead`, have a `name`, pass for the
-- item of its `disguise`, and be `frozen`, `fleeing`, `confused` or `blind` for a count of turns.

local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local kinds = require("scripts/kinds")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local words = require("base:library/words")

local WILD = tables.wildlife
-- A turn's worth of energy.
local TURN = 12
local STATES = { "tame", "peaceful", "asleep", "frozen", "fleeing", "confused", "blind", "cancelled" }

local monsters = {
    TURN = TURN,
    -- What sets a kind apart, by its name. The README lists the moments.
    specials = {} :: { [string]: { [string]: (...any) -> ...any } },
}

-- Who stands where, for each level that is in memory.
local places: any = setmetatable({}, { __mode = "k" })

local function standing(): { [number]: any }
    local index = places[run.level]
    if not index then
        index = {}
        for _, monster in run.level.monsters do
            index[monster.y * 256 + monster.x] = monster
        end
        places[run.level] = index
    end
    return index
end

function monsters.kind(monster: any): any
    return kinds.monsters[monster.kind]
end

function monsters.special(monster: any, moment: string, ...: any): any
    local special = monsters.specials[monster.kind]
    return special and special[moment] and special[moment](monster, ...)
end

function monsters.at(x: number, y: number): any
    return standing()[y * 256 + x]
end

function monsters.with_id(id: number?): any
    for _, monster in run.level.monsters do
        if monster.id == id then
            return monster
        end
    end
    return nil
end

function monsters.is_free(x: number, y: number): boolean
    return not monsters.at(x, y) and not (run.hero.x == x and run.hero.y == y)
end

-- The nearest that can be stood on, or with no spot any. `over` is the tiles that will do.
function monsters.free_spot(near: Spot?, over: string?): Spot?
    for reach = if near then 0 else 99, if near then 6 else 99 do
        local area = if near then tiles.around(near, reach) else nil
        for _ = 1, if reach == 0 then 1 else 25 do
            local spot = run.level.grid:pick(over or (if near then tiles.WALKED else "."), area)
            if spot and monsters.is_free(spot.x, spot.y) then
                return spot
            end
        end
    end
    return nil
end

function monsters.move(monster: any, x: number, y: number)
    local index = standing()
    index[monster.y * 256 + monster.x], index[y * 256 + x] = nil, monster
    monster.x, monster.y = x, y
end

-- Puts one that is on no level onto this one. Says whether there was room.
function monsters.place(monster: any, near: Spot?): boolean
    local spot = monsters.free_spot(near, if kinds.monsters[monster.kind].is.swims then "}" else nil)
    if spot then
        monster.x, monster.y = spot.x, spot.y
        standing()[spot.y * 256 + spot.x] = monster
        table.insert(run.level.monsters, monster)
    end
    return spot ~= nil
end

function monsters.remove(monster: any)
    local place = table.find(run.level.monsters, monster)
    if place then
        standing()[monster.y * 256 + monster.x] = nil
        table.remove(run.level.monsters, place)
    end
end

-- The table's speed as energy a turn: under 6 loses turns, and over 12 gains steps.
function monsters.pace(speed: number): number
    return math.min(speed, 6) * TURN // 6 + math.max(0, speed - 12)
end

function monsters.random_kind(): string
    local depth = if body.has("Amulet of Yendor") then WILD.depth_with_amulet else run.level.depth
    local row = random(WILD.ordinary * depth // WILD.per_depth + WILD.first)
    row = if row < WILD.ordinary then row else WILD.ordinary // 2 + random(WILD.ordinary - WILD.ordinary // 2)
    local name = tables.monsters[row + 1].name
    return if name == "rock mole" and depth < WILD.rats_above then "giant rat" else name
end

-- Gives a monster the figures of a kind, with full health.
function monsters.shape(monster: any, name: string)
    local kind = kinds.monsters[name]
    local hp = if name == "dragon"
        then WILD.dragon_hp
        elseif kind.level == 0 then dice.d(WILD.hp_die // 2)
        else dice.roll(`{kind.level}d{WILD.hp_die}`)
    monster.kind, monster.level, monster.hp, monster.max_hp = name, kind.level, hp, hp
    monster.speed, monster.invisible = monsters.pace(kind.speed), kind.is.invisible
end

-- Changes its kind in the middle of its life, and leaves it as badly hurt as it was.
function monsters.reshape(monster: any, name: string)
    local health = monster.hp / monster.max_hp
    monsters.shape(monster, name)
    monster.hp = math.max(1, math.round(monster.max_hp * health))
    hooks.fire("shape_changed", monster)
end

-- With no name, any that suits the depth. `fields` are set before its special's `made`. Nothing comes of a kind that
-- has been wiped out, or where there is no room.
function monsters.make(name: string?, near: Spot?, fields: { [string]: any }?): any
    local kind = kinds.monsters[name or monsters.random_kind()]
    if run.hero.wiped_out[kind.glyph] or #run.level.monsters >= WILD.most then
        return nil
    end
    run.hero.made += 1
    local monster: any = { id = run.hero.made, energy = 0, items = {} }
    monsters.shape(monster, kind.name)
    for field, value in fields or {} :: any do
        monster[field] = value
    end
    if not monsters.place(monster, near) then
        return nil
    end
    monsters.special(monster, "made", name == nil)
    return monster
end

function monsters.is_seen(monster: any): boolean
    if monster.hidden or monster.disguise then
        return false
    elseif body.has("telepathy") and body.is_blind() then
        return true
    end
    return run.level.grid:sees(monster.x, monster.y) and (not monster.invisible or body.has("see invisible"))
end

-- "a jackal", whatever the hero knows: for a tombstone.
function monsters.a(monster: any): string
    local name = monster.kind
    return if kinds.monsters[name].is.unique
        then (if name:find(" of ") then `the {name}` else name)
        else words.a(name)
end

-- "the jackal", "Fang" or "it".
function monsters.the(monster: any): string
    if not monsters.is_seen(monster) then
        return "it"
    elseif body.has("hallucinating") then
        return `the {dice.pick(tables.monsters).name}`
    end
    return monster.name or (monsters.a(monster):gsub("^an? ", if monster.tame then "your " else "the "))
end

-- Tells of what a monster does: `monsters.tell(it, "bites!")`.
function monsters.tell(monster: any, deed: string)
    run.say(`{words.capital(monsters.the(monster))} {deed}`)
end

-- Tells of it only if the hero sees it, and says whether they did.
function monsters.show(monster: any, deed: string): boolean
    local is_seen = monsters.is_seen(monster)
    if is_seen then
        monsters.tell(monster, deed)
    end
    return is_seen
end

-- ", asleep, blind", to end a list of its figures.
function monsters.states(monster: any): string
    local text = ""
    for _, state in STATES do
        text ..= if monster[state] then `, {state}` else ""
    end
    return text
end

-- `power` is that of the wand, scroll, potion or caster.
function monsters.resists(monster: any, power: number): boolean
    return random(100) - monster.level + power < kinds.monsters[monster.kind].resists
end

return monsters
