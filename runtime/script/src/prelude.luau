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

return requireModule, runModule, runThen, repeatEvery
