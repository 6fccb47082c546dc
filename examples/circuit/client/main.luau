--!strict
-- Shows the standings that the server sends.

local Hud = require("@shared/Hud")

local standings: Remote = game:waitForChild("Standings")
standings.onClient:connect(Hud.build(assert(game.players:me())))
