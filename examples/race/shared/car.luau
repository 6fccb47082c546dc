--!strict
-- Builds a single-seater that stands on the ground at `at`, and returns it with its seat.

local GRIP = 1.8 -- The friction of the tyres. 0.3..3
local TOP_SPEED = 28 -- Metres a second. 10..50

local TYRE_RADIUS = 0.42
local BLACK, WHITE = color(0.07, 0.07, 0.09), color(0.95, 0.95, 0.92)

local function buildCar(parent: Instance, name: string, at: CFrame, paint: Color): (Model, VehicleSeat)
	local car: Model = parent:add("Model", { name = name, cframe = at })
	local chassis: Part = car:add("Part", {
		name = "Chassis",
		anchored = false,
		size = vec3(1.5, 0.24, 3.8),
		cframe = cframe(0, 0.42, 0),
		density = 2.8,
		color = BLACK,
	})
	car.primaryPart = chassis

	-- Bodywork is massless, so that the weight stays low, and slippery, so that cars do not climb each other.
	local function attach(class: string, properties: { [string]: any }): any
		properties.anchored, properties.massless, properties.friction = false, true, 0.05
		local part: Part = car:add(class, properties)
		car:add("WeldConstraint", { part0 = chassis, part1 = part })
		return part
	end
	local function panel(title: string, shape: string, size: Vector3, frame: CFrame, tint: Color)
		attach("Part", { name = title, shape = shape, size = size, cframe = frame, color = tint, roughness = 0.25 })
	end

	local backwards = cframe.angles(0, math.pi, 0)
	panel("Nose", "wedge", vec3(1.1, 0.45, 1.8), cframe(0, 0.765, -1.3), paint)
	panel("Stripe", "wedge", vec3(0.26, 0.45, 1.8), cframe(0, 0.775, -1.3), WHITE)
	panel("FrontWing", "block", vec3(2.5, 0.14, 0.5), cframe(0, 0.46, -2.1), paint)
	panel("Engine", "block", vec3(1.1, 0.34, 1.4), cframe(0, 0.71, 1.3), paint)
	panel("Airbox", "wedge", vec3(0.45, 0.45, 1.2), cframe(0, 1.1, 1.2) * backwards, WHITE)
	panel("RearWing", "wedge", vec3(2.1, 0.1, 0.55), cframe(0, 1.3, 1.95), paint)
	panel("Bumper", "block", vec3(2.5, 0.2, 0.2), cframe(0, 0.46, 2), BLACK)
	for _, side in { -1, 1 } do
		panel("Pod", "block", vec3(0.75, 0.45, 1.4), cframe(side * 0.875, 0.6, 0.05), paint)
		panel("Endplate", "block", vec3(0.05, 0.36, 0.65), cframe(side * 1.07, 1.26, 1.95), WHITE)
		panel("Strut", "block", vec3(0.06, 0.42, 0.2), cframe(side * 0.4, 1.06, 1.88), BLACK)
		for _, along in { -1.3, 1.3 } do
			local tyre: Part = car:add("Part", {
				name = "Wheel",
				anchored = false,
				shape = "cylinder",
				size = vec3(0.44, 2 * TYRE_RADIUS, 2 * TYRE_RADIUS),
				cframe = cframe(side * 1.02, TYRE_RADIUS, along),
				density = 0.7,
				friction = GRIP,
				color = BLACK,
			})
			car:add("WheelConstraint", {
				attachment0 = chassis:add("Attachment", { cframe = chassis.cframe:toObjectSpace(tyre.cframe) }),
				attachment1 = tyre:add("Attachment"),
				steeringEnabled = along < 0,
			})
		end
	end

	-- It also runs on the driver's machine, so the steering does not wait for the network.
	car:add("Script", { name = "Car", source = "@skidpad/Car", runContext = "owner" })
	return car,
		attach("VehicleSeat", {
			name = "Seat",
			size = vec3(0.8, 0.1, 0.7),
			cframe = cframe(0, 0.58, 0.2),
			maxSpeed = TOP_SPEED,
		})
end

return buildCar
