--!strict
-- The market's book. A thing on its seller's shelf is for sale while it has a lot, and otherwise waits to be collected.

local people = require("library/people")

export type Lot = { number: number, item: string, seller: string, price: number, ends: number }
export type Book = { last: number, lots: { Lot } }

local lots = {}

function lots.shelf(seller: string): Thing
    return game.instance("shelf", seller)
end

-- Lots that have run out, or whose thing has perished, are struck out whenever the book is opened.
function lots.book(): Book
    local book: Book = game.data("market", { last = 0, lots = {} })
    local now = game.now()
    for at = #book.lots, 1, -1 do
        local lot = book.lots[at]
        if lot.ends <= now or not game.thing(lot.item) then
            table.remove(book.lots, at)
        end
    end
    return book
end

function lots.item(lot: Lot): Thing
    return (assert(game.thing(lot.item)))
end

function lots.strike(book: Book, lot: Lot)
    table.remove(book.lots, (assert(table.find(book.lots, lot))))
end

function lots.of(book: Book, seller: string): { Lot }
    local own = {}
    for _, lot in book.lots do
        if lot.seller == seller then
            table.insert(own, lot)
        end
    end
    return own
end

-- The lots that someone is shown, newest first.
function lots.shown_to(book: Book, who: Thing): { Lot }
    local shown = {}
    for at = #book.lots, 1, -1 do
        if not who:ignores(book.lots[at].seller) then
            table.insert(shown, book.lots[at])
        end
    end
    return shown
end

function lots.numbered(book: Book, who: Thing, number: number?): Lot?
    for _, lot in book.lots do
        if lot.number == number and not who:ignores(lot.seller) then
            return lot
        end
    end
    return nil
end

function lots.unsold(book: Book, seller: string): { Thing }
    if not people.read(seller).has_shelf then
        return {}
    end
    local listed, unsold = {}, {}
    for _, lot in lots.of(book, seller) do
        listed[lot.item] = true
    end
    for _, item in lots.shelf(seller):contents() do
        if item:kind() == "item" and not listed[item:id()] then
            table.insert(unsold, item)
        end
    end
    return unsold
end

return lots
