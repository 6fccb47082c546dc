local Driver = require("@skidpad/Driver")
local cars = require("@shared/cars")
local kit = require("@shared/kit")

-- Plays `inputs(tick)` for 7 s, goes back 5, and plays the same again. Returns the furthest that `part` strays.
local function stray(part, inputs)
	local path, furthest = {}, 0
	for tick = 1, 420 do
		inputs(tick)
		task.wait()
		path[tick] = part.position
	end
	kit.equal(game:rewind(5), 5)
	for tick = 121, 420 do
		inputs(tick)
		task.wait()
		furthest = math.max(furthest, part.position:distance(path[tick]))
	end
	assert(path[420]:distance(path[120]) > 3, "it went nowhere")
	return furthest
end

local function hooligan(bot)
	return function(tick)
		local isBraking = tick > 250 and tick < 290
		bot:setInput({
			forward = if isBraking then -1 else 1,
			right = if tick > 100 then math.sign(math.sin(tick / 35)) else 0,
			handbrake = if tick > 110 and tick < 130 then 1 else 0,
		})
	end
end

local function hills()
	world:add("Terrain", { size = vec3(600, 60, 600), material = "gravel" }):fill(function(x, z)
		return math.sin(x / 17) * math.sin(z / 23)
	end)
end

local DRIFTER = { POWER = 260, TRACTION_CONTROL = 0.5, MAX_SLIDE = 45, DIFF_LOCK = 0.8 }
for name, ground in { ["a box"] = kit.ground, hills = hills } do
	for label, build in
		{
			["a drifting Racer"] = function()
				return cars.build({ racer = DRIFTER })
			end,
			["a Racer with four driven wheels"] = function()
				return cars.build({ racer = { FRONT_DRIVE = 0.4, POWER = 300 } })
			end,
			["a Car"] = kit.car,
			["a Car on balls"] = function()
				return kit.car({ wheelShape = "ball" })
			end,
		}
	do
		test(`{label} retraces its path on {name}`, function()
			ground()
			local car = build()
			kit.inside(stray(car.body, hooligan(kit.drive(car))), 0, 0.05)
		end)
	end
end

test("a boat and a plane retrace theirs", function()
	kit.sea()
	for _, craft in { kit.boat(), kit.plane({ at = cframe(0, 200, 0) }) } do
		local bot = kit.drive(craft)
		local function inputs(tick)
			bot:setInput({ forward = math.cos(tick / 200), right = math.sin(tick / 50) })
		end
		kit.inside(stray(craft.seat, inputs), 0, 0.05)
	end
end)

test("the gear, the revs and a vehicle's attributes go back, and other things stay", function()
	kit.ground()
	local car, sign = cars.build({ racer = {} }), world:add("Part", { position = vec3(50, 1, 0) })
	kit.drive(car, { forward = 1 })
	car.model:setAttribute("fuel", 9)
	sign:setAttribute("score", 1)
	task.wait(1)
	local engine = cars.engine(car)
	local rpm, time = engine.rpm, game.time
	task.wait(7)
	assert(engine.gear > 1)
	car.model:setAttribute("fuel", 2)
	car.body:setAttribute("dented", true)
	sign:setAttribute("score", 2)
	car.seat.maxSpeed = 33
	game:rewind(7)
	kit.equal(game.rewound:wait(), 7)
	near(engine.rpm, rpm, 1e-6)
	assert(engine.gear == 1 and car.model:getAttribute("fuel") == 9 and car.body:getAttribute("dented") == nil)
	assert(sign:getAttribute("score") == 2 and car.seat.maxSpeed == 33 and game.time > time + 7 and car.seat.occupant)
end)

test("an anchored model that a script moves goes back, with its pivot and attachments", function()
	local lift = world:add("Model")
	local deck = lift:add("Part", { position = vec3(1, 0, 0) })
	local hook = deck:add("Attachment", { cframe = cframe(0, 1, 0) })
	task.wait(1)
	for step = 1, 60 do
		lift:pivotTo(cframe(0, step / 10, 0) * cframe.angles(0, step / 60, 0))
		task.wait()
	end
	game:rewind(1.5)
	task.wait(0.1)
	near(lift.position, vec3(), 1e-5)
	near(hook.position, vec3(1, 1, 0), 1e-5)
	near(select(2, world:raycast(vec3(1, 9, 0), vec3(0, -1, 0))).y, 0.5, 1e-3)
	lift:pivotTo(cframe(0, 5, 0))
	near(deck.position, vec3(1, 5, 0), 1e-5)
end)

test("what was made since stays, unless it is fixed to what goes back, and what was destroyed stays so", function()
	kit.ground()
	local car, crate = kit.car(), kit.loose({ position = vec3(30, 9, 0) })
	kit.drive(car, { forward = 1 })
	task.wait(2)
	local ball = kit.loose({ position = vec3(-30, 20, 0) })
	local aerial = kit.loose({ size = vec3(0.1, 1, 0.1), cframe = car.body.worldCframe * cframe(0, 2, 0) })
	local hinge = kit.join("BallSocketConstraint", car.body, aerial, vec3(0, 2, 0), vec3())
	crate:destroy()
	task.wait(0.5)
	local height = ball.position.y
	game:rewind(2)
	game.rewound:wait()
	assert(ball.position.y == height and crate.parent == nil and car.body.position.z > -5)
	near(hinge.attachment0.position, hinge.attachment1.position, 0.05)
end)

test("parts that have been welded, broken off or let loose since each go back", function()
	kit.ground()
	local base, top = kit.loose({ position = vec3(0, 0.5, 0) }), kit.loose({ position = vec3(0, 1.5, 0) })
	local weld, wall = kit.weld(base, top), world:add("Part", { position = vec3(9, 5, 0) })
	task.wait(3)
	weld:destroy()
	wall.anchored, top.velocity = false, vec3(20, 5, 0)
	task.wait(2)
	game:rewind(3)
	game.rewound:wait()
	near(top.position, vec3(0, 1.5, 0), 0.01)
	near(wall.position, vec3(9, 5, 0), 1e-6)
end)

test("a character goes back, but not into a seat that it has left", function()
	kit.ground()
	local walker, car = game.players:addBot(), kit.car({ at = cframe(40, 0, 0) })
	local driver = kit.drive(car)
	task.wait(1)
	local start = walker.character.position
	walker:setInput({ forward = 1 })
	driver:setInput({ jump = true })
	task.wait(0.2)
	driver:setInput({})
	task.wait(1.8)
	local outside = driver.character.position
	game:rewind(2)
	game.rewound:wait()
	near(walker.character.position, start, 1e-4)
	assert(driver.character.position == outside and not car.seat.occupant)
end)

test("it keeps a minute, says how far it can go, and refuses nonsense", function()
	kit.equal(game:rewind(5), 0)
	local ball = kit.loose({ position = vec3(0, 9, 0), velocity = vec3(1, 0, 0) })
	game.gravity = 0
	task.wait(100)
	kit.inside(game:rewind(1000), 60, 61)
	kit.equal(game:rewind(60), 60)
	game.rewound:wait()
	near(ball.position.x, 40, 0.05)
	kit.inside(game:rewind(60), 0, 1)
	for _, bad in { -1, 0 / 0, "far" } do
		kit.refuses(function()
			game:rewind(bad)
		end, "seconds")
	end
	assert(game.canRewind and game.CanRewind)
end)

test("a Driver's laps follow a rewind", function()
	kit.ground()
	local points = { vec3(0, 0, 0), vec3(40, 0, -60), vec3(80, 0, 0), vec3(40, 0, 60) }
	local road = world:add("Road", { points = points, closed = true, width = 12 })
	local driver = Driver.follow(cars.build({ racer = {}, at = road:frameAt(-20) }).seat, road)
	kit.await(90, function()
		return #driver.laps == 2
	end)
	local lap = driver.laps[2]
	game:rewind(5)
	task.wait(1)
	kit.equal(#driver.laps, 1)
	task.wait(5)
	near(driver.laps[2], lap, 0.3)
end)
