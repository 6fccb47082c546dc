local Driver = require("@skidpad/Driver")
local Hud = require("@shared/Hud")
local Race = require("@server/Race")
local Timing = require("@server/Timing")
local Venue = require("@shared/Venue")
local buildCar = require("@shared/buildCar")

local function overhang(road, position)
	local frame, width = road:frameAt((road:nearest(position)))
	return (position - frame.position):flat().magnitude - width / 2
end

local function checkVenue(model)
	local road, terrain, gravel = model.Road, model.Terrain, 0
	for distance = 0, road.length, 10 do
		local frame, width = road:frameAt(distance)
		assert(world:raycast(frame * vec3(0, 0.1, 0), vec3(0, -1, 0), 1) ~= terrain, `grass at {distance} m`)
		for _, side in { -1, 1 } do
			local spot = frame * vec3(side * (width / 2 + 10), 0, 0)
			gravel += if select(3, terrain:heightAt(spot.x, spot.z)) == "gravel" then 10 else 0
		end
	end
	assert(gravel > 0.1 * road.length and gravel < road.length, `{gravel} m of gravel beside {road.length} m of road`)
	assert(#model.Wood:children() > 300)
	for _, part in model.Wood:children() do
		assert(overhang(road, part.position) > 20, `a tree at {part.position} is by the road`)
	end
end

test("the road climbs and is banked, with gravel beside it and no tree near", function()
	checkVenue(world.Venue)
	local road, low, high, tilt = world.Venue.Road, math.huge, -math.huge, 0
	for distance = 0, road.length, 10 do
		local frame = road:frameAt(distance)
		low, high, tilt = math.min(low, frame.y), math.max(high, frame.y), math.max(tilt, -frame.rightVector.y)
	end
	assert(high - low > 10 and tilt > 0.15, `it climbs {high - low} m, and tilts by {tilt}`)
end)

test("the player starts last, in a car that waits for the start", function()
	local bot, seat = game.players:addBot("Player"), world.Cars.You.Seat
	bot:setInput({ forward = 1 })
	task.wait(1)
	local spot = seat.position
	task.wait(1.8)
	assert(seat.occupant == bot.character.humanoid and Race.report().rows[6].isPlayer)
	near(seat.position, spot, 0.05)
	task.wait(2)
	assert(seat.position:distance(spot) > 4)
end)

test("the field keeps to the road, and a lap is timed and shown", function()
	local road, show = world.Venue.Road, Hud.build(game)
	task.wait(3.1)
	local own = Driver.follow(world.Cars.You.Seat, road, { pace = 0.6 })
	while not own.laps[1] do
		task.wait(0.25)
		assert(clock() < 120, "the lap took too long")
		for _, car in world.Cars:children() do
			assert(overhang(road, car.Seat.position) < 0.5, `{car.name} is off the road`)
			-- Two are enough once they are through the first corner.
			if clock() > 18 and car.name ~= "Blue" and car.name ~= "You" then
				car:destroy()
			end
		end
	end
	task.wait(0.5)
	local report = Race.report()
	for place, name in { "Blue", "You" } do
		local row = report.rows[place]
		assert(row.name == name and row.lap == 2 and row.best == row.last and row.best > 55)
	end
	-- The race's first lap is from the start signal, and the Driver's is from the line.
	near(report.rows[2].last - own.laps[1], 6, 2)
	show(report)
	assert(game.Hud.Status.text == "P2 of 6     Lap 2 of 3", game.Hud.Status.text)
end)

test("a car that falls off the edge of the land is put back on the road", function()
	local car = world.Cars.You
	car:pivotTo(cframe(3000, 0, 0))
	task.wait(7)
	assert(overhang(world.Venue.Road, car.Seat.position) < 0 and car.Seat.velocity.magnitude < 1)
end)

test("a short cut or a trip backwards over the line gains no lap", function()
	local road = world.Venue.Road
	local venue = { road = road, isClosed = true, start = 0 }
	local card = Timing.newCard(venue, road:frameAt(-10).position, 0)
	local function drive(from, to)
		for distance = from, to, math.sign(to - from) * 20 do
			task.wait()
			Timing.update(card, venue, road:frameAt(distance).position)
		end
	end
	drive(-10, 20)
	drive(20, -20)
	drive(-20, 200)
	task.wait(3)
	drive(800, road.length + 20)
	assert(#card.laps == 0)
	drive(20, road.length + 20)
	assert(#card.laps == 1)
end)

test("everything fits itself to a track file, even of an open road far from the origin", function()
	local track = "res://tracks/hillclimb.csv"
	local venue = Venue.build(world, { track = track, width = 12, banking = 1, hilliness = 0.6, seed = 2 })
	checkVenue(venue.model)
	local seat = buildCar(world, "Visitor", color(1, 1, 1), venue.grid[6])
	local card, driver = Timing.newCard(venue, seat.position, 0), Driver.follow(seat, venue.road)
	task.delay(3.1, world.Cars.destroy, world.Cars)
	while not driver.hasArrived do
		task.wait()
		Timing.update(card, venue, seat.position)
		assert(overhang(venue.road, seat.position) < 0 and clock() < 80)
	end
	assert(not venue.isClosed and #card.laps == 1)
	near(card.laps[1], clock() - 3, 2)
end)

test("the lap times go back with a rewind, across the line too", function()
	local function leader()
		return Race.report().rows[1]
	end
	repeat
		task.wait(0.5)
	until leader().last
	task.wait(2)
	local lap = leader().last
	game:rewind(10)
	game.rewound:wait()
	task.wait()
	assert(leader().last == nil and leader().progress < 1)
	near(leader().running, lap - 7.75, 0.4)
	task.wait(10)
	near(leader().last, lap, 0.5)
end)
