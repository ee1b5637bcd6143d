--!strict

on.cast(function(cast)
    cast.caster:draw({
        grid = game.new_grid(70, 40),
        marks = { { x = 60, y = 30, glyph = "@" } },
        cursor = { x = 60, y = 30 },
        buttons = { { label = "<b>bark</b>", command = "say Woof." } },
    })
end)
