--!strict
-- Builds a motorbike that stands on the ground at `at`, facing its front.

local GREEN, WHITE, GOLD = color(0.3, 0.72, 0.12), color(0.95, 0.95, 0.92), color(0.85, 0.62, 0.15)
local BLACK, STEEL, RUBBER = color(0.13, 0.13, 0.15), color(0.7, 0.72, 0.75), color(0.07, 0.07, 0.08)
local GLASS, LAMP, RED = color(0.2, 0.3, 0.35, 0.6), color(1, 0.95, 0.7), color(0.9, 0.08, 0.05)
local RADIUS, FRONT, REAR = 0.33, -0.8, 0.75
-- Hertz, at a gravity of 9.81.
local SPRINGS = 1.8

local function buildBike(at: CFrame): Model
	local bike: Model = world:add("Model", { name = "Bike", cframe = at })
	local chassis: Part = bike:add("Part", {
		name = "Chassis",
		anchored = false,
		size = vec3(0.3, 0.36, 0.72),
		cframe = cframe(0, 0.46, 0),
		mass = 0.16,
		color = BLACK,
	})
	bike.primaryPart = chassis

	local function attach(to: Part, class: string, properties: { [string]: any }): Part
		properties.anchored, properties.massless, properties.roughness = false, properties.mass == nil, 0.35
		local part: Part = bike:add(class, properties)
		bike:add("WeldConstraint", { part0 = to, part1 = part })
		return part
	end
	local function panel(name: string, shape: string, size: Vector3, frame: CFrame, paint: Color): Part
		return attach(chassis, "Part", { name = name, shape = shape, size = size, cframe = frame, color = paint })
	end
	local function tube(name: string, from: Vector3, to: Vector3, width: number, paint: Color)
		local frame = cframe(from:lerp(to, 0.5), to) * cframe.angles(0, math.pi / 2, 0)
		panel(name, "cylinder", vec3(from:distance(to), width, width), frame, paint).collides = false
	end
	local function tilted(y: number, z: number, pitch: number): CFrame
		return cframe(0, y, z) * cframe.angles(pitch, 0, 0)
	end

	attach(
		chassis,
		"VehicleSeat",
		{ name = "Seat", size = vec3(0.28, 0.08, 0.5), cframe = cframe(0, 0.8, 0.27), maxSpeed = 60 }
	)
	attach(
		chassis,
		"Part",
		{ name = "Spine", size = vec3(0.24, 0.14, 1.2), cframe = cframe(0, 0.71, -0.02), mass = 0.08, color = BLACK }
	)
	panel("Tank", "block", vec3(0.36, 0.2, 0.44), tilted(0.86, -0.22, 0.14), GREEN)
	panel("Stripe", "block", vec3(0.1, 0.2, 0.44), tilted(0.865, -0.218, 0.14), WHITE)
	panel("Nose", "wedge", vec3(0.38, 0.24, 0.42), cframe(0, 0.92, -0.77), GREEN)
	panel("Chin", "block", vec3(0.38, 0.06, 0.42), cframe(0, 0.77, -0.77), WHITE)
	panel("Screen", "block", vec3(0.28, 0.015, 0.26), tilted(1.1, -0.52, -0.75), GLASS)
	panel("Headlamp", "block", vec3(0.26, 0.05, 0.04), cframe(0, 0.8, -0.97), LAMP).emission = 2
	panel("Tail", "block", vec3(0.24, 0.11, 0.5), tilted(0.87, 0.72, -0.25), GREEN)
	panel("TailLamp", "block", vec3(0.18, 0.05, 0.03), tilted(0.93, 0.97, -0.25), RED).emission = 2
	tube("Handlebar", vec3(-0.34, 1.02, -0.44), vec3(0.34, 1.02, -0.44), 0.035, BLACK)
	tube("Exhaust", vec3(0.2, 0.38, 0.25), vec3(0.2, 0.6, 0.9), 0.1, STEEL)
	for _, side in { -1, 1 } do
		panel("Fairing", "block", vec3(0.03, 0.36, 0.46), tilted(0.64, -0.33, -0.4) + vec3(side * 0.18, 0, 0), GREEN)
		panel("Casing", "cylinder", vec3(0.05, 0.2, 0.2), cframe(side * 0.16, 0.42, 0.08), STEEL)
		tube("Fork", vec3(side * 0.11, RADIUS + 0.07, FRONT), vec3(side * 0.11, 1, -0.48), 0.05, GOLD)
		tube("Swingarm", vec3(side * 0.12, 0.44, 0.3), vec3(side * 0.12, RADIUS + 0.07, REAR), 0.06, STEEL)
	end

	for _, z in { FRONT, REAR } do
		local hub, width = cframe(0, RADIUS, z), if z == FRONT then 0.11 else 0.14
		local wheel: Part = bike:add("Part", {
			name = "Wheel",
			anchored = false,
			shape = "cylinder",
			size = vec3(width, 2 * RADIUS, 2 * RADIUS),
			cframe = hub,
			mass = 0.012,
			color = RUBBER,
		})
		for layer, disc in
			{ { across = 0.47, paint = GREEN }, { across = 0.43, paint = BLACK }, { across = 0.24, paint = STEEL } }
		do
			local size = vec3(width + 0.008 * layer, disc.across, disc.across)
			attach(
				wheel,
				"Part",
				{ name = "Rim", shape = "cylinder", size = size, cframe = hub, color = disc.paint, collides = false }
			)
		end
		bike:add("WheelConstraint", {
			attachment0 = chassis:add("Attachment", { worldCframe = wheel.worldCframe }),
			attachment1 = wheel:add("Attachment"),
			steeringEnabled = z == FRONT,
			suspensionFrequency = SPRINGS * math.sqrt(math.max(game.gravity, 1) / 9.81),
			suspensionDamping = 0.4,
			lowerLimit = -0.04,
			upperLimit = 0.18,
		})
	end

	bike:add("Script", { name = "Bike", source = "@skidpad/Bike", runContext = "owner" })
	return bike
end

return buildBike
