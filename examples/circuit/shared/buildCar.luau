--!strict
-- Builds a coupe of real size, standing on the ground at `at`. Lengths are in metres and masses in tonnes.

local MASS, WHEEL_MASS = 1.15, 0.02
local SPRING_HERTZ, TRAVEL = 2.1, 0.1
local RADIUS, TYRE_WIDTH, TRACK_WIDTH, WHEELBASE = 0.33, 0.27, 1.62, 2.6
local CENTRE = vec3(0, 0.42, 0)
local BLACK, GLASS, WHITE = color(0.05, 0.05, 0.06), color(0.06, 0.09, 0.13), color(0.94, 0.94, 0.92)

type Fix = (name: string, size: Vector3, at: CFrame, tint: Color, shape: string?) -> Part

local function addBodywork(fix: Fix, paint: Color)
	local backwards = cframe.angles(0, math.pi, 0)
	fix("Tub", vec3(1.3, 0.5, 4.1), cframe(0, 0.43, 0), BLACK)
	fix("Nose", vec3(1.86, 0.34, 0.48), cframe(0, 0.37, -1.94), paint)
	fix("Nose", vec3(1.86, 0.16, 0.48), cframe(0, 0.62, -1.94), paint, "wedge")
	fix("Doors", vec3(1.86, 0.5, 1.8), cframe(0, 0.45, 0), paint)
	fix("Tail", vec3(1.86, 0.42, 0.44), cframe(0, 0.49, 1.92), paint)
	fix("Bonnet", vec3(1.86, 0.16, 0.9), cframe(0, 0.78, -1.25), paint, "wedge")
	fix("Deck", vec3(1.86, 0.16, 2.94), cframe(0, 0.78, 0.67), paint)
	fix("Windscreen", vec3(1.46, 0.44, 0.75), cframe(0, 1.08, -0.425), GLASS, "wedge")
	fix("Cabin", vec3(1.46, 0.44, 0.85), cframe(0, 1.08, 0.375), GLASS)
	fix("RearWindow", vec3(1.46, 0.44, 0.9), cframe(0, 1.08, 1.25) * backwards, GLASS, "wedge")
	fix("Roof", vec3(1.5, 0.05, 0.92), cframe(0, 1.32, 0.375), paint)
	fix("Stripe", vec3(0.4, 0.06, 0.93), cframe(0, 1.32, 0.375), WHITE)
	fix("Stripe", vec3(0.4, 0.16, 0.9), cframe(0, 0.786, -1.25), WHITE, "wedge")
	fix("Grille", vec3(0.9, 0.16, 0.02), cframe(0, 0.34, -2.18), BLACK)
	fix("Diffuser", vec3(1.7, 0.16, 0.3), cframe(0, 0.28, 2.01), BLACK)
	fix("Wing", vec3(1.76, 0.04, 0.32), cframe(0, 1.14, 1.98), BLACK)
	for _, side in { -1, 1 } do
		fix("Strut", vec3(0.04, 0.28, 0.16), cframe(side * 0.55, 1, 1.98), BLACK)
		fix("Headlamp", vec3(0.34, 0.1, 0.02), cframe(side * 0.68, 0.46, -2.18), color(1, 0.96, 0.82)).emission = 0.6
		fix("TailLamp", vec3(0.44, 0.1, 0.02), cframe(side * 0.63, 0.72, 2.14), color(1, 0.06, 0.03)).emission = 0.6
	end
end

local function addWheel(car: Model, chassis: Part, hub: Vector3)
	local wheel: Part = car:add("Part", {
		name = "Wheel",
		anchored = false,
		shape = "cylinder",
		size = vec3(TYRE_WIDTH, 2 * RADIUS, 2 * RADIUS),
		cframe = cframe(hub),
		mass = WHEEL_MASS,
		color = BLACK,
		roughness = 0.9,
	})
	local rim: Part = wheel:add("Part", {
		name = "Rim",
		anchored = false,
		massless = true,
		collides = false,
		shape = "cylinder",
		size = vec3(TYRE_WIDTH + 0.02, 1.25 * RADIUS, 1.25 * RADIUS),
		color = color(0.75, 0.76, 0.8),
	})
	rim:add("WeldConstraint", { part0 = wheel, part1 = rim })
	-- The spring is built as it rests, pressed by the car's weight.
	local sag = game.gravity / (2 * math.pi * SPRING_HERTZ) ^ 2
	car:add("WheelConstraint", {
		attachment0 = chassis:add("Attachment", { cframe = cframe(hub - CENTRE - vec3(0, sag, 0)) }),
		attachment1 = wheel:add("Attachment"),
		steeringEnabled = hub.z < 0,
		suspensionFrequency = SPRING_HERTZ,
		suspensionDamping = 0.4,
		lowerLimit = 0,
		upperLimit = sag + TRAVEL,
	})
end

local function buildCar(parent: Instance, name: string, paint: Color, at: CFrame): VehicleSeat
	local car: Model = parent:add("Model", { name = name, cframe = at })
	-- One unseen slab has all the body's mass, and takes the knocks.
	local chassis: Part = car:add("Part", {
		name = "Chassis",
		anchored = false,
		transparency = 1,
		size = vec3(1.9, 0.4, 4.2),
		cframe = cframe(CENTRE),
		mass = MASS - 4 * WHEEL_MASS,
		friction = 0.1,
	})
	car.primaryPart = chassis
	local function attach(class: string, properties: { [string]: any }): any
		properties.anchored, properties.massless = false, true
		local part: Part = car:add(class, properties)
		part:add("WeldConstraint", { part0 = chassis, part1 = part })
		return part
	end
	addBodywork(function(panel, size, frame, tint, shape)
		-- The roof is solid too, for a car that has rolled over to lie on.
		return attach("Part", {
			name = panel,
			shape = shape or "block",
			size = size,
			cframe = frame,
			color = tint,
			roughness = 0.3,
			collides = panel == "Roof",
		})
	end, paint)
	for _, z in { -WHEELBASE / 2, WHEELBASE / 2 } do
		for _, side in { -1, 1 } do
			addWheel(car, chassis, vec3(side * TRACK_WIDTH / 2, RADIUS, z))
		end
	end
	car:add("Script", {
		name = "Racer",
		source = "@skidpad/Racer",
		runContext = "owner",
		tuning = { POWER = 170, GRIP = 1.15, DOWNFORCE = 0.8 },
	})
	return attach("VehicleSeat", {
		name = "Seat",
		size = vec3(0.5, 0.04, 0.5),
		cframe = cframe(-0.3, 0.12, 0.35),
		collides = false,
		transparency = 1,
		maxSpeed = 60,
	})
end

return buildCar
