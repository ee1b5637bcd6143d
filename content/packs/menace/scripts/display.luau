--!strict
-- The map and the status line.

local body = require("scripts/body")
local buttons = require("scripts/interface/buttons")
local dice = require("base:library/dice")
local graphics = require("scripts/interface/graphics")
local hooks = require("base:library/hooks")
local monsters = require("scripts/monsters")
local nearby = require("scripts/nearby")
local run = require("scripts/run")

local STYLES: { [string]: string } = {
    ["+"] = "yellow",
    ["#"] = "grey",
    ["<"] = "bold white",
    [">"] = "bold white",
    ["{"] = "bold blue",
    ["}"] = "blue",
    ["\\"] = "bold yellow",
    ["^"] = "magenta",
    ['"'] = "bold magenta",
}
for _, class in tables.classes do
    STYLES[class.glyph] = class.style
end
local CONDITIONS = { "confused", "hallucinating", "sick", "stoning" }

local display = {}

local function strength(figure: number): string
    return if figure <= 18
        then tostring(figure)
        elseif figure == 118 then "18/**"
        else string.format("18/%02d", figure - 18)
end

function display.status_line(): string
    local hero = run.hero
    local line = `Lev {hero.depth} Gp {hero.gold} Hp {math.max(0, hero.hp)}({hero.max_hp}) Ep {hero.mana}({hero.max_mana}) `
        .. `Ac {body.ac()} Str {strength(body.strength())}({strength(hero.max_strength)}) Exp: {hero.level}/{hero.experience}`
        .. (if hero.options.time then ` T {hero.turn}` else "")
        .. (if body.hunger() ~= "" then ` {body.hunger()}` else "")
        .. (if body.is_blind() then " Blind" else "")
    for _, condition in CONDITIONS do
        line ..= if hero.timers[condition] then ` {condition:sub(1, 1):upper()}{condition:sub(2, 4)}` else ""
    end
    return line
end

function display.status_in_words(): string
    local hero = run.hero
    local states = { body.hunger():lower(), if body.is_blind() then "blind" else "" }
    for _, condition in CONDITIONS do
        table.insert(states, if hero.timers[condition] then condition else "")
    end
    local text = `Depth {hero.depth}, {hero.hp} of {hero.max_hp} hit points, {hero.mana} of {hero.max_mana} energy, `
        .. `armour class {body.ac()}, strength {strength(body.strength())}, {hero.gold} gold, `
        .. `experience level {hero.level} with {hero.experience} points`
    for _, state in states do
        text ..= if state == "" then "" else `, {state}`
    end
    return `{text}.`
end

local function marks(): { Mark }
    local hero, list = run.hero, graphics.marks()
    local is_sensing, is_dizzy = hero.sensed_on == hero.commands, body.has("hallucinating")
    hooks.fire("drawing", list)
    for _, monster in run.level.monsters do
        if is_sensing or monsters.is_seen(monster) then
            local glyph = if is_dizzy then dice.pick(tables.monsters).glyph else monsters.kind(monster).glyph
            local style = if monster.tame
                then "bold green"
                elseif monster.peaceful then "green"
                else "bold red"
            table.insert(list, {
                x = monster.x,
                y = monster.y,
                glyph = glyph,
                style = if hero.options.standout then style else nil,
            })
        end
    end
    table.insert(
        list,
        { x = hero.x, y = hero.y, glyph = hero.form and hero.form.glyph or "@", style = "bold white" }
    )
    return list
end

-- `quiet` spares a line-only client a map that has not changed.
function display.draw(how: { whole: boolean?, quiet: boolean? })
    local hero = run.hero
    run.player:draw({
        grid = run.level.grid,
        guises = graphics.guises(),
        styles = STYLES,
        marks = marks(),
        cursor = if hero.asking and hero.asking.form == "spot" then hero.asking else hero,
        lines = { display.status_line() },
        about = if run.player:uses_reader() and not how.quiet then nearby.describe(how.whole) else nil,
        whole = how.whole,
        quiet = how.quiet,
        tap = "tap",
        buttons = if run.player:has_screen() then buttons() else nil,
    })
end

return display
