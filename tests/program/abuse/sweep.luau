-- Uses each member many times. Whatever goes wrong has to be a string that says where.
local members = require("@shared/members")
local samples = require("@shared/samples")

local TRIES = 16
local kinds = {}
for kind in samples.of do
	table.insert(kinds, kind)
end
table.sort(kinds)

local faults, worked = {}, {}

-- Usually of the declared type, so that it gets past the first check.
local function argument(declared, isSound)
	if not isSound and math.random() < 0.2 then
		return samples.pick(kinds[math.random(#kinds)])
	end
	local choices = {}
	for word in declared:gsub("^%s*%w+:", ""):gmatch("%w+") do
		table.insert(choices, if word == "any" then kinds[math.random(#kinds)] else word)
	end
	if declared:find("callback") or declared:find("{") then
		return samples.pick(if declared:find("{") then "table" else "callback", isSound)
	elseif declared:find('"') and #choices > 0 then
		return choices[math.random(#choices)]
	end
	return samples.pick(choices[math.random(math.max(#choices, 1))] or "number", isSound)
end

local function arguments(signature, isSound)
	local inner = signature:match("%b()"):sub(2, -2):gsub("%b()", "callback"):gsub("%b{}", "{}"):gsub("^self[^,]*", "")
	local list = { n = 0 }
	for declared in inner:gmatch("[^,]+") do
		list.n += 1
		list[list.n] = argument(declared, isSound)
	end
	return table.unpack(list, 1, if isSound or math.random() < 0.9 then list.n else math.random(0, list.n + 1))
end

local function use(member, it, isSound)
	if member.isField then
		local value = it[member.name]
		worked[member] = true
		if typeof(value) == "RBXScriptSignal" then
			value:once(function() end)
		end
		it[member.name] = argument(member.signature, isSound)
	elseif member.loose and not isSound and math.random() < 0.2 then
		member.loose(it, argument("any"), arguments(member.signature))
	else
		member.call(it, arguments(member.signature, isSound))
		worked[member] = true
	end
end

local function try(member, it, isSound)
	local isFine, why = pcall(use, member, it, isSound)
	-- `fill` passes on what its callback throws, and `error` as a callback throws a coordinate.
	local isPassedOn = type(why) == "number" and member.label:lower() == "terrain.fill"
	if not isFine and not isPassedOn and not (type(why) == "string" and why:find("^shared/%w+%.luau:%d+: %S")) then
		faults[member.label] = `{member.label}: {why}`
	end
end

local HANDLERS = {
	function(work)
		task.spawn(work)
	end,
	function(work)
		task.defer(work)
	end,
	function(work)
		game.stepped:once(work)
	end,
	function(work, it)
		it.destroying:once(work)
		it:destroy()
	end,
	function(work, it)
		it.parent.descendantRemoving:once(work)
		it.parent = nil
	end,
	function(work, it)
		it.changed:once(work)
		it.name ..= "'"
	end,
	function(work, it)
		world.descendantAdded:once(work)
		it:clone().parent = world
	end,
	function(work)
		local part = world:add("Part", { anchored = false, position = vec3(20, 0.4, 0) })
		part.touched:once(work)
	end,
	function(work)
		-- Nothing can wait in here.
		table.sort({ 1, 2 }, function()
			work()
			return false
		end)
	end,
}

return function(seed)
	math.randomseed(seed)
	for index, member in members do
		if index % 2 == 1 then
			samples.rebuild()
		end
		for attempt = 1, TRIES do
			local isSound = attempt == 1
			local it = samples.pick(member.owner, isSound)
			local function work()
				try(member, it, isSound)
			end
			if it ~= nil then
				-- On a thread of its own, which it may cancel.
				task.spawn(pcall, HANDLERS[if attempt <= TRIES / 2 then 1 else math.random(#HANDLERS)], work, it)
			end
			if attempt % 8 == 0 then
				task.wait()
			end
		end
	end

	local report, count = { "swept" }, 0
	for _, fault in faults do
		table.insert(report, fault)
	end
	for _ in worked do
		count += 1
	end
	if count < 0.85 * #members then
		table.insert(report, `only {count} of {#members} members ever worked`)
	end
	print(table.concat(report, "\n"))
end
