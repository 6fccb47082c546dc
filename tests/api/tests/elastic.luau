local Elastic = require("@skidpad/Elastic")
local kit = require("@shared/kit")
local equal = kit.equal

local NAN = math.huge - math.huge

-- Checks that the call fails with those words, at the line that made it.
local function refuses(words, callee, ...)
	local arguments = table.pack(...)
	local function action()
		callee(table.unpack(arguments, 1, arguments.n))
	end
	kit.refuses(action, `.luau:{debug.info(action, "l") + 1}: `, words)
end

local function pulled(damp, dampFirst)
	local elastic = Elastic.new(0, 0.2, damp)
	elastic.target, elastic.dampFirst = 100, dampFirst
	return elastic
end

test("it starts at rest on its target", function()
	local elastic = Elastic.new(7, 0.2, 0.9)
	assert(elastic.target == 7 and elastic.position == 7 and elastic.velocity == 0)
	assert(elastic.k == 0.2 and elastic.damp == 0.9 and elastic.dampFirst == false and elastic.isHeld == false)
	equal(elastic:step(), 7)
end)

test("a step pulls, then damps, then moves", function()
	local elastic = pulled(0.9, false)
	for _, expected in { 18, 48.96, 86.0112 } do
		near(elastic:step(), expected, 1e-9)
	end
	near(elastic.velocity, 37.0512, 1e-9)
end)

test("with dampFirst the new pull is not damped", function()
	local elastic = pulled(0.9, true)
	for _, expected in { 20, 54, 93.8 } do
		near(elastic:step(), expected, 1e-9)
	end
	near(elastic.velocity, 39.8, 1e-9)
end)

for _, dampFirst in { false, true } do
	test(`it overshoots and settles, with dampFirst {dampFirst}`, function()
		local elastic, highest = pulled(0.9, dampFirst), 0
		for _ = 1, 500 do
			highest = math.max(highest, elastic:step())
		end
		kit.inside(highest, 160, 180)
		near(elastic.position, 100)
		near(elastic.velocity, 0)
	end)

	test(`a damp of 1 swings for ever without growing, with dampFirst {dampFirst}`, function()
		local elastic, highest = pulled(1, dampFirst), 0
		for step = 1, 10000 do
			elastic:step()
			highest = if step > 9000 then math.max(highest, elastic.position) else 0
		end
		kit.inside(highest, 200, 203)
	end)

	test(`a vector moves as a number does, with dampFirst {dampFirst}`, function()
		local number, elastic, along = pulled(0.9, dampFirst), Elastic.new(vec3(), 0.2, 0.9), vec3(1, 0, -0.5)
		elastic.target, elastic.dampFirst = along * 100, dampFirst
		for _ = 1, 50 do
			near(elastic:step(), along * number:step(), 1e-3)
		end
	end)
end

test("a damp of 0 never moves, or with dampFirst has no inertia", function()
	equal(pulled(0, false):step(), 0)
	local elastic = pulled(0, true)
	near(elastic:step(), 20)
	near(elastic:step(), 36)
end)

test("hold pins it, and release lets go from rest", function()
	local elastic = pulled(0.9, false)
	elastic:step()
	for _, position in { 300, 200 } do
		elastic:hold(position)
		assert(elastic:step() == position and elastic.velocity == 0 and elastic.isHeld)
	end
	elastic:release()
	assert(elastic.target == 100 and not elastic.isHeld)
	near(elastic:step(), 182)
	elastic:release()
	near(elastic.velocity, -18)
end)

test("its numbers can change between steps", function()
	local elastic = pulled(0.9, false)
	elastic:step()
	elastic.target, elastic.k, elastic.damp = 20, 1, 0.5
	near(elastic:step(), 28)
end)

test("bad arguments are refused", function()
	local elastic = Elastic.new(1, 0.2, 0.9)
	for _, bad in { NAN, math.huge, "1", true } do
		refuses("Elastic.new: position", Elastic.new, bad, 0.2, 0.9)
		refuses("Elastic.new: k", Elastic.new, 0, bad, 0.9)
		refuses("Elastic.new: damp", Elastic.new, 0, 0.2, bad)
		refuses("Elastic:hold: position", elastic.hold, elastic, bad)
	end
	refuses("above 0, got 0", Elastic.new, 0, 0, 0.9)
	refuses("damp", Elastic.new, 0, 0.2, -0.1)
	refuses("from 0 to 1, got 1.1", Elastic.new, 0, 0.2, 1.1)
	refuses("got nil", Elastic.new, 0, 0.2)
	refuses("must be a finite number", elastic.hold, elastic, vec3())
	assert(elastic.position == 1 and not elastic.isHeld)
end)

test("a spoilt field is refused by the next step", function()
	local spoilers = {
		k = { 0, NAN, "1" },
		damp = { -1, 2, "1" },
		target = { NAN, vec3() },
		position = { NAN, "1" },
		velocity = { NAN, vec3() },
	}
	for field, values in spoilers do
		for _, bad in values do
			local elastic = Elastic.new(1, 0.2, 0.9)
			elastic[field] = bad
			refuses(`Elastic.{field} must`, elastic.step, elastic)
		end
	end
end)
