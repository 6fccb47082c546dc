local kit = require("@shared/kit")

test("a decoded copy has its own references, and encodes the same", function()
	local model = world:add("Model", { name = "Pair", cframe = cframe(1, 2, 3) * cframe.angles(0.1, 0.2, 0.3) })
	local first, second = model:add("Part", { density = 1 / 3 }), model:add("Part", { cframe = cframe(0.1, 0, 0) })
	model:add("WeldConstraint", { part0 = second, part1 = first })
	model:add("ObjectValue", { value = world:add("Part") })
	local text = scene.encode({ model })
	local copy = scene.decode(text, world:add("Folder"))[1]
	kit.equal(copy.WeldConstraint.part0, copy:children()[2])
	kit.equal(copy.ObjectValue.value, nil)
	kit.equal(copy.Part.density, 1 / 3)
	kit.equal(scene.encode(copy), text)
end)

test("what a Script made is not encoded", function()
	local model = world:add("Model")
	model:add("Script", { code = "script.parent:add('Part')" })
	task.wait()
	local copy = scene.decode(scene.encode(model))[1]
	task.wait()
	kit.equal(#copy:descendants("Part"), 1)
end)

test("unknown classes and properties survive", function()
	local text = [[{"version": 1, "instances": [{"class": "Hovercraft", "properties": {"skirt": [1, {"a": 2}]},
		"children": [{"class": "Part", "properties": {"sparkle": true}, "note": "mine"}]}]}]]
	local again = string.gsub(scene.encode(scene.decode(text)), "%s", "")
	for _, kept in { '"class":"Hovercraft"', '"skirt":[1,{"a":2}]', '"sparkle":true', '"note":"mine"' } do
		assert(string.find(again, kept, 1, true), kept)
	end
end)

test("a file is loaded into a parent", function()
	local folder = world:add("Folder")
	kit.equal(scene.load("res://shared/cone.scene", folder)[1], folder.Cone)
end)

test("a faulty scene adds nothing", function()
	local text = '{"version": 1, "instances": [{"class": "Part"},\n{"class": "Part", "properties": {"density": "x"}}]}'
	kit.refuses(function()
		scene.decode(text)
	end, "text:2:")
	kit.refuses(function()
		scene.load("../outside.scene")
	end, "outside the place")
	kit.equal(#world:children(), 0)
end)
