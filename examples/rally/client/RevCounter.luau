--!strict
-- A dial with a needle for the revs, and the gear and the speed in figures.

local Ui = require("./Ui")

local RADIUS, SWEEP = 100, 250
local TOP_RPM, RED_RPM = 8000, 6500

local RevCounter = {}

local function degreesAt(rpm: number): number
	return (rpm / TOP_RPM - 0.5) * SWEEP
end

-- Returns a function that shows a car.
function RevCounter.build(parent: Instance): (car: Model) -> ()
	local dial = Ui.panel(parent, "RevCounter", 1, 1, 2 * RADIUS, 2 * RADIUS)
	dial.cornerRadius = RADIUS
	dial:add("UIStroke", { color = Ui.GREY, thickness = 2 })
	for rpm = 0, TOP_RPM, 500 do
		local degrees, isWhole = degreesAt(rpm), rpm % 1000 == 0
		local x, y = math.sin(math.rad(degrees)), -math.cos(math.rad(degrees))
		local tint = if rpm >= RED_RPM then Ui.RED else Ui.WHITE
		Ui.bar(dial, 89 * x, 89 * y, 3, if isWhole then 14 else 7, degrees).backgroundColor = tint
		if isWhole then
			Ui.line(dial, `{rpm / 1000}`, 0, 16, tint).position = udim2(0, 16 + 69 * x, 0.5, 69 * y - 10)
		end
	end
	-- A box turns about its middle, so the needle is one half of a clear box that spans the dial.
	local needle = Ui.bar(dial, 0, 0, 4, 2 * RADIUS, 0)
	needle.name, needle.backgroundTransparency = "Needle", 1
	Ui.bar(needle, 0, -44, 4, 84, 0).backgroundColor = Ui.GOLD
	local hub = Ui.bar(dial, 0, 0, 46, 46, 0)
	hub.backgroundColor = Ui.GOLD
	local gear = Ui.line(dial, "", RADIUS - 19, 30, Ui.INK)
	local speed = Ui.line(dial, "", 138, 30)
	Ui.line(dial, "km/h", 172, 13, Ui.GREY)

	return function(car)
		local engine, chassis = car:firstChildOfClass("Drivetrain") :: Drivetrain?, car.primaryPart
		if engine and chassis then
			needle.rotation = math.lerp(needle.rotation, degreesAt(engine.rpm), 0.35)
			hub.backgroundColor = if engine.rpm >= RED_RPM then Ui.RED else Ui.GOLD
			gear.text = if engine.gear < 0 then "R" elseif engine.gear == 0 then "N" else `{engine.gear}`
			speed.text = `{math.round(chassis.velocity.magnitude * 3.6)}`
		end
	end
end

return RevCounter
