-- Silly vehicles and silly numbers: each is refused, or stays on the ground and finite.
local cars, kit = require("@shared/cars"), require("@shared/kit")

local function expectSane(car, seconds, fastest)
	local _, highest = kit.extremes(seconds, function()
		kit.inside(car.body.velocity.magnitude, 0, fastest)
		for _, tyre in car.model:descendants("Tyre") do
			kit.inside(tyre.force.magnitude + tyre.gripUsed + math.abs(tyre.aligningTorque), 0, 1e30)
		end
		return car.body.position.y
	end)
	kit.inside(highest, 0, 4)
end

local TEN_ROWS = {}
for row = 1, 10 do
	TEN_ROWS[row] = (row - 5.5) * 0.7
end

for name, build in
	{
		["one wheel"] = { rows = { 0 }, sides = { 0 } },
		["two wheels in line"] = { sides = { 0 } },
		["twenty wheels"] = { rows = TEN_ROWS, size = vec3(1.5, 0.3, 7) },
		["wheels a thousand times too light"] = { wheelMass = 2e-5 },
		["wheels that are nearly all its mass"] = { wheelMass = 0.295, height = 0.325 },
		["balls for wheels"] = { shape = "ball" },
		["wheels as thin as paper"] = { width = 0.002 },
		["wheels that lean at 40 degrees"] = { camber = 0.7 },
		["no gravity"] = { gravity = 0 },
	}
do
	test(`a Racer with {name} stays sane`, function()
		kit.ground()
		local car = cars.build(kit.merged(build, { racer = {}, maxSpeed = 20 }))
		local bot = kit.drive(car, { forward = 1 })
		expectSane(car, 4, 22)
		bot:setInput({ forward = 1, right = 1, handbrake = 1 })
		expectSane(car, 3, 22)
	end)
end

local SETTINGS = {
	WheelConstraint = "suspensionFrequency suspensionDamping lowerLimit upperLimit driveTorque brakeTorque antiRoll reboundRatio",
	Tyre = "grip forwardGrip peakSlipAngle peakSlipRatio slideGrip loadSensitivity relaxation camberStiffness rollingResistance",
	Drivetrain = "maxTorque idleRpm maxRpm engineInertia engineBraking efficiency finalDrive shiftTime frontShare rearLock gear",
}

for class, names in SETTINGS do
	for name in names:gmatch("%a+") do
		test(`any {class}.{name} is refused or sane`, function()
			kit.ground({ size = vec3(20000, 4, 20000) })
			for index, value in { 0, 1e-9, 0.1, 1, 60, 100, 1e30, -1, -1e30 } do
				local car = cars.build({ at = cframe(index * 400, 0, 0) })
				car.model:add("Drivetrain", { throttle = 1 })
				if pcall(cars.set, car.model:descendants(class), { [name] = value }) then
					cars.roll(car, 10)
					task.delay(1, cars.set, { car.axles[1], car.axles[2] }, { steerAngle = 3 })
					local isSane, why = pcall(expectSane, car, 2, 60)
					assert(isSane, `at {value}: {why}`)
				end
				car.model:destroy()
			end
		end)
	end
end

test("any handling number of the Racer is sane", function()
	kit.ground({ size = vec3(20000, 4, 20000) })
	local names = "POWER FRONT_DRIVE DIFF_LOCK ENGINE_BRAKING GEARS GRIP REAR_GRIP SLIP_ANGLE SLIDE_GRIP FRONT_BAR BRAKES"
		.. " BRAKE_BIAS DRAG DOWNFORCE FRONT_DOWNFORCE MAX_STEER ACKERMANN STEER_ASSIST MAX_SLIDE"
	local failures, lane = {}, 0
	for name in names:gmatch("[%a_]+") do
		for _, value in { 0, -5, 1e30 } do
			lane += 1
			local car = cars.build({ at = cframe(lane * 150 - 5000, 0, 0), racer = { [name] = value }, maxSpeed = 20 })
			car.seat.throttle, car.seat.steer = 1, 0.1
			task.spawn(function()
				local isSane, why = pcall(expectSane, car, 3, 25)
				table.insert(failures, if isSane then nil else `{name} = {value}: {why}`)
			end)
		end
	end
	task.wait(3.1)
	kit.equal(table.concat(failures, "\n"), "")
end)

test("lists and tables are checked, and are copied in and out", function()
	local engine, gears = world:add("Drivetrain"), { 3, 2 }
	engine.gears = gears
	gears[1] = 9
	kit.equal(table.concat(engine.gears, " "), "3 2")
	for _, bad in { {}, { 0 }, { -1 }, { 0 / 0 }, { "low" }, table.create(33, 1), 4 } do
		kit.refuses(function()
			engine.gears = bad
		end, "gears")
	end
	local owner = world:add("Script", { enabled = false, tuning = { POWER = 2 } })
	kit.equal(owner:clone().tuning.POWER, 2)
	for _, bad in { { 1 }, { POWER = "lots" }, { POWER = math.huge } } do
		kit.refuses(function()
			owner.tuning = bad
		end, "tuning")
	end
end)

for round = 1, 4 do
	test(`random cars that are thrown about on rough ground gain no energy, round {round}`, function()
		math.randomseed(round + math.random(1000))
		local function scaled(low, high)
			return low * (high / low) ^ math.random()
		end
		kit.ground({ friction = scaled(0.05, 2) })
		local failures = {}
		for lane = 1, 12 do
			local scale, at = scaled(0.1, 3), cframe(lane * 200 - 1300, 0, 0)
			local speed = scaled(5, 40) * math.sqrt(scale)
			for _ = 1, 12 do
				local size = vec3(scaled(0.1, 6), scaled(0.02, 0.5), scaled(0.1, 6)) * scale
				local spot = vec3(math.random() * 16 - 8, 0, -6 - math.random() * 50) * scale
				local shape = ({ "block", "wedge", "cylinder", "ball" })[math.random(4)]
				local turn = cframe.angles(0, math.random() * 6.3, 0)
				world:add("Part", { size = size, shape = shape, cframe = at * cframe(spot) * turn })
			end
			local tyre = {
				grip = scaled(0.3, 2.5),
				peakSlipAngle = scaled(1, 30),
				peakSlipRatio = scaled(0.02, 0.5),
				relaxation = scaled(0.01, 5),
			}
			local car =
				cars.build({ at = at, scale = scale, wheelMass = scaled(1e-4, 0.1), hertz = scaled(1, 8), tyre = tyre })
			cars.set(car.axles, { antiRoll = scaled(0.1, 5), suspensionDamping = scaled(0.1, 2), antiLock = true })
			cars.roll(car, speed)
			task.spawn(function()
				local most = 0
				for _ = 1, 10 do
					cars.set({ car.axles[1], car.axles[2] }, { steerAngle = (math.random() - 0.5) * scaled(1, 80) })
					cars.set(car.axles, { brakeTorque = if math.random() < 0.15 then scale ^ 4 else 0 })
					local _, energy = kit.extremes(0.5, function()
						return car.body.velocity.magnitude ^ 2 / 2 + 9.81 * car.body.position.y
					end)
					most = math.max(most, energy / (speed ^ 2 / 2 + 9.81 * scale))
				end
				table.insert(
					failures,
					if most > 1.25
						then `lane {lane} at scale {scale} with grip {tyre.grip} got {most} times its energy`
						else nil
				)
			end)
		end
		task.wait(5.1)
		kit.equal(table.concat(failures, "\n"), "")
	end)
end
