--!strict
-- Tells a recruit what to type next against the beast, in the words of their own class.

local night = require("scripts/story/night")

type Lesson = { call: string, lead: string }

local coach = {}

local function lesson_for(player: Thing): Lesson?
    for class, lesson in tables.first_fight :: any do
        if player:rank(class) > 0 then
            return lesson
        end
    end
    return nil
end

function coach.begin(player: Thing)
    local lesson = lesson_for(player)
    night.show(
        player,
        if lesson
            then lesson.call
            else "It can be hurt now. Type `kill beast`, and use whatever `spells` you have."
    )
end

local function advice(player: Thing, lesson: Lesson): string
    if #player:followers() == 0 then
        return "Your summons are gone. " .. lesson.call
    elseif #player:followers("spark") == #player:followers() then
        return "Sparks only cast, and only when told: `order strike beast`. Call `embers` too, to do the brawling."
    end
    return lesson.lead
end

-- Speaks when summons come or go. Their going is told a heartbeat late, after their fall is.
function coach.watch(beast: Thing, player: Thing)
    local key, lesson = `led by {player:name()}`, lesson_for(player)
    local before = beast:get(key, "none")
    local now = if #player:followers() > 0 then "some" elseif before == "some" then "falling" else "none"
    beast:set(key, now)
    local is_news = (now == "some" and before == "none") or (now == "none" and before == "falling")
    if lesson and is_news and night.step(player) == "beast" then
        night.show(player, advice(player, lesson))
    end
end

return coach
