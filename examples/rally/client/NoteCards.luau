--!strict
-- Shows the coming pace notes as cards, each with an arrow that bends as its corner does.

local Report = require("@shared/Report")
local Ui = require("./Ui")

local MOST_CARDS, STROKES, STROKE = 2, 8, 7
local TIGHT, FAST, CAUTION = color(0.85, 0.14, 0.1), color(0.12, 0.58, 0.25), color(0.12, 0.4, 0.75)
local MEDIUM = color(0.88, 0.52, 0.04)

local NoteCards = {}

local function drawArrow(card: Frame, turn: number)
	local arrow = Ui.bar(card, 0, 0, 0, 0, 0)
	local tip = Vector2.zero
	local left, right, top = 0, 0, 0
	local function stroke(from: Vector2, degrees: number, length: number): Vector2
		local reach = Vector2.new(math.sin(math.rad(degrees)), -math.cos(math.rad(degrees))) * length
		Ui.bar(arrow, from.x + reach.x / 2, from.y + reach.y / 2, 7, length + 7, degrees)
		return from + reach
	end
	for index = 1, STROKES do
		tip = stroke(tip, turn * math.clamp((index - 2) / (STROKES - 3), 0, 1), STROKE)
		left = math.min(left, tip.x)
		right = math.max(right, tip.x)
		top = math.min(top, tip.y)
	end
	stroke(tip, turn + 140, 14)
	stroke(tip, turn - 140, 14)
	arrow.position = udim2(0.5, -(left + right) / 2, 0, 42 - top / 2)
end

local function addCard(row: Frame, note: Report.Note, isNext: boolean)
	local card, grade = Ui.panel(row, "Card", 0, 0, 150, 112), note.grade
	card.backgroundColor = if not grade then CAUTION elseif grade <= 2 then TIGHT elseif grade <= 4 then MEDIUM else FAST
	card.backgroundTransparency = if isNext then 0 else 0.45
	if note.turn then
		drawArrow(card, note.turn)
	else
		Ui.line(card, "!", 6, 56)
	end
	Ui.line(card, note.text, 80, 20)
end

-- Returns a function that shows notes, nearest first.
function NoteCards.build(parent: Instance): (notes: { Report.Note }) -> ()
	local row = Ui.panel(parent, "Notes", 0.5, 0, 320, 112)
	row.backgroundTransparency = 1
	local shown: string? = nil
	return function(notes)
		local wanted = ""
		for index = 1, math.min(#notes, MOST_CARDS) do
			wanted ..= `{notes[index].at} `
		end
		if wanted ~= shown then
			shown = wanted
			row:clearAllChildren()
			row:add("UIListLayout", { fillDirection = "horizontal", horizontalAlignment = "center", padding = 10 })
			for index = 1, math.min(#notes, MOST_CARDS) do
				addCard(row, notes[index], index == 1)
			end
		end
	end
end

return NoteCards
