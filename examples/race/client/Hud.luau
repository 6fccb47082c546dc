--!strict
-- The screen: the standings, the lap, and a banner for the start and the finish.

local Standings = require("@shared/Standings")

local WHITE, INK = color(1, 1, 1), color(0.05, 0.08, 0.13)
local GOLD, GREEN = color(1, 0.82, 0.3), color(0.35, 1, 0.5)
local ROW_HEIGHT = 26

type Line = { frame: Frame, swatch: Frame, name: TextLabel, result: TextLabel }

local me = assert(game.players:me())
local gui: ScreenGui = me:add("ScreenGui", { name = "Hud" })

local function addPanel(name: string, anchor: Vector2, position: UDim2, size: UDim2): TextLabel
	return gui:add("TextLabel", {
		name = name,
		anchorPoint = anchor,
		position = position,
		size = size,
		backgroundColor = INK,
		backgroundTransparency = 0.25,
	})
end

local board = addPanel("Board", Vector2.new(1, 0), udim2(1, -12, 0, 12), udim2())
local status = addPanel("Status", Vector2.new(0.5, 0), udim2(0.5, 0, 0, 12), udim2(0, 170, 0, 36))
local banner = addPanel("Banner", Vector2.new(0.5, 0), udim2(0.5, 0, 0, 60), udim2(0, 190, 0, 68))
local hint = addPanel("Hint", Vector2.new(0, 0), udim2(0, 12, 0, 12), udim2(0, 180, 0, 26))
banner.textSize, banner.visible = 44, false
hint.text, hint.textSize = "R  Back to last checkpoint", 14

local lines: { Line } = {}

local function addLine(place: number): Line
	local frame: Frame = board:add("Frame", {
		name = "Line",
		position = udim2(0, 10, 0, 5 + (place - 1) * ROW_HEIGHT),
		size = udim2(1, -20, 0, ROW_HEIGHT),
		backgroundTransparency = 1,
	})
	local function label(alignment: string): TextLabel
		return frame:add("TextLabel", {
			position = udim2(0, 14, 0, 0),
			size = udim2(1, -14, 1, 0),
			backgroundTransparency = 1,
			textSize = 16,
			textXAlignment = alignment,
		})
	end
	local swatch: Frame = frame:add("Frame", { position = udim2(0, 0, 0, 4), size = udim2(0, 6, 1, -8) })
	return { frame = frame, swatch = swatch, name = label("left"), result = label("right") }
end

local function showBoard(report: Standings.Report)
	board.size = udim2(0, 200, 0, 10 + #report.rows * ROW_HEIGHT)
	for place, row in report.rows do
		local line = lines[place] or addLine(place)
		lines[place] = line
		line.swatch.backgroundColor = row.paint
		line.name.text = `{place}  {row.name:sub(1, (utf8.offset(row.name, 11) or 0) - 1)}`
		line.name.textColor = if row.id == me.id then GOLD else WHITE
		line.result.text = if row.time then string.format("%.2f s", row.time) else `Lap {row.lap}`
	end
	for place, line in lines do
		line.frame.visible = place <= #report.rows
	end
end

local Hud = {}

function Hud.show(report: Standings.Report)
	showBoard(report)
	local mine, place = Standings.find(report, me)
	if not mine then
		return
	end

	local left = math.max(1, math.ceil(report.secondsLeft or 0))
	if report.phase == "results" then
		status.text = `Next race in {left}`
	elseif report.phase == "racing" and report.secondsLeft then
		status.text = `Race ends in {left}`
	else
		status.text = string.format("Lap %d/%d    %.1f s", mine.lap, report.laps, report.elapsed)
	end

	local text, tint = "", WHITE
	if report.phase == "countdown" then
		text = tostring(left)
	elseif mine.time then
		text, tint = if place == 1 then "Winner!" else `Place {place}`, GOLD
	elseif report.phase == "results" then
		text = "Time up"
	elseif report.elapsed < 1.5 then
		text, tint = "Go!", GREEN
	end
	banner.text, banner.textColor, banner.visible = text, tint, text ~= ""
end

return Hud
