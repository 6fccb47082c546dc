local kit = require("@shared/kit")
local equal = kit.equal

test("time is counted in ticks", function()
	equal(task.wait(), 1 / 60)
	equal(task.wait(0.1), 0.1)
	equal(task.wait(-5), 1 / 60)
	assert(game.tick == 8 and game.time == 8 / 60 and clock() == game.time and os.clock() == game.time)
	assert(game.isServer and not game.isClient and game.persist == game.persist)
	kit.refuses(function()
		task.wait(0 / 0)
	end, "task.wait", "NaN")
end)

test("spawn is at once, defer after the yield, and delay later", function()
	local heard, note = kit.diary()
	task.delay(0, note("delay"), 1)
	task.defer(note("defer"), nil, 2)
	task.spawn(note("spawn"), 3)
	note("after")()
	task.wait(0.1)
	equal(table.concat(heard, ", "), "spawn 3, after, defer nil 2, delay 1")
end)

test("a bare yield parks a thread until it is resumed", function()
	local answer
	local thread = task.spawn(function()
		answer = coroutine.yield()
	end)
	task.wait(0.2)
	equal(coroutine.status(thread), "suspended")
	task.spawn(thread, 42)
	equal(answer, 42)
	kit.refuses(function()
		task.spawn(thread)
	end, "has ended")
	kit.refuses(function()
		task.spawn(coroutine.running())
	end, "running")
end)

test("a wait that was cut short does not wake the thread later", function()
	local stage = 0
	local thread = task.spawn(function()
		task.wait(0.1)
		stage = 1
		coroutine.yield()
		stage = 2
	end)
	coroutine.resume(thread)
	task.wait(0.3)
	equal(stage, 1)
end)

test("cancel ends a waiting, delayed or running thread", function()
	local heard, note = kit.diary()
	task.cancel(task.delay(0.1, note("delayed")))
	task.cancel(task.defer(note("deferred")))
	task.cancel(task.spawn(function()
		note("waited")(task.wait(0.1))
	end))
	task.spawn(function()
		task.cancel(coroutine.running())
		note("own")(task.wait())
	end)
	task.wait(0.3)
	equal(#heard, 0)
end)

test("every repeats until it is cancelled, even by its own callback", function()
	local times, timer = {}, nil
	timer = task.every(0.5, function(step)
		table.insert(times, clock() * step)
		if #times == 3 then
			task.cancel(timer)
		end
	end, 2)
	task.wait(3)
	equal(table.concat(times, " "), "1 2 3")
end)

test("waiting works inside pcall, and a thrown table comes out as itself", function()
	local thrown = {}
	local succeeded, caught = pcall(function()
		task.wait()
		error(thrown)
	end)
	assert(not succeeded and caught == thrown)
end)

test("waiting where Luau cannot is an error that says so", function()
	kit.refuses(function()
		table.sort({ 1, 2 }, function()
			return task.wait()
		end)
	end, "task.wait", "cannot wait here")
end)

test("a handler's thread is its own, for good", function()
	local part, threads, heard = world:add("Part"), {}, 0
	part.changed:connect(function()
		heard += 1
	end)
	part.changed:connect(function()
		assert(not threads[coroutine.running()], "a thread came twice")
		threads[coroutine.running()] = true
	end)
	part.changed:connect(function()
		for thread in threads do
			kit.equal(coroutine.status(thread), "dead")
		end
		task.wait()
		heard += 10
	end)
	for index = 1, 3 do
		part.name = tostring(index)
	end
	task.wait(0.1)
	kit.equal(heard, 33)
end)
