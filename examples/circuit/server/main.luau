--!strict
-- A race through the hills against five Drivers. Press Tab, and move these numbers while you drive.

-- The land
local HILLINESS = 0.45 -- How high the hills are. 0..1
local SEED = 4 -- Each whole number makes other hills. 1..20

-- The road
local WIDTH = 12 -- Metres. A track file has its own widths. 7..20
local BANKING = 1 -- At 0 the corners are flat. A track file has none. 0..2

-- The race
local RIVAL_PACE = 0.9 -- The share of the limit that the quickest rival uses. 0.3..1
local PACE_STEP = 0.04 -- How much less each of the others uses. 0..0.1
local LAPS = 3 -- How long the race is. 1..20

-- To race somewhere else, put a track file in this place and name it here. Try "res://tracks/hillclimb.csv".
local TRACK = ""

local Race = require("./Race")
local Venue = require("@shared/Venue")

-- The default is 32. Real cars feel right at Earth's.
game.gravity = 9.81
world:add("Lighting", { timeOfDay = 15.5, clouds = 0.35, fogDistance = 2600 })

local venue =
	Venue.build(world, { track = TRACK, width = WIDTH, banking = BANKING, hilliness = HILLINESS, seed = SEED })
Race.hold(venue, { laps = LAPS, pace = RIVAL_PACE, paceStep = PACE_STEP })
