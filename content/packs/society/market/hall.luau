--!strict
-- In the Corn Exchange, a shop's words do the market's business.

for _, verb in { "list", "buy", "sell", "collect" } do
    on.verb(verb, function(event)
        local is_done, why = event.who:force(`market {verb} {event.text}`)
        if not is_done and why then
            event.who:tell(why)
        end
    end)
end
