local Driver = require("@skidpad/Driver")
local Recall = require("@server/Recall")
local Track = require("@shared/Track")

local function board(name)
	local bot = game.players:addBot()
	Recall.request(bot.character, name)
	task.wait(0.1)
	return bot, world.Vehicles[name].Seat
end

test("the car can lap the circuit, and the lap is timed", function()
	local bot, seat = board("Car")
	local driver = Driver.follow(seat, world.Circuit, { pace = 0.75 })
	local deadline = clock() + 90
	while not bot:getAttribute("lastLap") do
		assert(clock() < deadline, `stuck at {seat.position}`)
		task.wait(1)
	end
	driver.stop()
	near(bot:getAttribute("lastLap"), 42, 6)
	assert(bot:getAttribute("bestLap") == bot:getAttribute("lastLap"))
end)

test("a lap that misses a checkpoint does not count", function()
	local bot, seat = board("Car")
	local function pass(gate)
		world.Vehicles.Car:pivotTo(gate * cframe(0, 0.5, 2))
		task.wait()
		world.Vehicles.Car:pivotTo(gate * cframe(0, 0.5, -2))
		task.wait(0.05)
	end
	for index, gate in Track.gates do
		if index ~= 4 then
			pass(gate)
		end
	end
	assert(seat.occupant and bot:getAttribute("checkpoints") == 2)
	pass(Track.gates[1])
	assert(bot:getAttribute("lastLap") == nil and bot:getAttribute("checkpoints") == 0)
end)

test("the boat sails out of the lagoon", function()
	local bot, seat = board("Boat")
	bot:setInput({ forward = 1 })
	task.wait(4)
	assert(seat.velocity.x > 15 and seat.worldCframe.upVector.y > 0.9)
end)

test("the plane takes off and clears the hills", function()
	local bot, seat = board("Plane")
	local deadline = clock() + 45
	while clock() < deadline do
		local noseUp = if seat.velocity.magnitude > 29 then (0.16 - seat.worldCframe.lookVector.y) * 4 else 0
		bot:setInput({ shift = 1, forward = -noseUp, right = seat.worldCframe.rightVector.y * 3 })
		task.wait()
	end
	assert(seat.position.y > 60 and seat.velocity.z < -30, `it is at {seat.position}`)
end)

test("a sunk car comes back with its driver, who can change to the boat", function()
	local bot, seat = board("Car")
	local home = seat.position
	world.Vehicles.Car:pivotTo(cframe(90, -3, -20) * cframe.angles(0, 0, 3))
	task.wait(1)
	Recall.request(bot.character, "Car")
	task.wait(0.5)
	near(seat.position, home, 0.2)
	assert(seat.occupant and seat.worldCframe.upVector.y > 0.99)
	Recall.request(bot.character, "Boat")
	task.wait(0.1)
	assert(world.Vehicles.Boat.Seat.occupant == bot.character.humanoid and not seat.occupant)
end)

test("the trampoline throws a player", function()
	local bot = game.players:addBot()
	bot:spawn(world.Toys.Trampoline.position + vec3(0, 1, 0))
	task.wait(1.5)
	assert(bot.character.position.y > 6)
end)
