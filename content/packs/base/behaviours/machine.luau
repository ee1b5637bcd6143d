--!strict
-- For a monster that no spell or effect heals. A script can still repair it with `:restore`.

on.before_heal(function()
    return 0
end)
