--!strict
-- Builds a racing launch that floats at `at`.

local Kit = require("@shared/Kit")

local function buildBoat(parent: Instance, at: CFrame): Model
	local boat = Kit.model(parent, "Boat", at)
	local hull = Kit.block(boat, "Hull", vec3(2.4, 0.7, 4.6), cframe(0, 0.1, 0), Kit.NAVY)
	hull.density = 0.36
	boat:add("VehicleSeat", {
		name = "Seat",
		size = vec3(1, 0.12, 0.8),
		cframe = cframe(0, 0.52, 0.2),
		maxSpeed = 24,
		torque = 8,
		turnSpeed = 1.1,
	})
	Kit.block(boat, "Dash", vec3(2, 0.3, 1.5), cframe(0, 0.6, -1.55), Kit.WOOD)
	Kit.wedge(boat, "Windscreen", vec3(1.9, 0.45, 0.7), cframe(0, 0.97, -1.15), Kit.GLASS)
	Kit.block(boat, "Sundeck", vec3(2, 0.3, 1.4), cframe(0, 0.6, 1.6), Kit.WOOD)
	Kit.block(boat, "Backrest", vec3(1.8, 0.55, 0.2), cframe(0, 0.73, 0.8), Kit.RED)
	Kit.block(boat, "Spoiler", vec3(2.4, 0.07, 0.5), cframe(0, 1.48, 2.05), Kit.YELLOW)
	for _, side in { -1, 1 } do
		local onItsSide = cframe.angles(0, 0, -side * math.pi / 2)
		Kit.wedge(boat, "Bow", vec3(0.5, 1.2, 2.6), cframe(side * 0.6, 0.2, -3.6) * onItsSide, Kit.NAVY)
		Kit.wedge(boat, "Foredeck", vec3(0.3, 1.2, 2.6), cframe(side * 0.6, 0.6, -3.6) * onItsSide, Kit.WHITE)
		Kit.block(boat, "Rail", vec3(0.2, 0.3, 4.6), cframe(side * 1.1, 0.6, 0), Kit.WHITE)
		Kit.wedge(boat, "Fin", vec3(0.08, 0.7, 1.5), cframe(side * 1.1, 1.1, 1.55), Kit.YELLOW)
		Kit.block(boat, "Engine", vec3(0.45, 0.6, 0.5), cframe(side * 0.45, 0.5, 2.55), Kit.CHROME)
	end
	Kit.weld(boat, hull)
	boat:add("Script", { name = "Controller", source = "@skidpad/Boat", runContext = "owner" })
	return boat
end

return buildBoat
