local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside

local function sag(frequency)
	return game.gravity / (2 * math.pi * frequency) ^ 2
end

local function bareCar(changes)
	return kit.car(kit.merged({ source = false }, changes))
end

local function setAll(car, properties)
	for _, axle in car.axles do
		for name, value in properties do
			axle[name] = value
		end
	end
end

for name, changes in
	{
		["a car"] = {},
		["a heavy car"] = { density = 12, wheelDensity = 3 },
		["a car on heavy wheels"] = { wheelDensity = 12 },
		["a car with its weight at the back"] = { rows = { -2, 0.8 } },
		["a six-wheeler"] = { rows = { -1.8, 0.4, 1.6 } },
	}
do
	test(`{name} sags by its frequency alone`, function()
		kit.ground()
		local car = bareCar(changes)
		task.wait(3)
		local load = 0
		for _, axle in car.axles do
			near(axle.currentPosition, sag(4), 0.006)
			assert(axle.active and axle.grounded and axle.ground == world.Part)
			load += axle.load
		end
		near(load / (car.body.assemblyMass * 32), 1, 0.02)
	end)
end

test("the springs follow cargo, and a new frequency", function()
	kit.ground()
	local car = bareCar()
	task.wait(2)
	kit.weld(car.body, kit.loose({ density = 9, position = vec3(0, 1.5, 0.9) }))
	task.wait(2)
	near(car.axles[4].currentPosition, sag(4), 0.006)
	setAll(car, { suspensionFrequency = 2.5 })
	task.wait(2)
	near(car.axles[1].currentPosition, sag(2.5), 0.012)
	setAll(car, { upperLimit = 0.05 })
	task.wait(2)
	near(car.axles[1].currentPosition, 0.05, 0.005)
end)

test("the motor's torque is a real torque", function()
	kit.ground()
	local car = bareCar()
	task.wait(1)
	setAll(car, { angularVelocity = -1000, motorMaxTorque = 8 })
	task.wait(2)
	local spinningMass = 4 * car.wheels[1]:getMass() / 2
	near(kit.speed(car), 2 * 4 * 8 / car.radius / (car.body.assemblyMass + spinningMass), 0.3)
	near(car.axles[1].currentAngularVelocity, -kit.speed(car) / car.radius, 0.5)
	inside(car.axles[1].slip, 0, 0.3)
	setAll(car, { angularVelocity = 0, motorMaxTorque = math.huge })
	task.wait(0.1)
	near(car.axles[1].slip, kit.speed(car), 0.5)
end)

test("steering turns at steerSpeed, and only when enabled", function()
	kit.ground()
	local car = bareCar()
	task.wait(2)
	setAll(car, { steerAngle = 30, steerSpeed = 60 })
	task.wait(0.25)
	near(car.axles[1].currentSteerAngle, 15, 0.01)
	task.wait(1)
	equal(car.axles[1].currentSteerAngle, 30)
	equal(car.axles[3].currentSteerAngle, 0)
	local axis = car.body.worldCframe:vectorToObjectSpace(car.wheels[1].worldCframe.rightVector)
	near(axis, cframe.angles(0, math.rad(30), 0).rightVector, 0.02)
end)

for _, shape in { "cylinder", "ball" } do
	test(`{shape} wheels reach 100 m/s without sinking, wobbling or drifting`, function()
		kit.ground({ size = vec3(100, 4, 6000) })
		local car = kit.car({ wheelShape = shape, maxSpeed = 100 })
		kit.drive(car, { forward = 1 })
		task.wait(14)
		near(kit.speed(car), 100, 1)
		local low, high = kit.extremes(3, function()
			return car.wheels[1].position.y
		end)
		inside(low, 0.49, 0.51)
		inside(high - low, 0, 0.005)
		inside(
			kit.extremes(1, function()
				return car.wheels[1].worldCframe.rightVector.x
			end),
			0.999,
			1.001
		)
		inside(car.body.worldCframe.lookVector.x, -0.05, 0.05)
	end)
end

test("a slow turn follows the steering geometry", function()
	kit.ground()
	local car = bareCar()
	-- Each front wheel points along its own circle, so that no tyre has to scrub.
	local radius = 9
	for index, side in { -1.6, 1.6 } do
		car.axles[index].steerAngle = math.deg(math.atan(3 / (radius + side)))
	end
	car.axles[2].angularVelocity, car.axles[2].motorMaxTorque = -10, 10
	task.wait(8)
	near(car.body.velocity.magnitude / car.body.angularVelocity.y, math.sqrt(radius ^ 2 + 1.5 ^ 2), 0.3)
end)

test("tiles and ramps of wedges ride smoothly", function()
	for index = -2, 120 do
		for _, x in { -6.6, 3.4 } do
			world:add("Part", { size = vec3(10, 1, 3), position = vec3(x, -0.5, -3 * index) })
		end
	end
	world:add(
		"Part",
		{ shape = "wedge", size = vec3(20, 30, 300), cframe = cframe(0, 15, -511.5) * cframe.angles(0, math.pi, 0) }
	)
	local car = kit.car({ maxSpeed = 35 })
	kit.drive(car, { forward = 1 })
	task.wait(5)
	local low, high = kit.extremes(5, function()
		return car.body.velocity.y
	end)
	inside(math.max(-low, high), 0, 0.1)
	kit.await(9, function()
		return car.body.position.y > 10
	end)
	low, high = kit.extremes(2, function()
		return car.body.velocity.y
	end)
	inside(high - low, 0, 0.1)
	near(kit.speed(car), 35, 0.4)
end)

test("a car climbs a kerb from rest and at speed, and a thin wall stops it", function()
	kit.ground()
	for _, z in { -4.1, -30 } do
		world:add("Part", { size = vec3(30, 0.15, 4), position = vec3(0, 0.075, z) })
	end
	world:add("Part", { size = vec3(300, 20, 0.2), position = vec3(0, 10, -300) })
	local car = kit.car({ maxSpeed = 60 })
	kit.drive(car, { forward = 1 })
	kit.await(12, function()
		return car.body.position.z < -280
	end)
	inside(kit.speed(car), 55, 60)
	task.wait(4)
	for _, part in car.body:getAssemblyParts() do
		inside(part.position.z, -300, -280)
	end
end)

test("a dropped car lands on its wheels", function()
	kit.ground({ size = vec3(100, 0.2, 100), cframe = cframe(0, -0.1, 0) })
	local car = kit.car({ at = cframe(0, 30, 0), scale = 0.5 })
	task.wait(5)
	for _, wheel in car.wheels do
		near(wheel.position.y, car.radius, 0.02)
	end
end)

test("moving the chassis takes the whole car and its driver", function()
	kit.ground()
	local car = kit.car()
	local character = kit.drive(car, { forward = 1 }).character
	task.wait(4)
	local drift = car.body.position.x
	car.body.position += vec3(200, 0, 0)
	near(car.wheels[1].position.x - drift, 198.4, 0.1)
	near(character.position.x - drift, 200, 0.1)
	car.model:pivotTo(car.model:getPivot() + vec3(-500, 0, 0))
	near(character.position.x - drift, -300, 0.1)
	task.wait(0.1)
	near(kit.speed(car), 24, 0.2)
	assert(car.seat.occupant)
end)

test("moving an attachment moves its wheel, and a disabled joint drops it", function()
	kit.ground()
	local car = bareCar()
	task.wait(2)
	car.axles[1].attachment0.cframe *= cframe(0, 0, -0.4)
	task.wait(1)
	near(car.body.worldCframe:pointToObjectSpace(car.wheels[1].position).z, -1.9, 0.02)
	car.axles[1].enabled = false
	assert(not car.axles[1].active and not car.axles[1].grounded)
	equal(#car.body:getAssemblyParts(), 5)
end)
