--!strict
-- Showing a battle: the field, the roster, the prompt, and summaries of blows.

local colours = require("scripts/magic/colours")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local statuses = require("scripts/battle/statuses")
local words = require("base:library/words")

local SIZE, COLUMNS = tables.battle.size, "ABCDEFGHIJK"
local WIDTH, ROSTER = 78, 2 * SIZE + 5
-- Heroes below this level are told what to type.
local ADVISED = 3
local TIMES = { "", " twice" }

local views = {}

function views.square(spot: Spot): string
    return `{COLUMNS:sub(spot.x + 1, spot.x + 1)}{spot.y + 1}`
end

function views.spot(typed: string): Spot?
    local column, row = typed:match("^(%a)%s*(%d%d?)$")
    local x, y = column and COLUMNS:find(column:upper(), 1, true), tonumber(row or "")
    return if x and y and y >= 1 and y <= SIZE then { x = x - 1, y = y - 1 } else nil
end

-- The square that is drawn at a cell of the screen.
function views.spot_at(column: number, row: number): Spot?
    local x, y = (column - 3) // 2, row - 1
    return if x >= 0 and x < SIZE and y >= 0 and y < SIZE then { x = x, y = y } else nil
end

local function bearing(fighter: any, other: any): string
    local east, south = other.x - fighter.x, other.y - fighter.y
    local way = (if math.abs(south) * 2 < math.abs(east) then "" elseif south < 0 then "north" else "south")
        .. (if math.abs(east) * 2 < math.abs(south) then "" elseif east < 0 then "west" else "east")
    return `{field.distance(fighter, other)} {way}{if field.reaches(fighter, other, SIZE)
        then ""
        else " behind cover"}`
end

local function health(fighter: any): string
    return if fighter.dead then "fallen" else `{math.ceil(100 * fighter.hp / fighter.max_hp)}%`
end

local function condition(viewer: any, fighter: any): string
    local notes = { if fighter.casting then `casting {fighter.casting.spell.name}` else nil }
    if fighter == viewer and fighter.plan then
        table.insert(notes, `next {fighter.plan.name}`)
    end
    for _, name in fighter.statuses do
        table.insert(notes, if fighter.has[name] then statuses.title(name) else `({statuses.title(name)})`)
    end
    return table.concat(hooks.fold("condition", notes, fighter), ", ")
end

local function turn(fighter: any): string
    local clock = fighter.battle.clock
    return if fighter.dead
        then "fallen"
        elseif fighter.casting then `casting {math.ceil(fighter.casting.due - clock)}s`
        elseif fighter.may_act then "ready"
        else `turn {math.ceil(fighter.turn_at - clock)}s`
end

local function points(fighter: any): string
    return `HP {math.ceil(fighter.hp)}/{fighter.max_hp} LP {math.floor(fighter.lp)}/{fighter.max_lp}`
end

-- The prompt, after health and light.
function views.situation(fighter: any): string
    local target = fighter.target
    local aim = if field.is_up(target)
        then ` | {target.mark} {health(target)} {bearing(fighter, target)}`
        else ""
    return `{hooks.fold("meters", "", fighter)}| {turn(fighter)}{aim}`
end

local function standing(viewer: any, other: any): string
    return if other == viewer
        then "you"
        elseif other == viewer.target then "target"
        elseif other.side == viewer.side then "ally"
        else "foe"
end

local function in_words(viewer: any): string
    -- A screen reader's prompt is bare, so this is where it hears its own figures.
    local sentences, blocked = { `{points(viewer)} {hooks.fold("meters", "", viewer)}({turn(viewer)}).` }, {}
    for _, other in viewer.battle.fighters do
        local who = if other == viewer
            then "You"
            else `{words.capital(standing(viewer, other))} {other.mark}, {other.name}, {bearing(
                viewer,
                other
            )}`
        local notes = condition(viewer, other)
        table.insert(
            sentences,
            `{who}: {other.colour}, {health(other)}, on {views.square(other)}{if notes == ""
                then ""
                else `, {notes}`}.`
        )
    end
    for _, spot in viewer.battle.grid:find("#") :: { Spot } do
        table.insert(blocked, views.square(spot))
    end
    return table.concat(sentences, "\n")
        .. (if #blocked > 0 then `\nObstacles: {words.listed(blocked)}.` else "")
end

local function canvas(battle: any): Grid
    local height = math.max(SIZE, #battle.fighters) + 1
    if battle.canvas_height ~= height then
        battle.canvas, battle.canvas_height = game.new_grid(WIDTH, height), height
        for _, spot in battle.grid:find(".#") :: { Spot } do
            battle.canvas:set(3 + 2 * spot.x, 1 + spot.y, battle.grid:get(spot.x, spot.y))
        end
    end
    return battle.canvas
end

local function marks(viewer: any): { Mark }
    local list: { Mark } = { { x = 3, y = 0, glyph = COLUMNS:gsub(".", "%0 ") :: string, style = "grey" } }
    for row = 1, SIZE do
        table.insert(list, { x = 0, y = row, glyph = string.format("%2d", row), style = "grey" })
    end
    local row, spare = 0, SIZE - #viewer.battle.fighters
    for _, other in viewer.battle.fighters do
        local glyph, style = if other == viewer then "@" else other.mark, colours.by_name[other.colour].style
        local entry = string.format(
            "%s %-6s %-14s %-6s %4s",
            glyph,
            standing(viewer, other),
            other.name:sub(1, 14),
            other.colour,
            health(other)
        )
        -- Notes that would be cut short have a row of their own, while there are rows to spare.
        local notes = condition(viewer, other)
        local is_long = spare > 0 and ROSTER + #entry + 1 + #notes > WIDTH
        spare -= if is_long then 1 else 0
        local texts: { string } = if is_long then { entry, `  {notes}` } else { `{entry} {notes}` }
        for _, text in texts do
            row += 1
            table.insert(
                list,
                { x = ROSTER, y = row, glyph = text, style = if other.dead then "grey" else style }
            )
        end
        if not other.dead then
            table.insert(list, { x = 3 + 2 * other.x, y = 1 + other.y, glyph = glyph, style = style })
        end
    end
    return list
end

-- A line-only client or a screen reader is shown it only if `is_wanted`.
function views.draw(viewer: any, is_wanted: boolean?)
    local player = viewer.thing
    local is_seen = is_wanted or player:has_screen()
    player:draw({
        grid = canvas(viewer.battle),
        tiles = true,
        styles = { ["."] = "grey", ["#"] = "bold white" },
        marks = if is_seen then marks(viewer) else nil,
        cursor = { x = 3 + 2 * viewer.x, y = 1 + viewer.y },
        lines = { `{points(viewer)} {views.situation(viewer)}` },
        about = if is_wanted and player:uses_reader() then in_words(viewer) else nil,
        whole = true,
        quiet = not is_wanted,
        tap = "tap",
        stride = 2,
        legend = ROSTER - 2,
        buttons = if player:has_screen() then hooks.fire("buttons", viewer) else nil,
    })
end

-- Each player hears only of the blows that they deal and take.
local function note(viewer: any, is_own: boolean, other: any, amount: number?)
    if not (viewer and viewer.hero) then
        return
    end
    viewer.tally = viewer.tally or { due = viewer.battle.clock + tables.battle.summary, entries = {} }
    local entry: any
    for _, each in viewer.tally.entries do
        entry = if each.other == other and each.is_own == is_own then each else entry
    end
    if not entry then
        entry = { other = other, is_own = is_own, hits = 0, amount = 0 }
        table.insert(viewer.tally.entries, entry)
    end
    entry.hits += if amount then 1 else 0
    entry.amount += amount or 0
end

hooks.add("tallied", function(by: any, victim: any, amount: number?)
    if by and by ~= victim then
        note(by, true, victim, amount)
        note(victim, false, by, amount)
    end
end)

local function summarise(viewer: any)
    local sentences = {}
    for _, entry in viewer.tally.entries do
        local name, outcome = entry.other.title, ""
        if entry.hits > 0 then
            outcome = `{TIMES[entry.hits] or ` {entry.hits} times`} for {entry.amount}`
        end
        local sentence = if entry.is_own
            then `You {if entry.hits > 0 then "hit" else "miss"} {name}{outcome}.`
            else `{words.capital(name)} {if entry.hits > 0 then "hits" else "misses"} you{outcome}.`
        table.insert(sentences, sentence)
    end
    viewer.tally = nil
    viewer.thing:tell(table.concat(sentences, " "))
end

-- Blows so far come before any other news, so that events are told in order.
hooks.add("narrating", function(battle: any)
    for _, viewer in battle.fighters do
        if viewer.tally then
            summarise(viewer)
        end
    end
end)

local function read_briefing(viewer: any)
    if viewer.briefing then
        viewer.thing:tell(table.concat(viewer.briefing, "\n"))
        viewer.briefing = nil
    end
end

-- Once, until health has risen again.
local function warn_of_wounds(viewer: any)
    local is_low = viewer.hp < viewer.max_hp * tables.battle.danger / 100
    if is_low and not viewer.is_warned and not viewer.dead then
        viewer.thing:act("{danger}You are badly hurt, with {hp} HP left.{/}", {
            to = "self",
            values = { hp = tostring(math.ceil(viewer.hp)) },
        })
    end
    viewer.is_warned = is_low
end

function views.refresh(battle: any)
    local is_stale = battle.has_changed or battle.clock % 1 == 0
    for _, viewer in battle.fighters do
        local is_due = viewer.tally and viewer.tally.due <= battle.clock
        if is_due then
            summarise(viewer)
        end
        if viewer.hero then
            read_briefing(viewer)
            warn_of_wounds(viewer)
        end
        if viewer.hero and (is_due or battle.has_news or (is_stale and viewer.thing:has_screen())) then
            views.draw(viewer)
        end
    end
    battle.has_news, battle.has_changed = nil, nil
end

-- Once everyone is in place.
function views.introduce(fighter: any, news: string)
    fighter.target = field.nearest(fighter, field.enemies(fighter))
    views.draw(fighter, true)
    fighter.thing:tell(news)
    if fighter.hero.level < ADVISED then
        field.brief(
            fighter,
            "You close in and strike by yourself. Try 'cast 1', 'keep 1' or 'attack LETTER'."
        )
    end
    if not fighter.thing:has_screen() then
        read_briefing(fighter)
    end
end

return views
