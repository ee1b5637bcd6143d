--!strict
-- The tug of war is won by reading the other team. Strength does not come into it.

local current = require("events/current")

type Own = { sign: number, answered: { [string]: boolean } }

local RIGHT: { [string]: string } = {
    heave = "You heave while they are not attending, and gain a foot.",
    brace = "You dig in. Their great pull comes to nothing, and they give a foot getting over it.",
    slack = "You let out a yard. Millbrook sits down all together, and you take back a yard and a foot.",
}

local tug = {}

local function state(event: current.Event): string
    return if current.is_won(event)
        then "Millbrook is at the very edge, and going."
        else `{tables.signs[event.own.sign].text} ({event.goal - event.progress} feet to go.)`
end

local kind: current.Kind = {
    room = "pond",
    goal = tables.tug.goal,
    per_helper = tables.tug.per_helper,
    call = "Millbrook has marched on to Commoners' Green with a rope, and is saying things about Candlewick. Tug of war at the pond!",
    how = "Watch the other team. `heave` when they are not attending, `brace` when they are about to pull, and `slack` when they hang on the rope.",
    won = "Millbrook is in the pond! It says that the rope was longer at our end.",
    lost = "Millbrook has won the tug of war, and will be mentioning it.",
    begin = function(): any
        return { sign = 1, answered = {} }
    end,
    beat = function(event: current.Event)
        local own: Own = event.own
        own.sign = (own.sign + random(#tables.signs - 1)) % #tables.signs + 1
        own.answered = {}
        game.room("pond"):tell(state(event))
    end,
    state = state,
}
tug.kind = kind

function tug.answer(who: Thing, event: current.Event, answer: string): string
    local own: Own = event.own
    if own.answered[who:id()] then
        return "You have made your move. Watch for their next."
    end
    own.answered[who:id()] = true
    local is_right = tables.signs[own.sign].answer == answer
    current.help(event, who, if is_right then 1 else -1)
    return if is_right then RIGHT[answer] else "That was not the moment. Your boots plough towards the pond."
end

return tug
