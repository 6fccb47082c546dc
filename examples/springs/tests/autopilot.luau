local seat = world.Car.Seat

local function drive(input)
	local bot = game.players:addBot("Driver")
	assert(seat:sit(bot.character.humanoid))
	bot:setInput(input)
	return bot
end

-- Whether the middle of the car is over the road.
local function isOnTheRoad()
	return #world.Road:partsInRadius(seat.position:flat(), 0.1) > 0
end

test("a player can walk from the spawn into the car", function()
	local bot = game.players:addBot("Walker")
	bot:setInput({ forward = 0.65, right = 0.76 })
	assert(bot.character.humanoid.seated:wait(5), "the walker never sat down")
end)

test("with hands off it laps the road, steering both ways", function()
	local start, left, right, laps, isAway = seat.position, 0, 0, 0, false
	drive({ forward = 1 })
	for _ = 1, 60 * 60 do
		task.wait()
		assert(isOnTheRoad(), `it left the road at {seat.position}`)
		left, right = math.min(left, seat.steer), math.max(right, seat.steer)
		local distance = seat.position:distance(start)
		if isAway and distance < 3 then
			laps, isAway = laps + 1, false
		end
		isAway = isAway or distance > 50
	end
	assert(laps == 2 and left < -0.2 and right > 0.1, `{laps} laps, steering from {left} to {right}`)
end)

test("it is the effect that steers", function()
	seat.Autopilot.enabled = false
	drive({ forward = 1 })
	task.wait(3)
	assert(seat.steer == 0 and not isOnTheRoad())
end)

test("a driver can overpower it, and it finds the road again", function()
	local bot = drive({ forward = 1 })
	task.wait(2.5)
	bot:setInput({ forward = 1, right = -1 })
	task.wait(0.8)
	assert(seat.steer == -1 and seat.Autopilot.center > 5000 and not isOnTheRoad())
	bot:setInput({ forward = 1 })
	task.wait(8)
	for _ = 1, 300 do
		task.wait()
		assert(isOnTheRoad())
	end
end)
