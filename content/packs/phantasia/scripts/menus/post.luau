--!strict

require("scripts/play").serve(on, "post", require("scripts/trade"))
