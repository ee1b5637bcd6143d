--!strict
-- What follows from a hero's sheet.

local hooks = require("base:library/hooks")
local words = require("base:library/words")

local GROWTH = tables.growth
local CLASSES: { [string]: any } = {}
for _, class in tables.classes do
    CLASSES[class.id] = class
end

local heroes = {}

function heroes.class(hero: any): any
    return CLASSES[hero.class]
end

function heroes.title(hero: any): string
    local rank = if hero.shifts == GROWTH.waveshift.most then "Ascended " else ""
    return `{rank}{words.capital(hero.colour)} {CLASSES[hero.class].name}`
end

-- The sheet, once its hero is made.
function heroes.open(player: Thing): any
    local hero = player:sheet()
    return if hero and hero.colour ~= "" then hero else nil
end

-- The experience that takes one from this level to the next.
function heroes.needs(level: number): number
    return math.floor(GROWTH.experience.base * level * (1 + level / GROWTH.experience.steepness))
end

-- The statistics of anyone of a level, before class and training. `studied` adds to magical attack.
function heroes.normal(level: number, studied: number): { [string]: number }
    local stats = {}
    for _, row in tables.statistics do
        stats[row.id] = row.base + row.level * (level - 1)
    end
    stats.magic += studied - 1
    stats.light = GROWTH.first_light + GROWTH.light * (studied - 1)
    return stats
end

function heroes.statistics(hero: any): { [string]: number }
    local class, stats = CLASSES[hero.class], heroes.normal(hero.level, hero.studied)
    for _, row in tables.statistics do
        stats[row.id] += row.point * (hero.trained[row.id] or 0)
    end
    stats.health = math.floor(stats.health * class.hp / 100)
    stats.light = math.max(1, math.floor((stats.light + hero.light_bonus) * class.lp / 100))
    stats.attack *= class.attack / 100
    stats.magic = math.max(1, stats.magic + hero.magic_bonus) * class.magic / 100
    return stats
end

-- Works out a hero's fighter afresh, after a change of level or gear.
function heroes.refit(fighter: any)
    local hero, class = fighter.hero, CLASSES[fighter.hero.class]
    local plain: any = table.clone((tables.weapon_types :: any)[class.weapon])
    plain.type = class.weapon
    fighter.stats = hooks.fold("statistics", heroes.statistics(hero), fighter)
    fighter.weapon = hooks.fold("weapon", plain, fighter)
    fighter.max_hp, fighter.max_lp = math.floor(fighter.stats.health), math.floor(fighter.stats.light)
    fighter.hp, fighter.lp = math.min(fighter.hp, fighter.max_hp), math.min(fighter.lp, fighter.max_lp)
end

-- The hero as it would enter a battle now.
function heroes.fighter(hero: any): any
    local class = CLASSES[hero.class]
    local fighter: any = { hero = hero, hp = 0, lp = 0, has = {}, knack = class.knack, range = class.range }
    fighter.level, fighter.studied, fighter.colour = hero.level, hero.studied, hero.colour
    heroes.refit(fighter)
    local recovered = math.max(0, game.now() - hero.rested) * GROWTH.recovery / 100
    fighter.hp = math.max(1, fighter.max_hp * math.min(1, hero.health + recovered))
    fighter.lp = fighter.max_lp * math.min(1, hero.light + recovered)
    return fighter
end

function heroes.record_health(fighter: any)
    local hero = fighter.hero
    hero.health, hero.light, hero.rested =
        fighter.hp / fighter.max_hp, fighter.lp / fighter.max_lp, game.now()
end

return heroes
