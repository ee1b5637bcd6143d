--!strict
-- Commands that tell a player about the realm. None takes a turn.

local crown = require("scripts/crown")
local foes = require("scripts/fight/foes")
local hero = require("scripts/hero")
local land = require("scripts/land")
local views = require("scripts/views")
local words = require("scripts/words")

local MOST_LISTED = 50
local NAMES_TO_A_PAGE = 200
local LONGEST_MESSAGE = 160

local lists: { [string]: (Thing, Sheet?, string) -> () } = {}

function lists.stats(player: Thing, sheet: Sheet?)
    if sheet then
        views.stats(player, sheet, player:name())
    else
        player:tell("You have no hero yet. Choose a type first.")
    end
end

local function is_seen(sheet: Sheet?, other: Sheet): boolean
    local function is_famous(who: Sheet): boolean
        return who.rank == "king" or hero.is_wise(who)
    end
    if is_famous(other) or (sheet and (is_famous(sheet) or sheet.palantir)) then
        return true
    end
    return sheet ~= nil and land.distance(other.x, other.y) <= land.distance(sheet.x, sheet.y)
end

local function position(sheet: Sheet): string
    if sheet.cloaked then
        return "?"
    end
    return if sheet.chamber > 0 then "W" else views.whereabouts(sheet)
end

function lists.players(player: Thing, sheet: Sheet?)
    if sheet and sheet.blind then
        player:tell("You cannot see anyone while you are blind.")
        return
    end
    local listed, unseen = 0, 0
    words.show(player, string.format("%-14s%6s%5s  %s", "Name", "Level", "Type", "Where"), "heading")
    for _, visitor in game.visitors() do
        local other = listed < MOST_LISTED and visitor:sheet()
        if other and hero.is_kept(other) and is_seen(sheet, other) then
            listed += 1
            player:tell(
                string.format(
                    "%-14s%6d%5d  %s",
                    visitor:name(),
                    other.level,
                    hero.code(other),
                    position(other)
                )
            )
            if other.message ~= "" then
                visitor:act(
                    '  "{words}"',
                    { to = player, speech = true, style = "speech", values = { words = other.message } }
                )
            end
        elseif visitor ~= player then
            unseen += 1
        end
    end
    if unseen > 0 then
        player:tell(`Beyond your sight: {unseen}.`)
    end
end

function lists.talk(player: Thing, sheet: Sheet?, text: string)
    local spoke, why = true, "Your message is taken down." :: string?
    if (utf8.len(text) or #text) > LONGEST_MESSAGE then
        spoke, why = false, `That is too long: the limit is {LONGEST_MESSAGE} characters.`
    elseif text ~= "" then
        spoke, why = player:speak_on("phantasia", text)
    end
    player:tell(why or "")
    if spoke and sheet then
        sheet.message = text
    end
end

function lists.news(player: Thing)
    local best = game.scores("phantasia")[1]
    words.show(player, "News of Phantasia", "heading")
    player:tell(
        `The king: {crown.holder("king") or "nobody"}. The valar: {crown.holder("valar") or "nobody"}.`
    )
    player:tell(
        `The greatest hero: {if best then best.name .. ", level " .. best.score else "none yet"}. See 'scores'.`
    )
    player:tell(`The last to fall: {game.get("last_dead") or "nobody"}.`)
    player:tell(`Playing now: {#game.visitors()}.`)
end

function lists.monsters(player: Thing, _: Sheet?, text: string)
    local form, only = "%2s %-18s%5s%7s%6s%7s%7s%9s%7s", foes.find(text)
    if text ~= "" and not only then
        player:tell("There is no such monster. Type 'monsters' for the list.")
        return
    end
    local lines =
        { string.format(form, "", "Name", "Str", "Brains", "Quick", "Energy", "Exp", "Treasure", "Flock%") }
    for row = only or 0, only or #tables.monsters - 1 do
        local it = tables.monsters[row + 1]
        local cells: { any } = {
            row,
            foes.name_of(row),
            it.strength,
            it.brains,
            it.quickness,
            it.energy,
            it.experience,
            it.treasure,
            it.flock,
        }
        table.insert(lines, string.format(form, table.unpack(cells)))
    end
    player:page(table.concat(lines, "\n"))
    if not only then
        player:expect_number("monsters")
    end
end

function lists.roster(player: Thing, _: Sheet?, text: string)
    local names = game.sheets()
    local page, pages =
        if text == "" then 1 else words.whole(text) or 0, math.max(1, math.ceil(#names / NAMES_TO_A_PAGE))
    if page < 1 or page > pages then
        player:tell(`The roster has {words.counted(pages, "page")}.`)
        return
    end
    local shown =
        table.concat(names, ", ", (page - 1) * NAMES_TO_A_PAGE + 1, math.min(page * NAMES_TO_A_PAGE, #names))
    player:page(
        `Heroes on the roster: {#names}{if pages > 1 then " (page " .. page .. " of " .. pages .. ")" else ""}.\n{shown}`
    )
end

return lists
