--!strict
-- What is shown when a run ends: the tombstone, and part of the scoreboard.

local identity = require("scripts/interface/identity")
local run = require("scripts/run")
local words = require("base:library/words")

local WIDTH = tables.interface.tombstone_width

local epitaph = {}

local function wrapped(text: string): { string }
    local lines = {}
    for _, word in text:split(" ") do
        local last = lines[#lines]
        if last and #last + 1 + #word <= WIDTH then
            lines[#lines] = `{last} {word}`
        else
            table.insert(lines, word:sub(1, WIDTH))
        end
    end
    return lines
end

local function tombstone(story: string, gold: number): string
    local rows = { `    .{("-"):rep(WIDTH - 2)}.`, `   /{(" "):rep(WIDTH)}\\` }
    for _, text in { "Here lies", identity.name(), `the {identity.role()}`, "", story, "", `{gold} gold` } do
        for _, line in wrapped(text) do
            local spare = WIDTH - #line
            table.insert(rows, `  | {(" "):rep(spare // 2)}{line}{(" "):rep(spare - spare // 2)} |`)
        end
    end
    table.insert(rows, `,,|{("_"):rep(WIDTH + 2)}|,,`)
    return table.concat(rows, "\n")
end

-- `gold` is what comes out of the dungeon.
function epitaph.tell_fate(story: string, points: number, gold: number)
    local player, hero = run.player, run.hero
    local has_died = hero.fate.how == "died"
    if has_died and hero.options.tombstone and not player:uses_reader() then
        player:tell(tombstone(story, gold))
    end
    player:tell(`{words.capital(story)}, with {points} points.`)
    if hero.gold > 0 then
        player:tell(
            if has_died
                then `The dungeon takes its fee, and your family gets {gold} of your {hero.gold} gold.`
                else `You come away with all {gold} of your gold.`
        )
    end
end

-- The option `endgame`, as `top`, `around` and `own`. Nothing if it makes no sense.
function epitaph.read_wishes(text: string): { [string]: number }?
    local wishes = { top = 0, around = 0, own = 0 } :: { [string]: number }
    for _, part in text:lower():split("/") do
        local count, word = words.trimmed(part):match("^(%d?%d?%d?)%s*(%a+)")
        if not (word and wishes[word]) then
            return nil
        end
        wishes[word] = tonumber(count or "") or 1
    end
    return wishes
end

-- `place` is where this run went on the board, if it did.
function epitaph.tell_scores(board: string, place: number?)
    local player, scores, lines = run.player, game.scores(board), {}
    local wishes: { [string]: number } = epitaph.read_wishes(run.hero.options.endgame) or {}
    local own = place
    for rank, score in scores do
        own = own or (if score.name == player:name() then rank else nil)
    end
    for rank, score in scores do
        if
            rank <= wishes.top
            or (own and wishes.around > 0 and math.abs(rank - own) <= wishes.around)
            or (wishes.own > 0 and score.name == player:name())
        then
            table.insert(lines, `{rank}. {score.name}, {score.score}: {score.text}`)
        end
    end
    table.insert(
        lines,
        1,
        if place then `That is number {place} on the board.` else "That does not get on the board."
    )
    player:tell(table.concat(lines, "\n"))
end

return epitaph
