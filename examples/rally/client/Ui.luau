--!strict
-- The colours, panels and labels that every screen is made of.

local Ui = {
	WHITE = color(1, 1, 1),
	GREY = color(0.72, 0.76, 0.8),
	INK = color(0.05, 0.07, 0.09),
	GOLD = color(1, 0.78, 0.15),
	GREEN = color(0.35, 0.9, 0.45),
	RED = color(1, 0.32, 0.25),
}

-- A dark box whose point (x, y) is at the same point of its parent, less a margin. (1, 1) is the bottom right.
function Ui.panel(parent: Instance, name: string, x: number, y: number, width: number, height: number): Frame
	return parent:add("Frame", {
		name = name,
		anchorPoint = Vector2.new(x, y),
		position = udim2(x, 20 - 40 * x, y, 20 - 40 * y),
		size = udim2(0, width, 0, height),
		backgroundColor = Ui.INK,
		backgroundTransparency = 0.2,
		cornerRadius = 12,
	})
end

-- A line of text across its parent, `top` points down.
function Ui.line(parent: Instance, text: string, top: number, size: number, tint: Color?, side: string?): TextLabel
	return parent:add("TextLabel", {
		text = text,
		position = udim2(0, 16, 0, top),
		size = udim2(1, -32, 0, math.round(size * 1.3)),
		textSize = size,
		textColor = tint or Ui.WHITE,
		textXAlignment = side or "center",
		textWrapped = false,
		font = if size >= 20 then "bold" else "regular",
		backgroundTransparency = 1,
	})
end

-- A rounded stroke whose middle is (x, y) points from its parent's, turned clockwise from upright.
function Ui.bar(parent: Instance, x: number, y: number, width: number, length: number, degrees: number): Frame
	return parent:add("Frame", {
		anchorPoint = Vector2.new(0.5, 0.5),
		position = udim2(0.5, math.round(x), 0.5, math.round(y)),
		size = udim2(0, width, 0, length),
		rotation = degrees,
		cornerRadius = width / 2,
		backgroundColor = Ui.WHITE,
	})
end

-- Writes the seconds gained or lost against the best run.
function Ui.showGap(label: TextLabel, gap: number?)
	label.text = if gap then string.format("%+.2f", gap) else ""
	label.textColor = if gap and gap > 0 then Ui.RED else Ui.GREEN
end

return Ui
