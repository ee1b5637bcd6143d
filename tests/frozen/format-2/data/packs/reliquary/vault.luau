--!strict
on.verb("wind", function(event)
    event.self:data("clock", { turns = 0 }).turns += 1
    event.who:data("log", { winds = {} }).winds[1] = "first"
    game.data("ledger", { total = 40 }).total += 1
    game.record_score("winders", event.who:name(), 12, "turns")
    event.self:add_exit("up", game.room("town:square"))
    event.self:describe("The clock is ticking.")
    event.self:after(25000000, "strike", "noon")
    event.who:summon("wisp")
    for _, blade in event.who:carried("blade") do
        blade:improve("str", 2)
    end
end)

on.timer("strike", function(event)
    event.self:tell(`The clock strikes {event.data}.`)
end)

on.verb("riddle", function(event)
    local number = 1000 + random(9000)
    event.self:set("number", number)
    local answer = ask(event.who, "What is the password?")
    event.who:tell(`{answer} opens drawer {number}.`)
end)
