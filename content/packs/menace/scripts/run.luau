--!strict
-- The run that the present handler is playing. Every entry to the pack's scripts begins with `run.open`.
--
-- `hero` and `level` are volumes, and hold only plain data and grids: no table is in two places, and no list has a gap.

local RECALLED = 20

local run = {
    player = nil :: any,
    hero = nil :: any,
    level = nil :: any,
    -- One more turn of whatever `hero.doing.what` names. It sets `hero.doing` to nil when it is over.
    occupations = {} :: { [string]: (doing: any) -> () },
}

-- Says whether the player has a run.
function run.open(player: Thing): boolean
    run.player, run.hero = player, player:volume("hero")
    run.level = run.hero and player:volume(`level{run.hero.depth}`)
    return run.level ~= nil
end

-- For a handler that has no use for the level. Each volume that is opened has to be noted for undo.
function run.open_hero(player: Thing): boolean
    run.player, run.hero, run.level = player, player:volume("hero"), nil
    return run.hero ~= nil
end

-- Stops any run, travel or repeated command.
function run.disturb()
    run.hero.doing = nil
end

-- For what is no news, and so stops nothing.
function run.note(text: string)
    local said = run.hero.said
    table.insert(said, text)
    if #said > RECALLED then
        table.remove(said, 1)
    end
    run.told = (run.told or 0) + 1
    run.player:tell(text)
end

function run.say(text: string)
    run.disturb()
    run.note(text)
end

-- Makes the command take a turn, or this many with the hero unable to act.
function run.spend(turns: number?)
    run.hero.owed += turns or 1
end

-- The first end wins. `how` is "died", "quit" or "escaped", and `cause` is for the tombstone.
function run.finish(how: string, cause: string)
    run.hero.fate = run.hero.fate or { how = how, cause = cause }
end

run.told = 0

return run
