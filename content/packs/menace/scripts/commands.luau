--!strict
-- The commands, by their keys and words. Each part of the game adds its own.

local run = require("scripts/run")

-- `word` is a choice of the menu `play`. One that `repeats` is done again for a count, until something disturbs it.
-- `with_text` stands in for `act` when the word is followed by more.
type Command = {
    keys: { string }?,
    word: string?,
    repeats: boolean?,
    act: () -> (),
    with_text: ((string) -> ())?,
}

local commands = {
    by_key = {} :: { [string]: Command },
    by_word = {} :: { [string]: Command },
    -- One more turn of whatever `hero.doing.what` names. It sets `hero.doing` to nil when it is over.
    occupations = {} :: { [string]: (doing: any) -> () },
}

function commands.add(command: Command)
    local keys: { string } = command.keys or {}
    for _, key in keys do
        commands.by_key[key] = command
    end
    if command.word then
        commands.by_word[command.word] = command
    end
end

function commands.start(command: Command, count: number?)
    if command.repeats and count and count > 1 then
        run.hero.doing = { what = "repeat", key = (command.keys :: any)[1], left = count }
    else
        command.act()
    end
end

commands.occupations["repeat"] = function(doing: any)
    doing.left -= 1
    if doing.left == 0 then
        run.disturb()
    end
    commands.by_key[doing.key].act()
end

return commands
