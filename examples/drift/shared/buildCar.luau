--!strict
-- Builds the car of that name, standing on the ground at `at`.

local Bodywork = require("./Bodywork")
local Cars = require("./Cars")

local WHEEL_MASS = 20 / 1000
local RUBBER, ALLOY = color(0.05, 0.05, 0.06), color(0.82, 0.83, 0.86)

local function addWheel(car: Model, design: Cars.Design, hub: Vector3): Part
	local diameter, width = 2 * design.tyre.radius, design.tyre.width
	local wheel: Part = car:add("Part", {
		name = `{if hub.z < 0 then "Front" else "Rear"}{if hub.x < 0 then "Left" else "Right"}`,
		anchored = false,
		shape = "cylinder",
		size = vec3(width, diameter, diameter),
		cframe = cframe(hub),
		mass = WHEEL_MASS,
		color = RUBBER,
		roughness = 0.9,
	})
	local function trim(shape: string, size: Vector3, turn: number, tint: Color)
		local part: Part = wheel:add("Part", {
			name = "Rim",
			anchored = false,
			massless = true,
			collides = false,
			canTouch = false,
			shape = shape,
			size = size,
			cframe = cframe(math.sign(hub.x) * width / 2, 0, 0) * cframe.angles(turn, 0, 0),
			color = tint,
			roughness = 0.35,
		})
		part:add("WeldConstraint", { part0 = wheel, part1 = part })
	end
	trim("cylinder", vec3(0.01, 0.72 * diameter, 0.72 * diameter), 0, ALLOY)
	trim("cylinder", vec3(0.02, 0.62 * diameter, 0.62 * diameter), 0, RUBBER)
	for spoke = 1, 3 do
		trim("block", vec3(0.03, 0.64 * diameter, 0.05), spoke * math.pi / 3, ALLOY)
	end
	return wheel
end

local function buildCar(name: string, at: CFrame): (Model, VehicleSeat)
	local design = Cars[name]
	local car: Model = world:add("Model", { name = name, cframe = at })
	-- One unseen slab has all the body's mass. Its length and width set how readily the car turns and rolls.
	local chassis: Part = car:add("Part", {
		name = "Chassis",
		anchored = false,
		collides = false,
		transparency = 1,
		size = vec3(0.9 * design.width, 0.4, 1.5 * (design.axles[2] - design.axles[1])),
		cframe = cframe(design.centre),
		mass = design.mass - 4 * WHEEL_MASS,
	})
	car.primaryPart = chassis
	local function attach(class: string, properties: { [string]: any }): any
		properties.anchored, properties.massless = false, true
		local part: Part = car:add(class, properties)
		part:add("WeldConstraint", { part0 = chassis, part1 = part })
		return part
	end
	Bodywork.build(design, attach)

	-- The springs are built as they rest, pressed by the car's weight.
	local sag = game.gravity / (2 * math.pi * design.springs.hertz) ^ 2
	for _, z in design.axles do
		for _, side in { -1, 1 } do
			local hub = vec3(side * (design.width - design.tyre.width) / 2, design.tyre.radius, z)
			car:add("WheelConstraint", {
				attachment0 = chassis:add("Attachment", { cframe = cframe(hub - design.centre - vec3(0, sag, 0)) }),
				attachment1 = addWheel(car, design, hub):add("Attachment"),
				steeringEnabled = z < 0,
				steerSpeed = 400,
				suspensionFrequency = design.springs.hertz,
				suspensionDamping = 0.35,
				reboundRatio = 1.5,
				lowerLimit = 0,
				upperLimit = sag + design.springs.travel,
			})
		end
	end

	car:add("Script", { name = "Racer", source = "@skidpad/Racer", runContext = "owner", tuning = design.tuning })
	return car,
		attach("VehicleSeat", {
			name = "Seat",
			size = vec3(0.5, 0.04, 0.5),
			cframe = cframe(if design.cabin.width then 0 else -0.3, design.cabin.roof - 1.21, design.cabin.z[2] + 0.4),
			collides = false,
			transparency = 1,
			maxSpeed = design.maxSpeed,
		})
end

return buildCar
