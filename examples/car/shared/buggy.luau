--!strict
-- Builds a buggy that stands on the ground at `at`, facing its front.

local TYRE_RADIUS = 0.5
local PAINT = color(0.95, 0.45, 0.08)
local BLACK = color(0.09, 0.09, 0.1)
local LAMP = color(1, 0.95, 0.7)

local function buildBuggy(at: CFrame): Model
	local buggy: Model = world:add("Model", { name = "Buggy", cframe = at })
	local chassis: Part = buggy:add("Part", {
		name = "Chassis",
		anchored = false,
		size = vec3(1.6, 0.35, 3.8),
		cframe = cframe(0, 0.62, 0),
		density = 2,
		color = PAINT,
	})
	buggy.primaryPart = chassis

	-- Bodywork is massless, so that the weight stays low.
	local function attach(class: string, properties: { [string]: any })
		properties.anchored, properties.massless = false, true
		buggy:add("WeldConstraint", { part0 = chassis, part1 = buggy:add(class, properties) })
	end
	local function panel(name: string, shape: string, size: Vector3, frame: CFrame, paint: Color)
		attach("Part", { name = name, shape = shape, size = size, cframe = frame, color = paint })
	end

	attach("VehicleSeat", {
		name = "Seat",
		size = vec3(0.8, 0.12, 0.7),
		cframe = cframe(0, 0.85, 0.35),
		maxSpeed = 30,
		torque = 7,
	})
	panel("Nose", "wedge", vec3(1.4, 0.4, 1.4), cframe(0, 0.99, -1.2), PAINT)
	panel("Engine", "block", vec3(1.1, 0.4, 0.9), cframe(0, 0.99, 1.3), BLACK)
	panel("Wing", "wedge", vec3(2, 0.1, 0.5), cframe(0, 1.5, 1.85), PAINT)
	for _, side in { -1, 1 } do
		panel("Sill", "block", vec3(0.2, 0.3, 1.3), cframe(side * 0.7, 0.94, 0.15), PAINT)
		panel("Strut", "block", vec3(0.06, 0.66, 0.2), cframe(side * 0.62, 1.12, 1.8), BLACK)
		panel("Lamp", "ball", vec3(0.22, 0.22, 0.22), cframe(side * 0.5, 0.66, -1.88), LAMP)

		for _, along in { -1.3, 1.3 } do
			local hub = cframe(side * 1.05, TYRE_RADIUS, along)
			local tyre: Part = buggy:add("Part", {
				name = "Wheel",
				anchored = false,
				shape = "cylinder",
				size = vec3(0.42, 2 * TYRE_RADIUS, 2 * TYRE_RADIUS),
				cframe = hub,
				density = 0.7,
				friction = 1.2,
				color = BLACK,
			})
			buggy:add("WheelConstraint", {
				attachment0 = chassis:add("Attachment", { worldCframe = at * hub }),
				attachment1 = tyre:add("Attachment"),
				steeringEnabled = along < 0,
				suspensionFrequency = 3.2,
			})
		end
	end

	buggy:add("Script", { name = "Car", source = "@skidpad/Car", runContext = "owner" })
	return buggy
end

return buildBuggy
