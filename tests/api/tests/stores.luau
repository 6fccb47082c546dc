local kit = require("@shared/kit")
local equal, refuses = kit.equal, kit.refuses

test("a store gives back what it was given", function()
	local saved = store("garage")
	equal(saved:get("car"), nil)
	saved:set("car", {
		name = "Ünï 'car'; --",
		laps = { 61.5, 0.1 + 0.2, math.huge },
		at = cframe(1, 2, 3) * cframe.angles(0, 1, 0),
		paint = color(1, 0.5, 0),
		sparse = { [10] = vec3(1, 2, 3), [true] = false },
	})
	local car = store("garage"):get("car")
	equal(car.name, "Ünï 'car'; --")
	equal(car.laps[2], 0.1 + 0.2)
	equal(car.laps[3], math.huge)
	near(car.at.lookVector, cframe.angles(0, 1, 0).lookVector, 1e-6)
	equal(car.paint, color(1, 0.5, 0))
	equal(car.sparse[10], vec3(1, 2, 3))
	equal(car.sparse[true], false)
	equal(store("other"):get("car"), nil)
	equal(orderedStore("garage"):get("car"), nil)
	equal(saved:remove("car").name, car.name)
	equal(saved:get("car"), nil)
end)

test("keys and names are only text", function()
	local saved = store("x'); DROP TABLE entries; --")
	for _, key in { "a%", "a_", "ab", "A", "b' OR ''='" } do
		saved:set(key, key)
	end
	equal(table.concat(saved:keys("a"), " "), "a% a_ ab")
	equal(table.concat(saved:keys("a%"), " "), "a%")
	equal(#saved:keys(nil, 2), 2)
	equal(saved:get("b' OR ''='"), "b' OR ''='")
end)

test("update returns the new value, and an error in it saves nothing", function()
	local saved = store("counts")
	local function add(old)
		return (old or 0) + 1
	end
	equal(saved:update("runs", add), 1)
	equal(saved:update("runs", add), 2)
	refuses(function()
		saved:update("runs", function()
			error("no")
		end)
	end, "no")
	equal(saved:get("runs"), 2)
end)

test("an ordered store sorts by value, and then by key", function()
	local times = orderedStore("times")
	for name, time in { Cy = 61, Ada = 70, Bo = 61 } do
		times:set(name, time)
	end
	equal(times:increment("Ada", -20), 50)
	local function names(...)
		local list = {}
		for _, entry in times:getSorted(...) do
			table.insert(list, `{entry.key} {entry.value}`)
		end
		return table.concat(list, ", ")
	end
	equal(names(true), "Ada 50, Bo 61, Cy 61")
	equal(names(false, 2), "Bo 61, Cy 61")
end)

test("what cannot be stored is an error that says where it is", function()
	local saved, loop = store("s"), {}
	loop.again = loop
	for words, value in
		{
			['a function, at ["a"][1]'] = { a = { print } },
			["an instance"] = world,
			["NaN"] = 0 / 0,
			["inside itself"] = loop,
			["4 MB"] = string.rep("x", 5e6),
		}
	do
		refuses(function()
			saved:set("key", value)
		end, words)
	end
	refuses(function()
		orderedStore("s"):set("key", "fast")
	end, "number")
	refuses(function()
		saved:get("")
	end, "1 to 256")
	equal(#saved:keys(), 0)
end)
