--!strict
-- Builds a roadster that stands on the ground at `at`, facing its front, and returns its seat.

local PAINT, BLACK, GLASS = color(0.5, 0.25, 0.85), color(0.09, 0.09, 0.1), color(0.6, 0.8, 0.9, 0.4)

local function buildCar(at: CFrame): VehicleSeat
	local car: Model = world:add("Model", { name = "Car", cframe = at })
	local chassis: Part = car:add("Part", {
		name = "Chassis",
		anchored = false,
		size = vec3(1.5, 0.35, 3.6),
		cframe = cframe(0, 0.55, 0),
		density = 2,
		color = PAINT,
	})
	car.primaryPart = chassis

	local function attach(class: string, properties: { [string]: any }): any
		properties.anchored, properties.massless = false, true
		local part: Part = car:add(class, properties)
		car:add("WeldConstraint", { part0 = chassis, part1 = part })
		return part
	end
	local function panel(name: string, shape: string, size: Vector3, frame: CFrame, paint: Color)
		attach("Part", { name = name, shape = shape, size = size, cframe = frame, color = paint })
	end
	panel("Bonnet", "wedge", vec3(1.5, 0.4, 1.4), cframe(0, 0.92, -1.1), PAINT)
	local screen = cframe(0, 1.33, -0.35) * cframe.angles(0.4, 0, 0)
	panel("Windscreen", "block", vec3(1.4, 0.5, 0.04), screen, GLASS)
	panel("Rail", "block", vec3(1.46, 0.06, 0.06), screen * cframe(0, 0.27, 0), BLACK)
	panel("Boot", "wedge", vec3(1.5, 0.4, 1), cframe(0, 0.92, 1.3) * cframe.angles(0, math.pi, 0), PAINT)

	for _, side in { -1, 1 } do
		panel("Door", "block", vec3(0.12, 0.3, 1.2), cframe(side * 0.69, 0.87, 0.2), PAINT)
		panel("Pillar", "block", vec3(0.06, 0.54, 0.06), screen * cframe(side * 0.7, 0, 0), BLACK)
		for _, along in { -1.2, 1.2 } do
			local tyre: Part = car:add("Part", {
				name = "Wheel",
				anchored = false,
				shape = "cylinder",
				size = vec3(0.36, 0.9, 0.9),
				cframe = cframe(side * 0.98, 0.45, along),
				density = 0.7,
				friction = 1.2,
				color = BLACK,
			})
			car:add("WheelConstraint", {
				attachment0 = chassis:add("Attachment", { worldCframe = tyre.worldCframe }),
				attachment1 = tyre:add("Attachment"),
				steeringEnabled = along < 0,
			})
		end
	end

	car:add("Script", { name = "Car", source = "@skidpad/Car", runContext = "owner" })
	return attach("VehicleSeat", {
		name = "Seat",
		size = vec3(0.8, 0.12, 0.7),
		cframe = cframe(0, 0.78, 0.3),
		maxSpeed = 15,
		torque = 5,
	})
end

return buildCar
