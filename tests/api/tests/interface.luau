local kit = require("@shared/kit")
local equal = kit.equal

-- Runs client code that has `gui`, and `say(word)` to leave a word for the test. Returns what gives the words so far.
local function client(code)
	kit.ground()
	world:setAttribute("said", "")
	local start = [[
		local gui = game.players:me():add("ScreenGui")
		local function say(word) world:setAttribute("said", world:getAttribute("said") .. tostring(word) .. ";") end
	]]
	game:add("LocalScript", { code = start .. code })
	person.join("Ada")
	return function()
		return world:getAttribute("said")
	end
end

local MENU = [[
	local panel = gui:add("Frame", { position = udim2(0, 100, 0, 50), size = udim2(0, 300, 0, 300) })
	panel:add("UIListLayout", { padding = 10 })
	panel:add("UIPadding", { paddingLeft = 20, paddingTop = UDim.new(0.1, 0) })
	local buttons = {}
	for order, text in { "Quit", "Options", "Start" } do
		buttons[text] = panel:add("TextButton", { text = text, layoutOrder = -order })
		buttons[text].activated:connect(function() say(text) end)
	end
]]

test("a list puts boxes in order inside the padding", function()
	local said = client(MENU .. "for _, own in { buttons.Start, buttons.Quit } do say(own.absolutePosition) end")
	equal(said(), `{Vector2.new(120, 80)};{Vector2.new(120, 180)};`)
end)

test("buttons answer to clicks, keys and a pad", function()
	local said = client(MENU .. "input.selected = buttons.Start")
	person.press("down")
	person.press("enter")
	person.press("dpadDown")
	person.press("buttonA")
	person.click("Start")
	equal(said(), "Options;Quit;Start;")
end)

test("a hidden or covered button cannot be clicked", function()
	client(MENU .. [[
		buttons.Quit.visible = false
		gui:add("TextButton", { text = "Cover", size = udim2(1, 0, 0, 125), zIndex = 2 })
	]])
	equal(person.sees("Quit"), false)
	equal(person.sees("Options"), true)
	for _, text in { "Quit", "Start" } do
		kit.refuses(function()
			person.click(text)
		end, text)
	end
end)

test("typing in a TextBox does nothing else", function()
	local said = client([[
		local box = gui:add("TextBox", { name = "Name", maxLength = 5 })
		box.focusLost:connect(function(byEnter) say(box.text) say(byEnter) end)
		gui:add("InputAction", { keys = "h" }).began:connect(function() say("horn") end)
	]])
	person.click("Name")
	person.type("Zoë Smith")
	person.press("backspace")
	person.press("h")
	person.press("enter")
	equal(said(), "Zoë ;true;")
end)

test("an InputAction lasts from its first key to its last", function()
	local said = client([[
		local horn = gui:add("InputAction", { keys = "H, buttonY" })
		horn.began:connect(function() say("on") end)
		horn.ended:connect(function() say("off") end)
	]])
	person.hold("h")
	person.hold("buttonY")
	person.release("h")
	equal(said(), "on;")
	person.release("buttonY")
	equal(said(), "on;off;")
end)

test("a person's keys drive", function()
	local car = kit.car({ at = cframe(30, 0, 0) })
	client("")
	car.seat:sit(game.players.Ada.character.humanoid)
	person.hold("w")
	task.wait(3)
	kit.inside(kit.speed(car), 8, 25)
end)
