--!strict
-- Stray stones, which are blows by nobody, do a cairn no harm. Otherwise neighbours would knock each other down.

on.before_harm(function(event)
    return if event.blow and not event.by then 0 else nil
end)
