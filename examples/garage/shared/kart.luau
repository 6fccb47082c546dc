--!strict
-- Builds a go-kart that stands on the ground at `at`, facing its front.

local Chassis = require("./Chassis")

local RED, WHITE, STEEL = color(0.85, 0.13, 0.12), color(0.95, 0.95, 0.92), color(0.45, 0.47, 0.5)

local function buildKart(at: CFrame): Model
	local kart = Chassis.new("Kart", at, { size = vec3(0.9, 0.1, 2), cframe = cframe(0, 0.22, 0), color = STEEL })
	Chassis.attach(kart, "VehicleSeat", {
		name = "Seat",
		size = vec3(0.55, 0.08, 0.5),
		cframe = cframe(0, 0.31, 0.3),
		maxSpeed = 16,
		torque = 0.14,
	})
	Chassis.addPanel(kart, "Nose", "wedge", vec3(0.9, 0.28, 0.7), vec3(0, 0.41, -0.8), RED)
	Chassis.addPanel(kart, "Backrest", "block", vec3(0.55, 0.4, 0.08), vec3(0, 0.47, 0.52), RED)
	Chassis.addPanel(kart, "Engine", "block", vec3(0.45, 0.26, 0.32), vec3(0, 0.4, 0.8), STEEL)
	Chassis.addPanel(kart, "Bumper", "cylinder", vec3(1.5, 0.1, 0.1), vec3(0, 0.28, 1.08), WHITE)
	for _, side in { -1, 1 } do
		Chassis.addPanel(kart, "Pod", "block", vec3(0.28, 0.16, 0.75), vec3(side * 0.58, 0.28, 0), RED)
	end
	Chassis.addAxle(kart, vec3(0.62, 0.22, -0.72), 0.2, true)
	Chassis.addAxle(kart, vec3(0.62, 0.22, 0.72), 0.28, false)

	kart:add("Script", { name = "Car", source = "@skidpad/Car", runContext = "owner" })
	return kart
end

return buildKart
