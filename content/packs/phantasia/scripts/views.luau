--!strict
-- How a hero and its place are shown.

local foes = require("scripts/fight/foes")
local growth = require("scripts/growth")
local hero = require("scripts/hero")
local land = require("scripts/land")
local trade = require("scripts/trade")
local words = require("scripts/words")

local figure = words.figure
local views = {}

function views.whereabouts(sheet: Sheet): string
    local region = land.region(sheet)
    if sheet.rank == "valar" or sheet.chamber > 0 then
        return region
    end
    return `{if sheet.trade then "A trading post in " else ""}{region}, at {words.spot(sheet.x, sheet.y)}`
end

local function belongings(sheet: Sheet): { string }
    local list = {}
    local function add(has: boolean, text: string)
        if has then
            table.insert(list, text)
        end
    end
    add(sheet.sword >= 1, `sword {figure(sheet.sword)}`)
    add(sheet.shield >= 1, `shield {figure(sheet.shield)}`)
    add(sheet.quicksilver >= 1, `quicksilver {figure(sheet.quicksilver)}`)
    add(sheet.gems > 0, words.counted(sheet.gems, "gem"))
    add(sheet.crowns > 0, words.counted(sheet.crowns, "crown"))
    add(sheet.charms > 0, words.counted(sheet.charms, "charm"))
    add(sheet.amulets > 0, words.counted(sheet.amulets, "amulet"))
    add(sheet.holy_water > 0, `{figure(sheet.holy_water)} holy water`)
    add(sheet.blessing, "a blessing")
    add(sheet.companion, "a companion")
    add(sheet.palantir, "a palantir")
    add(sheet.ring ~= nil, "a ring")
    return list
end

local function shown_energy(sheet: Sheet): number
    return math.clamp(math.ceil(sheet.energy), 0, math.max(1, math.floor(hero.most_energy(sheet))))
end

function views.figures(sheet: Sheet): string
    return `Strength {figure(hero.strength(sheet))}, quickness {figure(hero.quickness(sheet))}, `
        .. `brains {figure(sheet.brains)}, magic level {figure(sheet.magic)}.\n`
        .. `Energy {figure(shown_energy(sheet))} of {figure(hero.most_energy(sheet))}, manna {figure(
            sheet.manna
        )}, `
        .. `gold {figure(sheet.gold)}.`
end

function views.stats(player: Thing, sheet: Sheet, name: string)
    local owned = belongings(sheet)
    words.show(
        player,
        `{name}, level {figure(sheet.level)} {hero.style(sheet)} (type {hero.code(sheet)})`,
        "heading"
    )
    player:tell(`{views.whereabouts(sheet)}.\n{views.figures(sheet)}`)
    player:tell(
        `Experience {figure(sheet.experience)}; the next level is at {figure(growth.next_level_at(sheet))}.`
    )
    player:tell(
        string.format(
            "Poison %.2f, sin %s, age %s.",
            sheet.poison,
            (string.format("%.6f", sheet.sin):gsub("%.?0+$", "")),
            words.counted(sheet.age, "second")
        )
    )
    player:tell(`Carrying: {if #owned > 0 then table.concat(owned, ", ") else "nothing"}.`)
    player:tell(
        (
            if hero.burden(sheet) > 0
                then string.format("Gold is costing %.1f quickness. ", hero.burden(sheet))
                else ""
        )
            .. (if sheet.cloaked then "Cloaked. " else "")
            .. (if sheet.blind then "Blind. " else "")
            .. (if sheet.rank == "valar" then `Lives left: {sheet.lives}.` else "")
    )
end

local function company(player: Thing, sheet: Sheet)
    local names = {}
    for _, other in player:room():livings() do
        if other ~= player and #names < 10 then
            local name = if sheet.blind then "somebody" else other:name()
            local is_away = other:kind() == "player" and not other:is_linked()
            table.insert(names, if is_away then `{name} (link lost)` else name)
        end
    end
    if #names > 0 then
        player:tell(`Also here: {table.concat(names, ", ")}.`)
    end
end

local function directions(player: Thing, sheet: Sheet)
    local x, y = land.nearest_post(sheet)
    player:tell(
        `This is ring {figure(land.ring(sheet))}. You can walk {figure(land.stride(sheet))} at a time: north, south, east or west. `
            .. `The nearest trading post is at {words.spot(x, y)}.`
    )
    if sheet.goal then
        player:tell(`Type 'journey' to go on toward {words.spot(sheet.goal.x, sheet.goal.y)}.`)
    end
end

local function fight(player: Thing, sheet: Sheet)
    words.show(player, `You are fighting {foes.called(sheet)}.`, "danger")
    if sheet.foe.special == "morgoth" then
        player:tell("There is no running from him. Type 'melee' to hit him, or offer once to 'ally'.")
    elseif not sheet.question then
        player:tell(
            `This foe is size {figure(sheet.encounter.size)}, and worth {figure(sheet.foe.experience)} experience. `
                .. "Nothing happens until you choose: 'melee' hits, and 'evade' tries to get away."
        )
    end
end

local function duel(player: Thing, sheet: Sheet)
    local turn = if sheet.duel.has_turn then "your" else "their"
    words.show(player, `You are in a duel with {sheet.duel.with}, and it is {turn} turn.`, "danger")
    player:tell(`On your turn, 'fight' or 'run' within {tables.duel.seconds} seconds.`)
end

-- In passing, a region is described only when it changes.
function views.place(player: Thing, sheet: Sheet, in_passing: boolean)
    local region, text = land.region(sheet)
    words.show(player, views.whereabouts(sheet), "heading")
    if not in_passing or region ~= sheet.region then
        player:tell(text)
    end
    sheet.region = region
    company(player, sheet)
    if sheet.trade then
        trade.show(player, sheet)
    elseif in_passing then
        return
    elseif sheet.foe then
        fight(player, sheet)
    elseif sheet.question then
        return
    elseif sheet.duel then
        duel(player, sheet)
    elseif sheet.chamber == 0 and sheet.rank ~= "valar" then
        directions(player, sheet)
    end
end

local function percent_of(energy: number, most: number): number
    return math.clamp(math.ceil(100 * energy / math.max(most, 1)), 0, 100)
end

function views.status(sheet: Sheet): Status
    local energy, most, floor =
        shown_energy(sheet), hero.most_energy(sheet), growth.experience_for(sheet.level)
    local line = `L{figure(sheet.level)} Energy:{figure(energy)}/{figure(most)} Manna:{figure(sheet.manna)}`
    local enemy, percent = "", 0
    if sheet.foe then
        enemy, percent = foes.called(sheet), percent_of(sheet.foe.energy, sheet.foe.first.energy)
        line ..= `{if sheet.encounter.field >= 1 then " Field:" .. figure(sheet.encounter.field) else ""} [foe: {percent}%]`
    elseif sheet.duel then
        local rival: Sheet? = game.sheet(sheet.duel.with)
        enemy, percent =
            sheet.duel.with, if rival then percent_of(rival.energy, hero.most_energy(rival)) else 0
        line ..= ` [foe: {percent}%] [{if sheet.duel.has_turn then "your turn" else "waiting"}]`
    else
        local is_charted = sheet.chamber == 0 and sheet.rank ~= "valar"
        line ..= ` Gold:{figure(sheet.gold)}{if is_charted
            then " (" .. words.spot(sheet.x, sheet.y) .. ")"
            else ""}`
    end
    return {
        line = line .. (if sheet.cloaked then " cloaked" else "") .. (if sheet.poison > 0
            then " poisoned"
            else ""),
        place = views.whereabouts(sheet),
        class = hero.style(sheet),
        level = sheet.level,
        gold = sheet.gold,
        hp = energy,
        max_hp = most,
        sp = sheet.manna,
        max_sp = hero.most_manna(sheet),
        xp = math.max(0, sheet.experience - floor),
        max_xp = growth.next_level_at(sheet) - floor,
        enemy = enemy,
        enemy_percent = percent,
        items = belongings(sheet),
    }
end

-- Says whether `text` names the hero or its opponent.
function views.examine(player: Thing, sheet: Sheet, text: string): boolean
    local status = views.status(sheet)
    if text == "me" or text == player:name():lower() then
        views.stats(player, sheet, player:name())
    elseif status.enemy and status.enemy:lower():find(text, 1, true) then
        player:tell(`You are fighting {status.enemy}, with {status.enemy_percent}% of their energy left.`)
    else
        return false
    end
    return true
end

return views
