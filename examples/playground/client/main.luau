--!strict
-- The lap times, and buttons that ask the server for a vehicle.

local Track = require("@shared/Track")

local VEHICLES = { "Car", "Boat", "Plane" }
local WHITE, INK, GOLD = color(1, 1, 1), color(0.05, 0.08, 0.13), color(1, 0.82, 0.3)

-- Not in capitals, which would make it a slider.
local buttonPitch = 30

local me = assert(game.players:me())
local recall: Remote = game:waitForChild("Recall")
local gui: ScreenGui = me:add("ScreenGui", { name = "Hud" })

local board: Frame = gui:add("Frame", {
	name = "Laps",
	position = udim2(1, -10, 0, 10),
	size = udim2(0, 144, 0, 88),
	anchorPoint = Vector2.new(1, 0),
	backgroundColor = INK,
	backgroundTransparency = 0.3,
})

-- Returns the label for the row's value.
local function addRow(row: number, title: string, tint: Color): TextLabel
	local function label(alignment: string): TextLabel
		return board:add("TextLabel", {
			name = title,
			text = title,
			position = udim2(0, 10, 0, 5 + row * 20),
			size = udim2(1, -20, 0, 18),
			backgroundTransparency = 1,
			textSize = 14,
			textColor = tint,
			textXAlignment = alignment,
		})
	end
	label("left")
	return label("right")
end

local current, gates = addRow(0, "Lap", WHITE), addRow(1, "Checkpoints", WHITE)
local last, best = addRow(2, "Last", WHITE), addRow(3, "Best", GOLD)

local function format(seconds: number?): string
	return if seconds then string.format("%.2f", seconds) else "-"
end

game.renderStepped:connect(function()
	local start: number? = me:getAttribute("lapStart")
	current.text = format(start and clock() - start)
	gates.text = `{me:getAttribute("checkpoints") or 0}/{#Track.gates - 1}`
	last.text, best.text = format(me:getAttribute("lastLap")), format(me:getAttribute("bestLap"))
end)

local function addButton(slot: number, key: string, title: string, choose: () -> string)
	local function ask()
		recall:fireServer(choose())
	end
	local button: TextButton = gui:add("TextButton", {
		name = title,
		text = `{key:upper()}  {title}`,
		position = udim2(0, 10, 0, 30 + slot * buttonPitch),
		size = udim2(0, 70, 0, buttonPitch - 4),
		textSize = 14,
		backgroundColor = INK,
		backgroundTransparency = 0.3,
	})
	button.activated:connect(ask)
	input.inputBegan:connect(function(name: string)
		if name == key and not input:isKeyDown("control") then
			ask()
		end
	end)
end

for slot, name in VEHICLES do
	addButton(slot, tostring(slot), name, function()
		return name
	end)
end
addButton(#VEHICLES + 1, "4", "Reset", function()
	for _, seat in world:descendants("VehicleSeat") :: { VehicleSeat } do
		local vehicle, driver = seat.parent, seat.occupant
		if vehicle and driver and driver.parent == me.character then
			return vehicle.name
		end
	end
	return VEHICLES[1]
end)
