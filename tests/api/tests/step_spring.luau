local StepSpring = require("@skidpad/StepSpring")
local kit = require("@shared/kit")
local equal = kit.equal

local NAN = math.huge - math.huge
-- Tension and Dampening. The last three flip the motion's sign from one frame to the next.
local SETTINGS = {
	["creeping"] = { 0.025, 0.3 },
	["swinging"] = { 0.1, 0.1 },
	["swinging fast"] = { 2.5, 0.1 },
	["undamped"] = { 0.05, 0 },
	["critical"] = { 0.01, 0.19 },
	["just under critical"] = { 0.01 + 1e-10, 0.19 },
	["just over critical"] = { 0.01 - 1e-10, 0.19 },
	["slack"] = { 0, 0.2 },
	["free"] = { 0, 0 },
	["without inertia"] = { 0.1, 1 },
	["rattling"] = { 0.1, 1.5 },
	["at the edge of stability"] = { 3.7, 0.14 },
}

-- Checks that the call fails with those words, at the line that made it.
local function refuses(words, callee, ...)
	local arguments = table.pack(...)
	local function action()
		callee(table.unpack(arguments, 1, arguments.n))
	end
	kit.refuses(action, `.luau:{debug.info(action, "l") + 1}: `, words)
end

local function released(setting)
	local spring = StepSpring.new(5)
	spring.Tension, spring.Dampening, spring.Target = setting[1], setting[2], 2
	spring:Impulse(0.5)
	return spring
end

test("it starts at rest on its target, with the usual numbers", function()
	local spring = StepSpring.new(5)
	assert(spring.Target == 5 and spring.Position == 5 and spring.Velocity == 0)
	assert(spring.Tension == 0.025 and spring.Dampening == 0.3)
	assert(spring:Update() == 5 and spring:Update(0.37) == 5)
	equal(StepSpring.new(vec3(1, 2, 3)).Velocity, vec3())
end)

test("impulses add to the velocity and move nothing until an update", function()
	local spring = StepSpring.new(0)
	spring:Impulse(3)
	spring:Impulse(-1)
	assert(spring.Velocity == 2 and spring.Position == 0)
	near(spring:Update(), 1.4, 1e-12)
	near(spring:Update(), 2.345, 1e-12)
end)

for name, setting in SETTINGS do
	test(`{name}: no dt, or a sixtieth, is exactly one frame`, function()
		local plain, timed, position, velocity = released(setting), released(setting), 5, 0.5
		for _ = 1, 200 do
			velocity += setting[1] * (2 - position) - setting[2] * velocity
			position += velocity
			assert(plain:Update() == position and plain.Velocity == velocity)
			assert(timed:Update(1 / 60) == position and timed.Velocity == velocity)
		end
	end)

	test(`{name}: any frame rate covers the same motion in the same time`, function()
		local uneven = { 0.013, 0.2, 0, 1 / 60, 0.001, 0.286 - 1 / 60 }
		local schedules = { uneven }
		for _, count in { 1, 7, 15, 72, 500 } do
			table.insert(schedules, table.create(count, 0.5 / count))
		end
		for _, schedule in schedules do
			local spring, framed = released(setting), released(setting)
			for _ = 1, 3 do
				for _, dt in schedule do
					spring:Update(dt)
				end
				for _ = 1, 30 do
					framed:Update()
				end
				near(spring.Position, framed.Position, 1e-5)
				near(spring.Velocity, framed.Velocity, 1e-5)
			end
		end
	end)

	test(`{name}: a vector moves as a number does`, function()
		local number, spring, along = released(setting), StepSpring.new(vec3(5, -10, 0)), vec3(1, -2, 0)
		spring.Tension, spring.Dampening, spring.Target = setting[1], setting[2], along * 2
		spring:Impulse(along * 0.5)
		for _, dt in { 1 / 60, 1 / 144, 0.1, 1 / 60 } do
			near(spring:Update(dt), along * number:Update(dt), 1e-3)
		end
	end)

	if setting[1] > 0 and setting[2] > 0 then
		test(`{name}: a huge dt ends on the target`, function()
			for _, dt in { 100, 1e12, 1e308 } do
				local spring = released(setting)
				near(spring:Update(dt), 2)
				near(spring:Update(1 / 30), 2)
				near(spring.Velocity, 0)
			end
		end)
	end
end

test("short updates move it smoothly, and no time moves nothing", function()
	local spring = StepSpring.new(0)
	spring.Target = 1
	for _ = 1, 240 do
		local before = spring.Position
		near(spring:Update(0), before, 1e-12)
		kit.inside(spring:Update(1 / 240) - before, 1e-6, 0.016)
	end
end)

test("bad input is refused, and leaves it as it was", function()
	local spring = StepSpring.new(1)
	for _, bad in { NAN, math.huge, "1", false, cframe.identity } do
		refuses("StepSpring.new: target", StepSpring.new, bad)
		refuses("StepSpring:Update: dt", spring.Update, spring, bad)
		refuses("StepSpring:Impulse: amount", spring.Impulse, spring, bad)
	end
	refuses("got nil", StepSpring.new)
	refuses("0 or more, got -1", spring.Update, spring, -1)
	refuses("must be a finite number", spring.Impulse, spring, vec3())
	assert(spring.Position == 1 and spring.Velocity == 0)
end)

test("a spoilt field is refused by the next update", function()
	local spoilers = {
		Tension = { -1, NAN, "1" },
		Dampening = { -1, math.huge, "1" },
		Target = { NAN, vec3() },
		Position = { NAN, "1" },
		Velocity = { NAN, vec3() },
	}
	for field, values in spoilers do
		for _, bad in values do
			local spring = StepSpring.new(1)
			spring[field] = bad
			refuses(`StepSpring.{field} must`, spring.Update, spring)
		end
	end
end)
