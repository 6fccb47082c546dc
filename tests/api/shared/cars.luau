-- Cars with Tyres, at Earth's gravity unless they say otherwise, and settled on their springs.
local kit = require("./kit")

local cars = {}

-- Lengths are times `scale`, and masses times its cube. `rows` are the z of the axles from the centre of mass.
-- `tyre` is each Tyre's settings, or false for none. With `racer`, which is its tuning, the Racer script drives it.
function cars.build(changes)
	local o = kit.merged({
		at = cframe.identity,
		gravity = 9.81,
		scale = 1,
		mass = 1.2,
		wheelMass = 0.02,
		size = vec3(1.5, 0.3, 4),
		rows = { -1.3, 1.3 },
		sides = { -0.75, 0.75 },
		height = 0.55,
		radius = 0.32,
		width = 0.2,
		hertz = 1.6,
		maxSpeed = 50,
		steered = { true },
	}, changes)
	game.gravity = o.gravity
	local scale, count = o.scale, #o.rows * #o.sides
	local hertz = o.hertz * math.sqrt(math.max(o.gravity, 1) / 9.81 / scale)
	local sag, bodyMass = o.gravity / (2 * math.pi * hertz) ^ 2, o.mass - count * o.wheelMass
	local wheelMoment = vec3()
	for _, z in o.rows do
		wheelMoment += vec3(0, o.radius, z) * (#o.sides * o.wheelMass)
	end
	local model = world:add("Model", { name = "Car", cframe = o.at })
	local body = kit.loose({
		name = "Body",
		size = o.size * scale,
		mass = bodyMass * scale ^ 3,
		cframe = cframe((vec3(0, o.height * o.mass, 0) - wheelMoment) / bodyMass * scale),
	}, model)
	model.primaryPart = body
	local car = { model = model, body = body, axles = {}, wheels = {}, tyres = {}, radius = o.radius * scale }
	if o.maxSpeed then
		car.seat = model:add("VehicleSeat", {
			anchored = false,
			massless = true,
			size = vec3(0.5, 0.1, 0.5) * scale,
			cframe = body.cframe * cframe(0, 0.2 * scale, 0),
			maxSpeed = o.maxSpeed,
		})
		kit.weld(body, car.seat)
	end
	for row, z in o.rows do
		for _, x in o.sides do
			local hub = cframe(vec3(x, o.radius, z) * scale) * cframe.angles(0, 0, -math.sign(x) * (o.camber or 0))
			local turn = cframe.angles(0, if o.mirrored and x < 0 then math.pi else 0, 0)
			local wheel = kit.loose({
				name = "Wheel",
				shape = o.shape or "cylinder",
				size = vec3(if o.shape == "ball" then 2 * o.radius else o.width, 2 * o.radius, 2 * o.radius) * scale,
				mass = o.wheelMass * scale ^ 3,
				cframe = hub * turn,
			}, model)
			local axle = model:add("WheelConstraint", {
				attachment0 = body:add("Attachment", { worldCframe = wheel.worldCframe * cframe(0, -sag, 0) }),
				attachment1 = wheel:add("Attachment"),
				steeringEnabled = o.steered[row] == true,
				suspensionFrequency = hertz,
				suspensionDamping = 0.4,
				lowerLimit = 0,
				upperLimit = sag + 0.13 * scale,
			})
			table.insert(car.wheels, wheel)
			table.insert(car.axles, axle)
			if o.tyre ~= false and (o.tyre or not o.racer) then
				table.insert(car.tyres, axle:add("Tyre", o.tyre))
			end
		end
	end
	if o.racer then
		car.script = model:add("Script", { name = "Racer", source = "@skidpad/Racer", tuning = o.racer })
	end
	return car
end

function cars.set(instances, changes)
	for _, instance in instances do
		for key, value in changes do
			instance[key] = value
		end
	end
end

function cars.roll(car, speed)
	local frame = car.body.worldCframe
	car.body.velocity = frame.lookVector * speed
	for _, wheel in car.wheels do
		wheel.velocity = frame.lookVector * speed
		wheel.angularVelocity = frame.rightVector * (-speed / car.radius)
	end
end

-- Degrees between where it points and where it goes, positive to the left. It is 0 under `slowest`.
function cars.slip(car, slowest)
	local velocity = car.body:getVelocityAtPosition(car.body.assemblyCenterOfMass)
	velocity = car.body.worldCframe:vectorToObjectSpace(velocity)
	return if velocity.magnitude > (slowest or 0) then math.deg(math.atan2(-velocity.x, -velocity.z)) else 0
end

function cars.engine(car)
	return car.model:descendants("Drivetrain")[1]
end

function cars.fastest(car, seconds)
	return select(
		2,
		kit.extremes(seconds, function()
			return car.body.velocity.magnitude
		end)
	)
end

function cars.upright(car)
	return car.body.worldCframe.upVector.y
end

return cars
