--!strict
-- Brings old saves up to date.

-- Version 1 recorded these keys for `again`. They now make choices, and are recorded as those words.
local WORDS: { [string]: string } = {
    ["Q"] = "abandon",
    ["^A"] = "again",
    ["a"] = "apply",
    ["c"] = "call",
    ["Z"] = "cast",
    ["C"] = "christen",
    ["\\"] = "discoveries",
    [">"] = "down",
    ["d"] = "drop",
    ["e"] = "eat",
    ["E"] = "engrave",
    ["o"] = "explore",
    [","] = "get",
    [":"] = "here",
    ["i"] = "inventory",
    ["S"] = "leave",
    ["^R"] = "map",
    ["V"] = "origins",
    ["p"] = "pay",
    ["q"] = "quaff",
    ["r"] = "read",
    ["G"] = "run",
    ["x"] = "spells",
    ["^T"] = "teleport",
    ["t"] = "throw",
    ["X"] = "transcribe",
    ["^"] = "trap",
    ["_"] = "travel",
    ["<"] = "up",
    ["v"] = "version",
    ["w"] = "wield",
    ["z"] = "zap",
}

-- Only the first input is a command. The rest are answers.
local function name_command(inputs: any)
    local first = inputs and inputs[1]
    local word = first and first.key and WORDS[first.key]
    if word then
        first.key, first.word, first.text = nil, word, ""
    end
end

return function(saved: Saved): any
    if saved.kind == "volume" and saved.name == "hero" and saved.version < 2 then
        name_command(saved.value.typing)
        name_command(saved.value.last_typed)
    end
    return saved.value
end
