--!strict
-- A rally stage through wooded hills. The route is in Stage.luau, and the cars are in shared/Cars.luau.

local HILLINESS = 0.8 -- How high the hills are. 0..1
local RIVAL_PACE = 0.8 -- The share of the limit that the quickest rival uses. 0.3..1
local GRAVEL_GRIP = 0.7 -- As a share of tarmac's. 0.4..1

local Rally = require("./Rally")
local Scenery = require("./Scenery")
local Stage = require("./Stage")

game.gravity = 9.81
world:add("Lighting", { timeOfDay = 15, clouds = 0.4, fogDistance = 1300 })
game:add("Material", { name = "gravel", grip = GRAVEL_GRIP, color = color(0.62, 0.52, 0.39) })
-- The verges forgive more than real grass does, so running wide costs time and not the run.
game:add("Material", { name = "grass", grip = 0.62, rollingResistance = 0.08 })

local stage = Stage.build(HILLINESS)
Scenery.dress(stage)
Rally.open(stage, RIVAL_PACE)
