local chassis, seat = world.Buggy.Chassis, world.Buggy.Seat

local function drive(input)
	local bot = game.players:addBot("Driver")
	assert(seat:sit(bot.character.humanoid))
	bot:setInput(input)
	return bot
end

test("a player who walks forward from the spawn ends up driving", function()
	local bot = game.players:addBot("Walker")
	bot:setInput({ forward = 1 })
	assert(bot.character.humanoid.seated:wait(3), "the walker never sat down")
	task.wait(2)
	assert(chassis.velocity.z < -10)
end)

test("it clears the jump, lands on its wheels and scatters the crates", function()
	local wall, highest = cframe(0, 2.4, -140), 0
	local stacked = #world:partsInBox(wall, vec3(8, 4, 1))
	drive({ forward = 1 })
	while chassis.position.z > -160 and clock() < 12 do
		task.wait()
		highest = math.max(highest, chassis.position.y)
	end
	assert(highest > 3.2, `it only rose to {highest}`)
	assert(chassis.position.z <= -160 and chassis.worldCframe.upVector.y > 0.95)
	assert(#world:partsInBox(wall, vec3(8, 4, 1)) <= stacked - 4)
end)

test("it does not roll over at full lock and top speed", function()
	world.Buggy:pivotTo(cframe(-60, 0.7, 20))
	local bot = drive({ forward = 1 })
	task.wait(4)
	near(chassis.velocity.magnitude, seat.maxSpeed, 0.5)
	bot:setInput({ forward = 1, right = -1 })
	for _ = 1, 300 do
		task.wait()
		assert(chassis.worldCframe.upVector.y > 0.95)
	end
end)
