--!strict
-- Tells each pilot, at the top of their screen, what to do next and how their landing went.

local Touchdown = require("./Touchdown")

-- Seconds for which a score is shown.
local SCORE_TIME = 10

type Advise = (hull: Part, seat: VehicleSeat, isFlying: boolean) -> string

local Instructor = {}

function Instructor.aeroplane(hull: Part, seat: VehicleSeat, isFlying: boolean): string
	local position, velocity = hull.position, hull.velocity
	if not isFlying then
		if seat.lever < 0.2 and velocity.magnitude > 5 then
			return "Hold Space to brake, and steer with A and D"
		end
		return if velocity.magnitude < 30 then "Hold Shift to open the throttle" else "Press S to lift the nose"
	elseif position.z > -200 and velocity.z < 0 and math.abs(position.x) < 150 then
		return if position.y < 22
			then "Hold Q to close the throttle. A touch of S softens the landing."
			else "Keep the throttle nearly closed, and line up with taps of A and D"
	end
	return "Follow the rings with A and D. Shift climbs and Q sinks: a third of the throttle flies level."
end

function Instructor.helicopter(_: Part, _: VehicleSeat, isFlying: boolean): string
	return if isFlying
		then "With the lever at a half it hovers. Fly over the roof with W, A, S and D, then hold Q to land."
		else "Hold Shift to lift off, and land on the roof"
end

local function bannerOf(player: Player): TextLabel
	local gui = player:find("Instructor") or player:add("ScreenGui", { name = "Instructor" })
	return gui:find("Banner") :: any
		or gui:add("TextLabel", {
			name = "Banner",
			anchorPoint = Vector2.new(0.5, 0),
			position = udim2(0.5, 0, 0, 14),
			size = udim2(0, 560, 0, 58),
			backgroundTransparency = 0.3,
			cornerRadius = 8,
		})
end

-- The model's attribute `score` has the marks for its last landing.
function Instructor.ride(model: Model, goal: Touchdown.Goal, advise: Advise)
	local hull, seat = assert(model.primaryPart), model:find("Seat") :: VehicleSeat
	local verdict, shownUntil = "", 0
	local banner: TextLabel? = nil
	Touchdown.watch(model, goal, function(landing)
		verdict, shownUntil = Touchdown.describe(landing), clock() + SCORE_TIME
		model:setAttribute("score", landing.score)
	end)
	task.every(0.2, function()
		local pilot = seat.occupant
		local player = pilot and game.players:playerOf(pilot.parent)
		local own = if player then bannerOf(player) else nil
		if banner and banner.parent and banner ~= own then
			banner.visible = false
		end
		banner = own
		if own then
			local isFlying = model:getAttribute("isFlying") == true
			own.visible = true
			own.text = if clock() < shownUntil and not isFlying then verdict else advise(hull, seat, isFlying)
		end
	end)
end

return Instructor
