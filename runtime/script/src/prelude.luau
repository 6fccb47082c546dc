--!strict
-- The parts of the runtime that have to carry on after a yield, which a Rust function cannot.

local load: (any) -> (boolean, any), finish: (Instance, boolean, ...any) -> () = ...

local function requireModule(target: any): any
	local succeeded, result = load(target)
	if not succeeded then
		error(result, 0)
	end
	return result
end

local function runModule(module: Instance, body: () -> ...any)
	finish(module, pcall(body))
end

local function runThen(body: () -> (), after: () -> ())
	body()
	after()
end

local function repeatEvery(seconds: number, callback: (...any) -> (), ...: any)
	while true do
		task.wait(seconds)
		task.spawn(callback, ...)
	end
end

-- Has `callback` answer a RemoteFunction's calls, which `calls` brings.
local function answerCalls(remote: any, calls: any, callback: ((...any) -> ...any)?)
	local function reply(player: Player?, number: number, succeeded: boolean, ...: any)
		local results = table.pack(...)
		local count = if succeeded then results.n else 0
		if player then
			remote:fireClient(player, -number, table.unpack(results, 1, count))
		else
			remote:fireServer(-number, table.unpack(results, 1, count))
		end
		if not succeeded then
			error((...), 0)
		end
	end
	if not callback then
		return
	elseif game.isServer then
		calls:connect(function(player: Player, number: any, ...: any)
			if type(number) == "number" then
				reply(player, number, pcall(callback, player, ...))
			end
		end)
	else
		calls:connect(function(number: number, ...: any)
			reply(nil, number, pcall(callback, ...))
		end)
	end
end

return requireModule, runModule, runThen, repeatEvery, answerCalls
