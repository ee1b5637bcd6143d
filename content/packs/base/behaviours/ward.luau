--!strict
-- For an effect that softens the harm that one side does. tune: against ("good" or "evil"), percent (that is taken).

local alignment = require("base:library/alignment")

on.before_harm(function(event)
    local by = event.by
    local is_warded = event.who == event.self and by and alignment.side(by) == tune.against
    return if is_warded then event.amount * tune.percent // 100 else nil
end)
