local kart, truck, trailer = world.Kart, world.Truck, world.Trailer

local function drive(vehicle, input)
	local bot = game.players:addBot("Driver")
	assert(vehicle.Seat:sit(bot.character.humanoid))
	bot:setInput(input)
	return bot
end

local function staysUpright(seconds, ...)
	for _ = 1, seconds * 60 do
		task.wait()
		for _, vehicle in { ... } do
			assert(vehicle.Chassis.worldCframe.upVector.y > 0.95, `the {vehicle.name} tipped`)
		end
	end
end

for vehicle, input in { Kart = { forward = 1 }, Truck = { forward = 0.72, right = 0.7 } } do
	test(`a player can walk from the spawn into the {vehicle}`, function()
		local bot = game.players:addBot("Walker")
		bot:setInput(input)
		assert(bot.character.humanoid.seated:wait(3), "the walker never sat down")
		assert(world[vehicle].Seat.occupant == bot.character.humanoid)
	end)

	test(`the pad gives the {vehicle} one upgrade, and it reaches its new top speed`, function()
		local seat = world[vehicle].Seat
		local stock = seat.maxSpeed
		drive(world[vehicle], { forward = 1 })
		task.wait(12)
		near(seat.maxSpeed, stock * 1.4)
		near(seat.velocity.magnitude, seat.maxSpeed, 0.5)
	end)
end

for _, vehicle in { "Bike", "Tank" } do
	test(`the {vehicle} drives out of the yard and round a bend`, function()
		local chassis = world[vehicle].Chassis
		local bot = drive(world[vehicle], { forward = 1 })
		task.wait(4)
		bot:setInput({ right = -1 })
		task.wait(2)
		assert(chassis.position.z < -35 and chassis.angularVelocity.y > 0.3 and chassis.worldCframe.upVector.y > 0.6)
	end)
end

test("the engines run out after two upgrades", function()
	drive(kart, { forward = 1 })
	for _ = 1, 4 do
		kart:pivotTo(cframe(0, 0.2, -35))
		task.wait(3)
	end
	near(kart.Seat.maxSpeed, 16 * 1.4 * 1.25)
	assert(truck.Seat.maxSpeed == 14)
end)

test("parked, nothing creeps", function()
	task.wait(2)
	local kartStart, trailerStart = kart.position, trailer.position
	task.wait(30)
	near(kart.position, kartStart, 0.01)
	near(trailer.position, trailerStart, 0.01)
end)

test("the kart corners flat out without tipping", function()
	local bot = drive(kart, { forward = 1 })
	task.wait(10)
	bot:setInput({ forward = 1, right = 1 })
	staysUpright(5, kart)
	assert(kart.Chassis.angularVelocity.y < -0.5)
end)

test("the trailer follows the truck round a bend and keeps its crates", function()
	local bot = drive(truck, { forward = 1 })
	task.wait(13)
	bot:setInput({ forward = 1, right = -1 })
	staysUpright(8, truck, trailer)
	bot:setInput({ forward = 1 })
	task.wait(3)
	near(trailer.Chassis.worldCframe.lookVector, truck.Chassis.worldCframe.lookVector, 0.05)
	for _, part in trailer:childrenOfClass("Part") do
		assert(part.name ~= "Crate" or part.position:distance(trailer.position) < 2.2, "a crate fell off")
	end
end)

test("the coupling stops a jackknife in reverse", function()
	local bot = drive(truck, { forward = 1 })
	task.wait(15)
	bot:setInput({ forward = -0.4, right = 1 })
	for _ = 1, 600 do
		task.wait()
		local fold = truck.Chassis.worldCframe.lookVector:angleTo(trailer.Chassis.worldCframe.lookVector)
		assert(math.deg(fold) < 68, `it folded to {math.deg(fold)} degrees`)
	end
end)
