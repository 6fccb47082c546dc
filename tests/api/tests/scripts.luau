local kit = require("@shared/kit")
local equal = kit.equal

local COUNTER = "_G.starts = (_G.starts or 0) + 1 game.stepped:connect(function() _G.steps += 1 end) "
	.. "script.stopping:connect(function() _G.stoppedIn = script.parent end) task.wait(1) _G.woke = true"

test("a Script starts after its adder yields, and sees its later siblings", function()
	local model = world:add("Model")
	model:add("Script", { code = "_G.found = script.parent.Late" })
	local late = model:add("Part", { name = "Late" })
	equal(_G.found, nil)
	task.wait()
	equal(_G.found, late)
end)

for name, stop in
	{
		disabling = function(counter)
			counter.enabled = false
		end,
		destroying = function(counter)
			counter.parent:destroy()
		end,
	}
do
	test(`{name} a Script ends its connections and waits`, function()
		_G.steps = 0
		local folder = world:add("Folder")
		local counter = folder:add("Script", { code = COUNTER })
		task.wait(0.5)
		stop(counter)
		task.wait(1)
		assert(_G.steps == 30 and _G.woke == nil and _G.stoppedIn == folder)
	end)
end

test("a Script restarts when enabled or given new code, but not when moved", function()
	_G.steps = 0
	local counter = world:add("Script", { code = COUNTER, enabled = false })
	task.wait()
	equal(_G.starts, nil)
	counter.enabled = true
	task.wait()
	counter.parent = world:add("Folder")
	task.wait()
	equal(_G.starts, 1)
	counter.code ..= " "
	task.wait()
	assert(_G.starts == 2 and _G.steps == 3)
end)

test("scripts have their own globals and share _G, and libraries are frozen", function()
	world:add("Script", { code = "mine = 1 _G.first = mine" })
	world:add("Script", { code = "_G.second = mine or 'unset'" })
	task.wait()
	assert(_G.first == 1 and _G.second == "unset")
	assert(table.isfrozen(math) and table.isfrozen(task) and table.isfrozen(getmetatable("")))
	local globals = getfenv()
	assert(globals.loadstring == nil and globals.io == nil and globals.os.execute == nil)
end)

test("every way to name a module gives the one result", function()
	local counter = require("@shared/counter")
	for _, name in
		{ "../shared/counter", "res://shared/counter.luau", "@shared/library/../counter", game.shared.counter }
	do
		equal(require(name), counter)
	end
	local library = require("@shared/library")
	assert(library.sibling == counter and library.helper.counter == counter and library.viaTree == library.helper)
	assert(library.helper.parent == "library" and _G.counterRuns == 1)
	equal(type(require("@skidpad/Vehicle").control), "function")
	equal(require(world:add("ModuleScript", { code = "return script.parent" })), world)
end)

test("a module may wait, and everyone who requires it waits too", function()
	local other
	task.spawn(function()
		other = require("@shared/slow")
	end)
	local slow = require("@shared/slow")
	assert(slow == other and slow.at == 0.5)
end)

test("what a module connects outlives the script that required it", function()
	_G.steps = 0
	world:add("ModuleScript", { code = "game.stepped:connect(function() _G.steps += 1 end) return true" })
	local user = world:add("Script", { code = "require(world.ModuleScript)" })
	task.wait()
	user:destroy()
	task.wait()
	equal(_G.steps, 2)
end)

test("bad requires name the files", function()
	local function message(target)
		return select(2, pcall(require, target))
	end
	local cycle = "shared/cycle/second.luau -> shared/cycle/first.luau -> shared/cycle/second.luau"
	assert(message("@shared/cycle/first"):find(cycle, 1, true))
	assert(message("@shared/silent"):find("shared/silent.luau: the module returns nothing", 1, true))
	assert(message(world:add("ModuleScript", { code = "\nlocal = 1" })):find("World.ModuleScript:2: ", 1, true))
	kit.refuses(function()
		require("@shared/countr")
	end, 'did you mean "shared/counter.luau"')
	kit.refuses(function()
		require("../../secret")
	end, "outside the place")
	kit.refuses(function()
		require("counter")
	end, "a path starts with")
	kit.refuses(function()
		require("@server/main")
	end, "runs by itself")
	kit.refuses(function()
		require(world)
	end, "ModuleScript", "World")
end)
