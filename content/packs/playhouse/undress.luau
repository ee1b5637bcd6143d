--!strict
-- For a costume, which its wearer can take off anywhere.

on.verb("undress", function(event)
    if event.who ~= event.self then
        return false
    end
    event.who:give_effect("out_of_costume")
    return true
end)
