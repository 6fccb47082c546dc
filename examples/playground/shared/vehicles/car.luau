--!strict
-- Builds an open sports car that stands on the ground at `at`.

local TOP_SPEED = 36 -- Metres a second. 10..80
local TORQUE = 10 -- How hard each wheel pushes. 2..30
local GRIP = 1.4 -- The tyres' friction. Less drifts. 0.3..2

local Kit = require("@shared/Kit")

local TAIL_LIGHT: Kit.Finish = { color = color(1, 0.15, 0.05), emission = 2.5 }
local BACKWARDS = cframe.angles(0, math.pi, 0)

local function buildCar(parent: Instance, at: CFrame): Model
	local car = Kit.model(parent, "Car", at)
	local floor = Kit.block(car, "Floor", vec3(1.6, 0.24, 3.8), cframe(0, 0.42, 0), Kit.BLACK)
	floor.density = 3
	car:add("VehicleSeat", {
		name = "Seat",
		size = vec3(0.8, 0.1, 0.7),
		cframe = cframe(0, 0.56, 0.25),
		maxSpeed = TOP_SPEED,
		torque = TORQUE,
	})
	Kit.wedge(car, "Bonnet", vec3(1.5, 0.44, 1.7), cframe(0, 0.76, -1.45), Kit.RED)
	Kit.wedge(car, "Stripe", vec3(0.4, 0.44, 1.7), cframe(0, 0.77, -1.45), Kit.WHITE)
	Kit.block(car, "Splitter", vec3(2.1, 0.08, 0.5), cframe(0, 0.5, -2.1), Kit.BLACK)
	Kit.block(car, "Windscreen", vec3(1.4, 0.5, 0.04), cframe(0, 1.15, -0.47) * cframe.angles(0.7, 0, 0), Kit.GLASS)
	Kit.block(car, "Tail", vec3(1.5, 0.4, 1.3), cframe(0, 0.74, 1.35), Kit.RED)
	Kit.wedge(car, "Fairing", vec3(0.5, 0.36, 1.25), cframe(0, 1.12, 1.33) * BACKWARDS, Kit.WHITE)
	Kit.wedge(car, "Wing", vec3(2.2, 0.1, 0.5), cframe(0, 1.36, 1.9), Kit.BLACK)
	for _, side in { -1, 1 } do
		Kit.block(car, "Door", vec3(0.2, 0.44, 1.3), cframe(side * 0.65, 0.76, 0.05), Kit.RED)
		Kit.wedge(car, "Intake", vec3(0.45, 0.5, 1.4), cframe(side * 0.975, 0.65, 0), Kit.RED)
		Kit.block(car, "Arch", vec3(0.5, 0.08, 1.2), cframe(side * 1, 1.02, 1.35), Kit.RED)
		Kit.block(car, "Endplate", vec3(0.05, 0.42, 0.55), cframe(side * 1.1, 1.26, 1.88), Kit.WHITE)
		Kit.block(car, "Headlight", vec3(0.32, 0.1, 0.25), cframe(side * 0.52, 0.64, -2), Kit.LAMP)
		Kit.block(car, "TailLight", vec3(0.5, 0.1, 0.05), cframe(side * 0.45, 0.82, 2.01), TAIL_LIGHT)
		local pipe = cframe(side * 0.25, 0.48, 1.98) * cframe.angles(0, math.pi / 2, 0)
		Kit.cylinder(car, "Exhaust", vec3(0.25, 0.16, 0.16), pipe, Kit.CHROME)
	end
	Kit.weld(car, floor)

	for _, hub in { vec3(-1.05, 0.45, -1.3), vec3(1.05, 0.45, -1.3), vec3(-1.05, 0.45, 1.3), vec3(1.05, 0.45, 1.3) } do
		local axle, tyre = Kit.wheel(car, 0.42, 0.45, hub)
		axle.steeringEnabled, tyre.friction = hub.z < 0, GRIP
	end
	car:add("Script", { name = "Controller", source = "@skidpad/Car", runContext = "owner" })
	return car
end

return buildCar
