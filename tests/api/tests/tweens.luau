local kit = require("@shared/kit")
local equal, inside, refuses = kit.equal, kit.inside, kit.refuses

local NAN = math.huge - math.huge
local State = Enum.PlaybackState
-- How far each curve has got half way through its "in" form.
local HALF_WAY = {
	linear = 0.5,
	sine = 1 - math.sqrt(0.5),
	quad = 0.25,
	cubic = 0.125,
	quart = 0.0625,
	quint = 0.03125,
	exponential = 0.03125,
	circular = 1 - math.sqrt(0.75),
	back = -0.0876975,
	elastic = -0.015625,
	bounce = 0.234375,
}

-- A NumberValue that goes evenly from 0 to 60, so by 1 a tick. Also its tween, and the states that it ended in.
local function counter(options)
	local number, endings = world:add("NumberValue"), {}
	local tween = number:tween({ value = 60 }, kit.merged({ easing = "linear" }, options))
	tween.completed:connect(function(state)
		table.insert(endings, state.Name)
	end)
	return number, tween, endings
end

-- Each step is seconds to wait, and the value that is then expected.
local function follows(number, steps)
	for index, step in steps do
		task.wait(step[1])
		assert(math.abs(number.value - step[2]) < 1e-6, `at step {index} got {number.value}, expected {step[2]}`)
	end
end

test("by default it takes a second and slows towards the end", function()
	local number = world:add("NumberValue", { value = 10 })
	local tween = number:tween({ value = 20 })
	assert(number.value == 10 and tween.playbackState == State.Playing and tween.instance == number)
	follows(number, { { 0.5, 17.5 }, { 0.5, 20 } })
	assert(number.value == 20 and tween.playbackState == State.Completed)
end)

for easing, half in HALF_WAY do
	test(`{easing} easing has its shape in each direction, and ends exactly`, function()
		local numbers = {}
		for _, direction in { "in", "out", "inOut" } do
			numbers[direction] = world:add("NumberValue")
			numbers[direction]:tween({ value = 1 }, { easing = easing, direction = direction })
			equal(numbers[direction].value, 0)
		end
		task.wait(0.25)
		near(numbers.inOut.value, half / 2)
		task.wait(0.25)
		near(numbers["in"].value, half)
		near(numbers.out.value, 1 - half)
		near(numbers.inOut.value, 0.5)
		task.wait(0.25)
		near(numbers.inOut.value, 1 - half / 2)
		task.wait(0.25)
		for _, number in numbers do
			equal(number.value, 1)
		end
	end)
end

test("time sets the pace, and no time takes one tick", function()
	follows((counter({ time = 4 })), { { 1, 15 }, { 3, 60 } })
	for _, time in { 0, 0.001 } do
		local number, _, endings = counter({ time = time })
		task.wait()
		assert(number.value == 60 and endings[1] == "Completed")
	end
end)

test("a delay waits, and then starts from the value of that moment", function()
	local number, tween = counter({ delay = 1 })
	task.wait(0.5)
	assert(number.value == 0 and tween.playbackState == State.Delayed)
	number.value = 20
	follows(number, { { 1, 40 }, { 0.5, 60 } })
	equal(tween.playbackState, State.Completed)
end)

test("reverses goes back along the same curve, and takes twice as long", function()
	local number, _, endings = counter({ reverses = true, easing = "quad", direction = "in" })
	follows(number, { { 0.5, 15 }, { 0.5, 60 }, { 0.5, 15 } })
	equal(#endings, 0)
	task.wait(0.5)
	assert(number.value == 0 and endings[1] == "Completed")
end)

test("repeats plays it that many more times, and completes once", function()
	local number, _, endings = counter({ repeats = 2 })
	follows(number, { { 1, 60 }, { 1 / 60, 1 }, { 89 / 60, 30 } })
	equal(#endings, 0)
	follows(number, { { 0.5, 60 }, { 2, 60 } })
	equal(table.concat(endings), "Completed")
end)

test("negative repeats go on for ever, without drifting", function()
	local number, _, endings = counter({ repeats = -1, reverses = true })
	follows(number, { { 200.25, 15 }, { 1, 45 } })
	equal(#endings, 0)
end)

test("the delay comes before each repeat", function()
	local number, _, endings = counter({ delay = 0.5, repeats = 1, reverses = true })
	follows(number, { { 0.25, 0 }, { 0.75, 30 }, { 1, 30 }, { 0.75, 0 }, { 0.75, 30 }, { 1.5, 0 } })
	equal(table.concat(endings), "Completed")
end)

test("a round that is no whole number of ticks still reaches its goal before the next delay", function()
	follows((counter({ time = 0.105, delay = 0.5, repeats = 1 })), { { 0.8, 60 } })
end)

test("it blends numbers, vectors, colours, frames and rotations, and switches the rest at the end", function()
	local part, turned = world:add("Part", { color = color(0, 0, 0) }), world:add("Part")
	local goals = {
		transparency = 1,
		size = vec3(3, 5, 1),
		color = color(1, 0.5, 0),
		cframe = cframe(10, 0, 0) * cframe.angles(0, 2, 0),
		collides = false,
		shape = "ball",
	}
	part:tween(goals, { easing = "linear" })
	turned:tween({ rotation = quat.euler(0, 2, 0), position = vec3(0, 8, 0) }, { easing = "linear" })
	task.wait(0.5)
	near(part.transparency, 0.5)
	near(part.size, vec3(2, 3, 1))
	near(vec3(part.color.r, part.color.g, part.color.b), vec3(0.5, 0.25, 0))
	near(part.position, vec3(5, 0, 0))
	near(turned.position, vec3(0, 4, 0))
	for _, each in { part, turned } do
		near(each.cframe.lookVector, cframe.angles(0, 1, 0).lookVector)
	end
	assert(part.collides and part.shape == "block")
	task.wait(0.5)
	for name, goal in goals do
		equal(part[name], goal)
	end
end)

test("an overshoot stays within what the property allows", function()
	local part, effect = world:add("Part", { size = vec3(9, 9, 9) }), world:add("SpringEffect")
	local tweens = {
		part:tween({ elasticity = 1, size = vec3(0.1, 0.1, 0.1), color = color(1, 0, 0) }, { easing = "elastic" }),
		effect:tween({ center = 10000, stiffness = -10000 }, { easing = "back" }),
	}
	for _ = 1, 60 do
		task.wait()
		inside(part.elasticity, 0, 1)
		inside(part.size.x, 1e-4, 9)
		inside(effect.center, 0, 10000)
	end
	assert(tweens[1].playbackState == State.Completed and tweens[2].playbackState == State.Completed)
	equal(effect.negativeCoefficient, -10000)
end)

test("its writes fire changed, and later changes to the table of goals do not count", function()
	local number, goals, changes = world:add("NumberValue"), { value = 1 }, 0
	number.changed:connect(function()
		changes += 1
	end)
	number:tween(goals)
	goals.value = 5
	task.wait(2)
	assert(changes == 60 and number.value == 1)
end)

test("a tweened platform carries a character", function()
	local lift = world:add("Part", { size = vec3(4, 1, 4), position = vec3(0, -0.5, 0) })
	local _, character = kit.walker()
	task.wait(0.5)
	lift:tween({ position = vec3(10, 4.5, 0) }, { time = 3, easing = "sine", direction = "inOut" })
	task.wait(3.5)
	near(character.position, vec3(10, 5, 0), 0.2)
end)

test("pause holds it, and resume carries on", function()
	local number, tween, endings = counter()
	task.wait(0.25)
	tween:pause()
	follows(number, { { 2, 15 } })
	assert(tween.playbackState == State.Paused and #endings == 0)
	tween:resume()
	follows(number, { { 0.25, 30 } })
	tween:resume()
	follows(number, { { 0.25, 45 }, { 0.25, 60 } })
	tween:pause()
	assert(tween.playbackState == State.Completed and #endings == 1)
end)

test("a pause stops the delay's clock too", function()
	local number, tween = counter({ delay = 1 })
	task.wait(0.5)
	tween:pause()
	task.wait(3)
	tween:resume()
	follows(number, { { 0.5, 0 }, { 0.5, 30 } })
end)

test("cancel ends it where it is, once, even from a pause", function()
	for _, isPaused in { false, true } do
		local number, tween, endings = counter()
		task.wait(0.5)
		if isPaused then
			tween:pause()
		end
		tween:cancel()
		tween:cancel()
		assert(table.concat(endings) == "Cancelled" and tween.playbackState == State.Cancelled)
		follows(number, { { 1, 30 } })
	end
end)

test("after an end it plays afresh from the present value", function()
	local number, tween, endings = counter()
	task.wait(0.5)
	tween:cancel()
	tween:play()
	follows(number, { { 0.5, 45 }, { 0.5, 60 } })
	number.value = 100
	tween:play()
	follows(number, { { 0.5, 80 }, { 0.5, 60 } })
	equal(table.concat(endings, " "), "Cancelled Completed Completed")
end)

test("completed fires after the last write, and its handler can start the next", function()
	local number, tween = counter()
	local start = clock()
	equal(tween.completed:wait(), State.Completed)
	near(clock() - start, 1)
	equal(number.value, 60)
	number:tween({ value = 0 }, { easing = "linear" })
	follows(number, { { 0.5, 30 } })
end)

test("a tween that replays itself from completed takes a tick each time", function()
	local _, tween, endings = counter({ time = 0 })
	tween.completed:connect(function()
		tween:play()
	end)
	task.wait(1)
	equal(#endings, 60)
end)

test("destroy ends it silently", function()
	local number, tween, endings = counter()
	task.wait(0.5)
	tween:destroy()
	follows(number, { { 1, 30 } })
	equal(#endings, 0)
end)

test("it plays on when nothing refers to it", function()
	local number, isDone = world:add("NumberValue"), false
	number:tween({ value = 1 }).completed:connect(function()
		isDone = true
	end)
	for _ = 1, 60 do
		_G.garbage = table.create(200000, 0)
		task.wait()
	end
	assert(isDone and number.value == 1)
end)

test("a newer tween of the same property cancels the whole older one, and no other", function()
	local part, linear = world:add("Part"), { easing = "linear" }
	local older = part:tween({ transparency = 1, friction = 1.5 }, linear)
	local bystander = part:tween({ density = 3 }, linear)
	local elsewhere = world:add("Part"):tween({ transparency = 1 })
	task.wait(0.5)
	part:tween({ Transparency = 0 }, linear)
	equal(older.playbackState, State.Cancelled)
	task.wait(0.5)
	near(part.transparency, 0.25)
	near(part.friction, 1)
	assert(bystander.playbackState == State.Completed and elsewhere.playbackState == State.Completed)
end)

test("resuming a tween cancels one that took its property meanwhile", function()
	local number, tween = counter()
	task.wait(0.5)
	tween:pause()
	task.wait()
	local rival = number:tween({ value = -100 })
	task.wait(0.25)
	tween:resume()
	equal(rival.playbackState, State.Cancelled)
	follows(number, { { 0.25, 45 } })
end)

test("a paused tween is left paused by a rival, however soon that starts", function()
	for _, ticks in { 0, 1 } do
		local number, tween = counter()
		task.wait(0.5)
		tween:pause()
		for _ = 1, ticks do
			task.wait()
		end
		number:tween({ value = -100 })
		equal(tween.playbackState, State.Paused)
	end
end)

test("a script's write is overwritten on the next tick", function()
	local number = counter()
	task.wait(0.25)
	number.value = -5
	follows(number, { { 0.25, 30 } })
end)

test("destroying the target cancels it, and it cannot start again", function()
	local number, tween, endings = counter()
	task.wait(0.5)
	number:destroy()
	follows(number, { { 1, 30 } })
	equal(table.concat(endings), "Cancelled")
	refuses(function()
		tween:play()
	end, "destroyed")
	refuses(function()
		number:tween({ value = 1 })
	end, "destroyed")
end)

test("a handler of one of its writes may destroy the target or cancel it", function()
	local part = world:add("Part")
	local doomed = part:tween({ friction = 1, transparency = 1 })
	part.changed:once(function()
		part:destroy()
	end)
	local number, tween, endings = counter()
	number.changed:once(function()
		tween:cancel()
	end)
	follows(number, { { 2, 1 } })
	assert(doomed.playbackState == State.Cancelled and table.concat(endings) == "Cancelled")
end)

for name, stop in
	{
		disabling = function(owner)
			owner.enabled = false
		end,
		destroying = function(owner)
			owner:destroy()
		end,
	}
do
	test(`{name} the script that started it cancels it`, function()
		local number = world:add("NumberValue")
		local owner = number:add("Script", { code = "_G.tween = script.parent:tween({ value = 60 })" })
		task.wait(0.5)
		local reached = number.value
		inside(reached, 40, 50)
		stop(owner)
		follows(number, { { 1, reached } })
		equal(_G.tween.playbackState, State.Cancelled)
	end)
end

test("bad goals are refused, and cancel nothing", function()
	local part = world:add("Part")
	local running = part:tween({ friction = 1 })
	local goals = {
		{ { transparancy = 1 }, 'did you mean "transparency"' },
		{ { transparency = "1" }, "transparency" },
		{ { elasticity = 2 }, "elasticity" },
		{ { density = NAN }, "density" },
		{ { position = 1 }, "position" },
		{ { size = vec3(-1, 1, 1) }, "size" },
		{ { assemblyMass = 1 }, "assemblyMass" },
		{ { name = "Other" }, "cannot be tweened" },
		{ { shape = "blob" }, "shape" },
		{ { parent = world }, "parent" },
		{ { 1 }, "tween" },
	}
	for _, case in goals do
		refuses(function()
			part:tween(kit.merged({ friction = 0 }, case[1]))
		end, case[2])
	end
	for _, bad in { 5, "friction", vec3() } do
		refuses(function()
			part:tween(bad)
		end, "table of goals")
	end
	equal(running.playbackState, State.Playing)
end)

test("bad options are refused", function()
	local number = world:add("NumberValue")
	local options = {
		time = { -1, NAN, math.huge, "1" },
		delay = { -1, NAN },
		easing = { "wobbly", 1 },
		direction = { "sideways" },
		repeats = { NAN, true },
		reverses = { 1 },
		duration = { 1 },
	}
	for name, values in options do
		for _, bad in values do
			refuses(function()
				number:tween({ value = 1 }, { [name] = bad })
			end, name)
		end
	end
	refuses(function()
		number:tween({ value = 1 }, 2)
	end, "tween")
	follows(number, { { 1, 0 } })
end)
