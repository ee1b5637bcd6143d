--!strict
-- For a follower that runs itself.

on.before_order(function()
    return "They look after themselves, and take no order but 'dismiss'."
end)
