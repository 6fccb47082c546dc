local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside

local function bench(changes)
	kit.ground()
	return world:add("VehicleSeat", kit.merged({ position = vec3(0, 0.2, -4) }, changes))
end

test("walking into a seat sits, and jumping gets out for at least a second", function()
	local seat, heard, note = bench(), kit.diary()
	local bot, character = kit.walker(nil, { forward = 1, right = 0.1 })
	character.humanoid.seated:connect(note("seated"))
	kit.await(1, function()
		return seat.occupant == character.humanoid
	end)
	assert(character.humanoid.sit and seat.throttle == 1 and seat.steer == 0.1)
	bot:setInput({ forward = 1, jump = true })
	task.wait()
	assert(seat.occupant == nil and seat.throttle == 0 and seat.steer == 0 and not character.humanoid.sit)
	bot:setInput({ use = true })
	near(
		kit.await(2, function()
			return seat.occupant
		end),
		1,
		0.05
	)
	equal(table.concat(heard, ", "), "seated true, seated false, seated true")
end)

test("use reaches four metres", function()
	local seat = bench()
	local _, far = kit.walker(vec3(0, 0, 1.2), { use = true })
	task.wait(0.2)
	equal(seat.occupant, nil)
	far.position = vec3(0, 0, 0.8)
	task.wait(0.2)
	equal(seat.occupant, far.humanoid)
end)

test("a disabled or taken seat refuses, and a script may drive an empty one", function()
	local seat = bench({ disabled = true, throttle = 0.5 })
	local _, first = kit.walker(nil, { forward = 1 })
	local _, second = kit.walker(vec3(30, 0, 0))
	task.wait(2)
	assert(not seat:sit(first.humanoid) and seat.throttle == 0.5)
	seat.disabled = false
	assert(seat:sit(second.humanoid) and not seat:sit(first.humanoid))
	kit.refuses(function()
		seat.steer = 2
	end, "from -1 to 1")
end)

for name, eject in
	{
		["writing sit"] = function(_, character)
			character.humanoid.sit = false
		end,
		["disabling the seat"] = function(seat)
			seat.disabled = true
		end,
		["destroying the seat"] = function(seat)
			seat:destroy()
		end,
		["a teleport"] = function(_, character)
			character.position = vec3(40, 0, 0)
		end,
		["dying"] = function(_, character)
			character.humanoid.health = 0
		end,
	}
do
	test(`{name} gets a character out, onto its feet`, function()
		local seat = bench()
		local _, character = kit.walker()
		seat:sit(character.humanoid)
		task.wait(0.2)
		eject(seat, character)
		task.wait(0.9)
		assert(seat.occupant == nil and not character.humanoid.sit)
		near(character.position.y, 0, 0.01)
	end)
end

for name, start in { behind = vec3(0, 0, 8), beside = vec3(-8, 0, 0), ["in front"] = vec3(0, 0, -8) } do
	test(`walking at a car from {name} gets in`, function()
		kit.ground()
		local car = kit.car()
		local _, character = kit.walker(start, { forward = 1 })
		character:pivotTo(cframe(start, vec3()))
		kit.await(2, function()
			return car.seat.occupant
		end)
	end)
end

test("the far end of a long vehicle is no way in, nor is its deck", function()
	kit.ground()
	local deck = kit.loose({ size = vec3(8, 1, 30), position = vec3(0, 0.5, 0) })
	local seat = world:add("Seat", { anchored = false, position = vec3(0, 1.2, 0) })
	kit.weld(deck, seat)
	kit.walker(vec3(0, 0, 17), { forward = 1 })
	kit.walker(vec3(2, 1, 8), { forward = 1 })
	task.wait(3)
	equal(seat.occupant, nil)
end)

test("a driver adds no mass, and leaves at speed clear of the car", function()
	kit.ground()
	local car = kit.car()
	local mass = car.body.assemblyMass
	local bot = kit.drive(car, { forward = 1 })
	task.wait(4)
	equal(car.body.assemblyMass, mass)
	bot:setInput({ jump = true })
	task.wait()
	near(bot.character.velocity.z, -24, 1.1)
	inside(math.abs(bot.character.position.x - car.body.position.x), 2, 3.2)
	bot:setInput({})
	inside(
		kit.extremes(3, function()
			return car.body.worldCframe.lookVector:dot(vec3(0, 0, -1))
		end),
		0.97,
		1.001
	)
	near(bot.character.position.y, 0, 0.01)
end)

test("getting out never goes through a wall", function()
	kit.ground()
	local car = kit.car()
	world:add("Part", { size = vec3(0.1, 5, 20), position = vec3(-2, 2.5, 0) })
	local bot = kit.drive(car, { jump = true })
	task.wait(0.1)
	inside(bot.character.position.x, 1.5, 3.2)
end)

test("the pedals and the throttle follow each other, whoever sets them", function()
	kit.ground()
	local car = kit.car()
	local function pedals()
		return `{car.seat.accelerator} {car.seat.brake} {car.seat.throttle}`
	end
	car.seat.throttle = -0.5
	kit.equal(pedals(), "0 0.5 -0.5")
	car.seat.accelerator = 0.75
	kit.equal(pedals(), "0.75 0.5 0.25")
	local bot = kit.drive(car, { forward = 1, brake = 0.25, handbrake = 2, clutch = 0.5, rudder = -1, recover = true })
	task.wait()
	kit.equal(pedals(), "1 0.25 0.75")
	local seat = car.seat
	kit.equal(`{seat.handbrake} {seat.clutch} {seat.rudder} {seat.recover} {seat.steerIsAnalog}`, "1 0.5 -1 true false")
	bot:setInput({ jump = true, brake = 1, handbrake = 1 })
	task.wait()
	kit.equal(`{pedals()} {seat.handbrake}`, "0 0 0 0")
end)

test("shift moves the lever, which stays where it is put", function()
	kit.ground()
	local car = kit.car()
	local bot = kit.drive(car, { shift = 1 })
	task.wait(1)
	bot:setInput({})
	task.wait(1)
	near(car.seat.lever, 0.5, 0.01)
	bot:setInput({ lever = 0.2 })
	task.wait()
	kit.equal(car.seat.lever, 0.2)
end)

test("where jumping does not get out, one press of use gets in, and the next gets out", function()
	kit.ground()
	local car = kit.car()
	car.seat.jumpExits = false
	local bot = kit.walker(vec3(3, 0, 0), { use = true })
	for _, step in
		{
			{ { use = true }, true },
			{ { jump = true }, true },
			{ { use = true }, false },
			{ {}, false },
			{ { use = true }, true },
		}
	do
		bot:setInput(step[1])
		task.wait(2)
		kit.equal(car.seat.occupant ~= nil, step[2])
	end
end)
