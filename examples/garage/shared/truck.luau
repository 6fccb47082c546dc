--!strict
-- Builds a truck that stands on the ground at `at`, facing its front. It has an attachment called Hitch.

local Chassis = require("./Chassis")

local BLUE, BLACK, STEEL = color(0.12, 0.35, 0.7), color(0.13, 0.13, 0.15), color(0.7, 0.72, 0.75)
local GLASS, LAMP = color(0.6, 0.8, 0.9, 0.4), color(1, 0.95, 0.7)

local function buildTruck(at: CFrame): Model
	local truck, chassis =
		Chassis.new("Truck", at, { size = vec3(1.7, 0.5, 6), cframe = cframe(0, 0.75, 0), color = BLACK })
	chassis:add("Attachment", { name = "Hitch", worldCframe = at * cframe(0, 0.75, 3.1) })
	Chassis.attach(truck, "VehicleSeat", {
		name = "Seat",
		size = vec3(0.8, 0.12, 0.7),
		cframe = cframe(0, 1.56, -0.6),
		maxSpeed = 14,
		torque = 8,
	})
	Chassis.addPanel(truck, "Bonnet", "block", vec3(1.7, 0.9, 1.4), vec3(0, 1.45, -2.3), BLUE)
	Chassis.addPanel(truck, "Grille", "block", vec3(0.9, 0.7, 0.06), vec3(0, 1.42, -3.02), STEEL)
	Chassis.addPanel(truck, "Bumper", "block", vec3(2.6, 0.3, 0.2), vec3(0, 0.75, -3.1), STEEL)
	Chassis.addPanel(truck, "Cab", "block", vec3(2.3, 0.75, 1.7), vec3(0, 1.62, -0.75), BLUE)
	Chassis.addPanel(truck, "Windows", "block", vec3(2.2, 0.9, 1.6), vec3(0, 2.45, -0.75), GLASS)
	Chassis.addPanel(truck, "Roof", "block", vec3(2.3, 0.12, 1.7), vec3(0, 2.96, -0.75), BLUE)
	Chassis.addPanel(truck, "Bed", "block", vec3(2.5, 0.3, 2.7), vec3(0, 1.4, 1.55), BLUE)
	for _, side in { -1, 1 } do
		Chassis.addPanel(truck, "Lamp", "ball", vec3(0.3, 0.3, 0.3), vec3(side * 0.66, 1.5, -3), LAMP)
		Chassis.addPanel(truck, "Exhaust", "block", vec3(0.14, 1.8, 0.14), vec3(side * 1.05, 2.4, 0.2), STEEL)
	end
	Chassis.addAxle(truck, vec3(1.15, 0.55, -2.2), 0.45, true)
	Chassis.addAxle(truck, vec3(1.15, 0.55, 1.9), 0.55, false)

	truck:add("Script", { name = "Car", source = "@skidpad/Car", runContext = "owner" })
	return truck
end

return buildTruck
