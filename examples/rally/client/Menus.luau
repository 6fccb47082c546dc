--!strict
-- The start menu and the finish screen. Keys and pads go from button to button by themselves.

local Cars = require("@shared/Cars")
local Report = require("@shared/Report")
local Ui = require("./Ui")

local SLATE = color(0.17, 0.21, 0.26)

type Send = (command: string, choice: number?) -> ()

local Menus = {}

local function addButton(panel: Frame, text: string, top: number, action: () -> ()): TextButton
	local button: TextButton = panel:add("TextButton", {
		name = text,
		text = text,
		font = "bold",
		textSize = 24,
		position = udim2(0, 20, 0, top),
		size = udim2(1, -40, 0, 52),
		backgroundColor = SLATE,
	})
	button.activated:connect(action)
	return button
end

local function addBestTimes(gui: ScreenGui): (entries: { Report.Entry }) -> ()
	local panel = Ui.panel(gui, "BestTimes", 1, 0, 330, 0)
	Ui.line(panel, "Best times", 12, 22, Ui.GOLD, "left")
	local rows: { { TextLabel } } = {}
	return function(entries)
		panel.visible, panel.size = #entries > 0, udim2(0, 330, 0, 56 + 28 * #entries)
		for rank, entry in entries do
			local top = 20 + 28 * rank
			local row = rows[rank]
				or { Ui.line(panel, "", top, 18, nil, "left"), Ui.line(panel, "", top, 18, nil, "right") }
			rows[rank] = row
			row[1].text, row[2].text = `{rank}   {entry.driver}, {entry.car}`, Report.time(entry.time)
			for _, label in row do
				label.textColor = if entry.isLatest then Ui.GOLD else Ui.WHITE
			end
		end
	end
end

-- Each of these two returns its panel, the button that it opens on, and a function that fills it in.
local function addStart(gui: ScreenGui, send: Send): (Frame, TextButton, (report: Report.Report) -> ())
	local panel = Ui.panel(gui, "Start", 0, 0.5, 360, 320 + 84 * #Cars)
	Ui.line(panel, "PINEWOOD", 16, 50, Ui.GOLD)
	Ui.line(panel, "RALLY", 70, 34)
	local choices: { TextButton } = {}
	for choice, car in Cars do
		local button = addButton(panel, car.name, 50 + 84 * choice, function()
			send("menu", choice)
		end)
		button.size = udim2(1, -40, 0, 74)
		button.text = ""
		Ui.line(button, car.name, 9, 24, nil, "left")
		Ui.line(button, car.about, 42, 16, nil, "left")
		choices[choice] = button
	end
	local top = 146 + 84 * #Cars
	local start = addButton(panel, "Start", top, function()
		send("start")
	end)
	start.backgroundColor = color(0.1, 0.52, 0.24)
	for index, text in { "W A S D, or the stick and triggers", "Space or A: handbrake", "F or Y: flashback" } do
		Ui.line(panel, text, top + 52 + 26 * index, 16, Ui.GREY)
	end
	return panel,
		start,
		function(report)
			for choice, button in choices do
				button.backgroundColor = if choice == report.choice then color(0.72, 0.42, 0.04) else SLATE
			end
		end
end

local function addFinish(gui: ScreenGui, send: Send): (Frame, TextButton, (report: Report.Report) -> ())
	local panel = Ui.panel(gui, "Finish", 0, 0.5, 360, 336)
	local verdict, time = Ui.line(panel, "", 18, 26, Ui.GOLD), Ui.line(panel, "", 52, 60)
	local gapLabel, place = Ui.line(panel, "", 126, 22), Ui.line(panel, "", 160, 18, Ui.GREY)
	local retry = addButton(panel, "Retry", 202, function()
		send("start")
	end)
	addButton(panel, "Menu", 264, function()
		send("menu")
	end)
	return panel,
		retry,
		function(report)
			local gap = Report.gap(report, #report.splits)
			verdict.text = if gap and gap >= 0 then "Stage complete" else "Your best run!"
			time.text = Report.time(report.time)
			place.text = `P{report.place} of {#report.rivals + 1} on the road, in the {Cars[report.choice].name}`
			Ui.showGap(gapLabel, gap)
		end
end

-- Returns a function that shows a report of the menu or the finish.
function Menus.build(gui: ScreenGui, send: Send): (report: Report.Report) -> ()
	local showBestTimes = addBestTimes(gui)
	local startPanel, start, showStart = addStart(gui, send)
	local finishPanel, retry, showFinish = addFinish(gui, send)
	return function(report)
		local isFinished = report.phase == "finished"
		startPanel.visible, finishPanel.visible = not isFinished, isFinished
		showBestTimes(report.bestTimes)
		if isFinished then
			showFinish(report)
		else
			showStart(report)
		end
		-- A pad's A is also the handbrake, so Retry waits until the car has slowed.
		local chassis = report.car and report.car.primaryPart
		if not input.selected and not (chassis and chassis.velocity.magnitude > 15) then
			input.selected = if isFinished then retry else start
		end
	end
end

return Menus
