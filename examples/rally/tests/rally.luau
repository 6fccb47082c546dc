local Driver = require("@skidpad/Driver")
local PaceNotes = require("@server/PaceNotes")
local Records = require("@server/Records")
local Report = require("@shared/Report")

local function currentRun()
	return game.persist.runs[game.players:list()[1]]
end

local function press(...)
	for _, key in { ... } do
		person.press(key)
		task.wait(0.1)
	end
end

local function openMenu()
	person.join("Ada")
	task.wait(0.2)
end

-- Ends just after the start signal. The rivals are taken away, since they are most of the work of a tick.
local function startAlone()
	press("enter")
	world.Rivals:clearAllChildren()
	task.wait(3)
	return currentRun()
end

test("a pad chooses a car and starts, and the car waits for the countdown", function()
	openMenu()
	assert(person.sees("PINEWOOD") and not person.sees("Best times"))
	press("dpadUp", "buttonA", "dpadDown", "buttonA")
	local seat = world.Crews.Ada.Vixen.Seat
	assert(seat.occupant and seat.parent.Drivetrain.frontShare == 0 and not person.sees("PINEWOOD"))

	local hud, rival = game.players:list()[1].Hud, world.Rivals.Cherry.Seat
	person.hold("w")
	task.wait(2)
	local idle = hud.RevCounter.Needle.rotation
	assert(hud.Banner.text == "1" and seat.velocity.magnitude < 0.1 and rival.velocity.magnitude < 0.1)
	task.wait(3)
	assert(seat.velocity.magnitude > 8 and rival.velocity.magnitude > 5 and person.sees("P4 of 4"))
	assert(hud.RevCounter.Needle.rotation > idle + 60)
	press("dpadUp")
	assert(person.sees("PINEWOOD"))
end)

test("a run goes from the menu to a saved time, and comes back as a ghost", function()
	openMenu()
	local run, road = startAlone(), world.Stage.Road
	Driver.follow(run.seat, road)
	task.wait(3 - run.time)
	local early, hasFlown, wasWarned = run.seat.position, false, false
	while run.phase == "driving" do
		task.wait(0.2)
		assert(run.time < 95 and run.lostFor == 0, `it is {run.distance} m along after {run.time} s`)
		wasWarned = wasWarned or person.sees("Jump")
		hasFlown = hasFlown
			or (wasWarned and not world:raycast(run.seat.position, vec3(0, -1, 0), 1, { include = { world.Stage } }))
	end
	task.wait(0.2)
	local saved = orderedStore("times"):getSorted(true)
	assert(hasFlown and #saved == 1 and saved[1].value == run.splits[3] and run.splits[3] > 60)
	assert(person.sees("Your best run!") and person.sees("Ada, Lynx") and person.sees(Report.time(saved[1].value)))

	task.wait(5)
	assert(run.seat.velocity.magnitude < 2 and math.abs(select(2, road:nearest(run.seat.position))) < 5)
	person.click("Retry")
	task.wait(0.1)
	world.Rivals:clearAllChildren()
	task.wait(3 - currentRun().time)
	local ghost = world.Crews.Ada.Ghost
	near(ghost.position, early, 1.5)
	for _, part in ghost:children() do
		assert(not part.collides and part.transparency > 0.5)
	end
end)

test("a flashback takes back the car and the clock, three times in a run", function()
	openMenu()
	local run = startAlone()
	person.hold("w")
	task.wait(1.5)
	local time, position = run.time, run.seat.position
	task.wait(4)
	person.press("buttonY")
	task.wait()
	near(run.time, time, 0.15)
	near(run.seat.position, position, 1.5)
	near(#run.poses, 10 * run.time, 1.01)
	press("f", "f")
	task.wait(1)
	time = run.time
	press("f")
	assert(run.time > time and person.sees("No flashbacks"))
end)

test("a short cut gains nothing", function()
	openMenu()
	local run, road = startAlone(), world.Stage.Road
	run.seat:pivotTo(road:frameAt(road.length - 100) * cframe(0, 1, 0))
	task.wait(1)
	assert(person.sees("Off the road"))
	task.wait(2)
	assert(#run.splits == 0 and road:nearest(run.seat.position) < 60)
end)

test("the table keeps the quickest six, and only a quicker run replaces the ghost", function()
	for _, time in { 80, 71, 90, 75, 85, 95, 72 } do
		Records.save("A/B", { choice = 2, splits = { time }, poses = { cframe(time, 0, 0) } })
	end
	local entries = Records.bestTimes()
	assert(#orderedStore("times"):keys() == 6 and entries[1].time == 71 and entries[6].time == 90)
	assert(entries[1].driver == "A/B" and entries[1].car == "Vixen" and Records.bestOf("A/B").poses[1].x == 71)
end)

test("pace notes come from the shape of a road", function()
	local pen, points = cframe(0, 500, 0), {}
	for _, leg in { { 10, 0 }, { 10, -6 }, { 8, 0 }, { 6, 28 }, { 10, 0 } } do
		for _ = 1, leg[1] do
			pen *= cframe.angles(0, -math.rad(leg[2]), 0) * cframe(0, 0, -10)
			table.insert(points, pen.position)
		end
	end
	local road = world:add("Road", { points = points, followsTerrain = false })
	local notes = PaceNotes.write({ road = road, start = 0, gravel = 20, jumps = { 220 }, finish = road.length - 10 })
	local calls = {}
	for index, note in notes do
		calls[index] = note.text
	end
	calls = table.concat(calls, ", ")
	assert(calls == "Onto gravel, Left 5, Jump, Hairpin right, Finish", calls)
	assert(PaceNotes.due(notes, 150)[1].text == "Jump")
end)

test("a second player gets a car of their own, which leaves with them", function()
	openMenu()
	local run, bot = startAlone(), game.players:addBot("Bo")
	task.wait(1)
	assert(world.Crews.Bo.Lynx.Seat.occupant == bot.character.humanoid and run.seat.velocity.magnitude < 0.1)
	bot:kick()
	task.wait(0.1)
	assert(not world.Crews:find("Bo") and run.phase == "driving")
end)
