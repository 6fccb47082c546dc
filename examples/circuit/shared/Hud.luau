--!strict
-- The screen: the order of the cars, the player's position and lap times, and a banner for the start and the finish.

local Standings = require("./Standings")

local WHITE, GOLD, INK = color(1, 1, 1), color(1, 0.82, 0.3), color(0.05, 0.08, 0.13)
local ROW_HEIGHT = 24

type Line = { swatch: Frame, left: TextLabel, right: TextLabel }

local Hud = {}

local function addPanel(gui: ScreenGui, name: string, across: number, top: number, size: UDim2): TextLabel
	return gui:add("TextLabel", {
		name = name,
		text = "",
		anchorPoint = Vector2.new(across, 0),
		position = udim2(across, 12 - 24 * across, 0, top),
		size = size,
		backgroundColor = INK,
		backgroundTransparency = 0.25,
		cornerRadius = 8,
		textSize = 22,
	})
end

-- Returns a function that writes a line of the panel, and makes the panel long enough for it.
local function lister(panel: TextLabel): (index: number, left: string, right: string, tint: Color, paint: Color?) -> ()
	local lines: { Line } = {}
	local function add(index: number): Line
		local top = 6 + (index - 1) * ROW_HEIGHT
		local function label(alignment: string): TextLabel
			return panel:add("TextLabel", {
				position = udim2(0, 22, 0, top),
				size = udim2(1, -34, 0, ROW_HEIGHT),
				backgroundTransparency = 1,
				textSize = 16,
				textXAlignment = alignment,
			})
		end
		panel.size = udim2(0, 190, 0, top + ROW_HEIGHT + 6)
		local swatch = panel:add("Frame", { position = udim2(0, 9, 0, top + 4), size = udim2(0, 6, 0, ROW_HEIGHT - 8) })
		return { swatch = swatch, left = label("left"), right = label("right") }
	end
	return function(index, left, right, tint, paint)
		local line = lines[index] or add(index)
		lines[index] = line
		line.left.text, line.left.textColor, line.right.text, line.right.textColor = left, tint, right, tint
		line.swatch.visible, line.swatch.backgroundColor = paint ~= nil, paint or INK
	end
end

-- Returns a function that shows a report.
function Hud.build(parent: Instance): (report: Standings.Report) -> ()
	local gui: ScreenGui = parent:add("ScreenGui", { name = "Hud" })
	local order = lister(addPanel(gui, "Order", 1, 12, udim2()))
	local times = lister(addPanel(gui, "Times", 0, 12, udim2()))
	local status = addPanel(gui, "Status", 0.5, 12, udim2(0, 250, 0, 38))
	local banner = addPanel(gui, "Banner", 0.5, 62, udim2(0, 250, 0, 64))
	banner.textSize, banner.visible = 38, false

	local function showPlayer(report: Standings.Report, row: Standings.Row, place: number)
		status.text = `P{place} of {#report.rows}     Lap {row.lap} of {report.laps}`
		times(1, "This lap", Standings.formatTime(row.running), WHITE)
		times(2, "Last", Standings.formatTime(row.last), WHITE)
		times(3, "Best", Standings.formatTime(row.best), GOLD)
		banner.visible = report.startsIn > -1 or row.total ~= nil
		banner.text = if row.total
			then `Finished P{place}`
			elseif report.startsIn > 0 then tostring(math.ceil(report.startsIn))
			else "Go"
	end

	return function(report)
		for place, row in report.rows do
			local result = if row.total then Standings.formatTime(row.total) else `Lap {row.lap}`
			order(place, `{place}  {row.name}`, result, if row.isPlayer then GOLD else WHITE, row.paint)
			if row.isPlayer then
				showPlayer(report, row, place)
			end
		end
	end
end

return Hud
