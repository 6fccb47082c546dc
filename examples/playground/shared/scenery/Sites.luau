--!strict
-- Builders for the smaller sites. Each runs from `at` towards its front.

local Kit = require("@shared/Kit")

local Sites = {}

function Sites.runway(at: CFrame)
	local runway = Kit.model(world, "Runway", at)
	Kit.block(runway, "Tarmac", vec3(7.9, 0.4, 90), cframe(0, -0.17, -45), Kit.TARMAC)
	for stripe = -2, 2 do
		Kit.marking(runway, "Threshold", 0.7, 4, cframe(stripe * 1.4, 0, -3), Kit.WHITE)
	end
	for z = -85, -15, 10 do
		Kit.marking(runway, "Dash", 0.35, 4, cframe(0, 0, z), Kit.YELLOW)
		for _, side in { -1, 1 } do
			Kit.post(runway, "Light", 0.25, 0.3, vec3(side * 4.4, 0, z), Kit.LAMP).collides = false
		end
	end
end

function Sites.jetty(at: CFrame)
	local jetty = Kit.model(world, "Jetty", at)
	for plank = 0, 23 do
		local weathered: Kit.Finish = { color = Kit.WOOD.color:lerp(Kit.WHITE.color, plank * 7 % 5 * 0.04) }
		Kit.block(jetty, "Plank", vec3(3, 0.2, 0.94), cframe(0, 0, -plank), weathered)
	end
	for z = -23, -5, 6 do
		for _, side in { -1, 1 } do
			Kit.post(jetty, "Pile", 0.3, 6, vec3(side * 1.4, -5.2, z), Kit.WOOD)
		end
	end
end

function Sites.lighthouse(foot: Vector3)
	local tower = Kit.model(world, "Lighthouse", cframe(foot))
	for storey = 0, 4 do
		local finish = if storey % 2 == 0 then Kit.WHITE else Kit.RED
		Kit.post(tower, "Storey", 6 - storey * 0.45, 4, vec3(0, storey * 4, 0), finish)
	end
	Kit.post(tower, "Gallery", 5.6, 0.4, vec3(0, 20, 0), Kit.NAVY)
	Kit.post(tower, "Lantern", 2.8, 2.2, vec3(0, 20.4, 0), Kit.LAMP)
	Kit.post(tower, "Roof", 4, 0.6, vec3(0, 22.6, 0), Kit.RED)
end

-- A take-off, and with a `deck` that many metres of level top and a landing, so that a short jump hits no wall.
function Sites.ramp(parent: Instance, at: CFrame, height: number, deck: number?): Model
	local ramp, length = Kit.model(parent, "Ramp", at), height * 5.5
	local function slope(middle: CFrame, finish: Kit.Finish)
		Kit.wedge(ramp, "Slope", vec3(6, height, length), middle, finish)
		for _, side in { -1, 1 } do
			Kit.wedge(ramp, "Edge", vec3(0.6, height, length), middle * cframe(side * 3.3, 0, 0), Kit.WHITE)
		end
	end
	slope(cframe(0, height / 2, -length / 2) * cframe.angles(0, math.pi, 0), Kit.YELLOW)
	if deck then
		Kit.block(ramp, "Deck", vec3(7.2, height, deck), cframe(0, height / 2, -length - deck / 2), Kit.NAVY)
		slope(cframe(0, height / 2, -length * 1.5 - deck), Kit.TEAL)
	end
	return ramp
end

return Sites
