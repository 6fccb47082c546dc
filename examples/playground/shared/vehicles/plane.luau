--!strict
-- Builds a twin-boom jet that stands on the ground at `at`. The Plane script gives it its lift.

local Kit = require("@shared/Kit")

local FLAME: Kit.Finish = { color = color(1, 0.5, 0.15), emission = 3 }
local LENGTHWAYS = cframe.angles(0, math.pi / 2, 0)

local function buildPlane(parent: Instance, at: CFrame): Model
	local plane = Kit.model(parent, "Plane", at)
	-- The weight is in a wide centre section, which steadies it on its wheels.
	local centre = Kit.block(plane, "Centre", vec3(4, 0.2, 2.4), cframe(0, 0.95, 0), Kit.WHITE)
	plane:add("VehicleSeat", {
		name = "Seat",
		size = vec3(0.7, 0.1, 0.6),
		cframe = cframe(0, 1.2, -0.5),
		maxSpeed = 48,
		torque = 9,
	})
	Kit.block(plane, "Cockpit", vec3(1.1, 0.8, 2.6), cframe(0, 1.2, -0.5), Kit.YELLOW)
	Kit.wedge(plane, "Nose", vec3(1.1, 0.55, 1.8), cframe(0, 1.325, -2.7), Kit.YELLOW)
	Kit.wedge(plane, "Chin", vec3(1.1, 0.25, 1.8), cframe(0, 0.925, -2.7) * cframe.angles(0, 0, math.pi), Kit.NAVY)
	Kit.wedge(plane, "Canopy", vec3(0.9, 0.5, 0.8), cframe(0, 1.85, -1.4), Kit.GLASS)
	Kit.cylinder(plane, "Engine", vec3(1.7, 0.9, 0.9), cframe(0, 1.5, 1) * LENGTHWAYS, Kit.CHROME)
	Kit.cylinder(plane, "Flame", vec3(0.1, 0.6, 0.6), cframe(0, 1.5, 1.86) * LENGTHWAYS, FLAME)
	Kit.block(plane, "Tailplane", vec3(4.2, 0.08, 0.7), cframe(0, 2.4, 3.9), Kit.WHITE)
	for _, side in { -1, 1 } do
		-- A wedge on its side, with its long edge forward, is a swept wing.
		local wing = cframe(side * 3.5, 0.95, 0) * cframe.angles(0, 0, -side * math.pi / 2)
		Kit.wedge(plane, "Wing", vec3(0.16, 3, 2.4), wing, Kit.YELLOW)
		Kit.cylinder(plane, "Boom", vec3(5.6, 0.36, 0.36), cframe(side * 1.9, 1.05, 1.3) * LENGTHWAYS, Kit.NAVY)
		Kit.wedge(plane, "Fin", vec3(0.1, 1.3, 1.5), cframe(side * 1.9, 1.8, 3.35), Kit.YELLOW)
	end
	local hubs = { vec3(0, 0.3, -2), vec3(-1.6, 0.3, 0.7), vec3(1.6, 0.3, 0.7) }
	for _, hub in hubs do
		Kit.post(plane, "Leg", 0.1, 0.6, hub, Kit.CHROME)
	end
	Kit.weld(plane, centre)
	for _, hub in hubs do
		Kit.wheel(plane, 0.22, 0.3, hub)
	end
	plane:add("Script", { name = "Controller", source = "@skidpad/Plane", runContext = "owner" })
	return plane
end

return buildPlane
