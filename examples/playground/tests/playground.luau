local Recall = require("@server/Recall")
local Track = require("@shared/Track")

local function board(name)
	local bot = game.players:addBot()
	Recall.request(bot.character, name)
	task.wait(0.1)
	return bot, world.Vehicles[name].Seat
end

-- Steers for each point in turn.
local function drive(bot, seat, points)
	local deadline = clock() + 45
	for _, point in points do
		while (point - seat.position):flat().magnitude > 12 do
			assert(clock() < deadline, `stuck at {seat.position}`)
			local ahead = seat.worldCframe:pointToObjectSpace(point)
			bot:setInput({ forward = 0.8, right = math.atan2(ahead.x, -ahead.z) * 2.5 })
			task.wait()
		end
	end
end

test("walking forward gets into the car, and a lap is timed", function()
	local bot, seat = game.players:addBot(), world.Vehicles.Car.Seat
	bot:setInput({ forward = 1 })
	task.wait(1.5)
	assert(seat.occupant == bot.character.humanoid)
	drive(bot, seat, Track.points)
	drive(bot, seat, { Track.points[5] })
	near(bot:getAttribute("lastLap"), 25, 5)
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
	task.wait(3)
	assert(seat.velocity.x > 18 and seat.worldCframe.upVector.y > 0.9)
end)

test("the plane takes off and clears the hills", function()
	local _, seat = board("Plane")
	task.wait(13)
	assert(seat.position.y > 15 and seat.velocity.z < -35)
end)

test("a sunk car comes back with its driver, who can change to the boat", function()
	local bot, seat = board("Car")
	local home = seat.position
	world.Vehicles.Car:pivotTo(cframe(90, -3, 0) * cframe.angles(0, 0, 3))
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
	task.wait(0.9)
	assert(bot.character.position.y > 6)
end)
