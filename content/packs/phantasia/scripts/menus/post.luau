--!strict

local play = require("scripts/play")
local trade = require("scripts/trade")

local choices: play.Choices = { buy = trade.buy, leave = trade.leave, list = trade.list, sell = trade.sell }

play.serve(on, "post", choices)
