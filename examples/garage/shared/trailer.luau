--!strict
-- Builds a trailer with loose crates on it, behind `hitch`.
-- It is a Model of its own, because the Car script drives every wheel in the truck's Model.

local Chassis = require("./Chassis")

local YELLOW, BLACK, WOOD = color(0.92, 0.7, 0.15), color(0.13, 0.13, 0.15), color(0.72, 0.53, 0.3)
-- From the hitch to the middle of the deck. The axle is further back, which keeps a trailer from snaking.
local DECK, AXLE = 4, 4.7

local function buildTrailer(hitch: Attachment): Model
	local height = hitch.position.y
	local at = hitch.worldCframe * cframe(0, -height, 0)
	local trailer, deck = Chassis.new("Trailer", at, {
		size = vec3(2, 0.3, 4.4),
		cframe = cframe(0, height, DECK),
		color = BLACK,
	})
	Chassis.addPanel(trailer, "Drawbar", "block", vec3(0.16, 0.16, 1.8), vec3(0, height, 0.9), BLACK)
	for _, side in { -1, 1 } do
		Chassis.addPanel(trailer, "Side", "block", vec3(0.1, 0.8, 4.4), vec3(side, height + 0.4, DECK), YELLOW)
		Chassis.addPanel(trailer, "End", "block", vec3(2.1, 0.8, 0.1), vec3(0, height + 0.4, DECK + side * 2.2), YELLOW)
	end
	Chassis.addAxle(trailer, vec3(1.3, 0.5, AXLE), 0.4, false)

	-- A ball socket's limit is a cone about X, so X is turned to lie along the drawbar.
	local ball = hitch.worldCframe * cframe.angles(0, math.pi / 2, 0)
	trailer:add("BallSocketConstraint", {
		name = "Coupling",
		attachment0 = hitch:add("Attachment", { worldCframe = ball }),
		attachment1 = deck:add("Attachment", { worldCframe = ball }),
		limitsEnabled = true,
		upperAngle = 65,
	})

	for row = -1, 1 do
		trailer:add("Part", {
			name = "Crate",
			anchored = false,
			size = vec3(1.1, 1.1, 1.1),
			cframe = cframe(0, height + 0.7, DECK + row * 1.3),
			density = 0.15,
			color = WOOD,
		})
	end
	return trailer
end

return buildTrailer
