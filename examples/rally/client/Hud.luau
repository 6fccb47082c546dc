--!strict
-- What the driver sees: the clock and splits, the order on the road, the countdown and the pace notes.

local NoteCards = require("./NoteCards")
local Report = require("@shared/Report")
local Ui = require("./Ui")

local Hud = {}

local function addClock(gui: ScreenGui): (report: Report.Report) -> ()
	local panel = Ui.panel(gui, "Clock", 0, 0, 230, 112)
	local time = Ui.line(panel, "", 6, 38, nil, "left")
	local splits: { { time: TextLabel, gap: TextLabel } } = {}
	for index = 1, 2 do
		local top = 36 + 23 * index
		splits[index] =
			{ time = Ui.line(panel, "", top, 16, Ui.GREY, "left"), gap = Ui.line(panel, "", top, 16, nil, "right") }
	end
	return function(report)
		time.text = Report.time(report.time)
		for index, row in splits do
			local seconds: number? = report.splits[index]
			row.time.text = `Split {index}   {if seconds then Report.time(seconds) else "-"}`
			Ui.showGap(row.gap, if seconds then Report.gap(report, index) else nil)
		end
	end
end

local function addOrder(gui: ScreenGui): (report: Report.Report) -> ()
	local panel = Ui.panel(gui, "Order", 1, 0, 230, 84)
	local place = Ui.line(panel, "", 6, 30, nil, "right")
	local strip = Ui.bar(panel, 0, 20, 190, 4, 0)
	strip.backgroundTransparency, strip.cornerRadius = 0.6, 2
	local own = Ui.bar(strip, 0, 0, 14, 14, 0)
	own.backgroundColor, own.zIndex = Ui.GOLD, 1
	return function(report)
		place.text = `P{report.place} of {#report.rivals + 1}`
		own.position = udim2(math.clamp(report.progress, 0, 1), 0, 0.5, 0)
		for index, share in report.rivals do
			-- By name, since what a handler makes outlasts a reload.
			local dot = strip:find(`Rival{index}`) :: Frame? or Ui.bar(strip, 0, 0, 10, 10, 0)
			dot.name, dot.position = `Rival{index}`, udim2(math.clamp(share, 0, 1), 0, 0.5, 0)
		end
	end
end

local function headline(report: Report.Report): string
	return if report.phase == "countdown"
		then `{math.ceil(-report.time)}`
		elseif report.time < 1 then "GO!"
		elseif report.isLost then "Off the road"
		else ""
end

-- Returns a function that shows a report.
function Hud.build(gui: ScreenGui): (report: Report.Report) -> ()
	local showClock, showOrder, showNotes = addClock(gui), addOrder(gui), NoteCards.build(gui)
	local banner = Ui.line(gui, "", 150, 96, Ui.GOLD)
	banner.name = "Banner"
	banner:add("UIStroke", { thickness = 3, color = Ui.INK })
	local help = Ui.panel(gui, "Help", 0, 1, 230, 60)
	local flashbacks = Ui.line(help, "", 8, 16, nil, "left")
	Ui.line(help, "M or D-pad up: menu", 31, 16, Ui.GREY, "left")

	return function(report)
		showClock(report)
		showOrder(report)
		showNotes(report.notes)
		banner.text = headline(report)
		flashbacks.text = if report.flashbacks > 0 then `F or Y: flashback ({report.flashbacks})` else "No flashbacks"
	end
end

return Hud
