local Race = require("@server/Race")
local Racers = require("@server/Racers")
local Track = require("@shared/Track")

local function join(name)
	local bot = game.players:addBot(name)
	task.wait(0.1)
	return Racers.find(bot)
end

local function awaitPhase(phase, seconds)
	local deadline = clock() + seconds
	while Race.report().phase ~= phase do
		assert(clock() < deadline, `still in {Race.report().phase}, waiting for {phase}`)
		task.wait()
	end
end

-- Carries a car through a gate, without driving there.
local function pass(racer, gate)
	for _, z in { 2, -2, -8 } do
		racer.car:pivotTo(gate * cframe(racer.slot * 3 - 4, 0.45, z))
		task.wait(0.05)
	end
end

local function drive(racer, pace)
	local target = 6
	game.stepped:connect(function()
		while Track.frames[target].position:distance(racer.seat.position) < 16 do
			target = target % #Track.frames + 1
		end
		local ahead = racer.seat.worldCframe:pointToObjectSpace(Track.frames[target].position)
		racer.player:setInput({ forward = pace, right = math.atan2(ahead.x, -ahead.z) * 2.5 })
	end)
end

test("each player is seated in a car of their own, which waits for the start", function()
	local ada, bob = join("Ada"), join("Bob")
	assert(ada.paint ~= bob.paint and ada.car.Nose.color == ada.paint)
	ada.player:setInput({ forward = 1 })
	task.wait(4)
	for slot, racer in { ada, bob } do
		assert(racer.seat.occupant == racer.player.character.humanoid)
		near(racer.car.position:flat(), Track.gridSlot(slot).position, 0.2)
	end
	awaitPhase("racing", 2)
	task.wait(1.5)
	assert(ada.seat.velocity.magnitude > 10 and ada.passed == 1 and bob.passed == 0)
end)

test("two bots race to the finish, and line up again", function()
	local ada, bob = join("Ada"), join("Bob")
	drive(ada, 0.9)
	drive(bob, 0.75)
	awaitPhase("results", 80)
	local rows = Race.report().rows
	assert(rows[1].name == "Ada" and rows[1].lap == 2)
	near(rows[1].time, 38, 6)
	assert(rows[2].time > rows[1].time)
	awaitPhase("countdown", 7)
	task.wait(1)
	near(bob.car.position:flat(), Track.gridSlot(2).position, 0.2)
	assert(bob.passed == 0 and bob.time == nil and bob.seat.occupant)
end)

test("gates count only in order, and decide the standings", function()
	local ada, bob = join("Ada"), join("Bob")
	awaitPhase("racing", 6)
	for _, index in { 1, 3, 4, 5, 1 } do
		pass(ada, Track.gates[index])
	end
	pass(bob, Track.gates[1])
	pass(bob, Track.gates[2])
	assert(ada.passed == 1 and bob.passed == 2)
	assert(Race.report().rows[1].name == "Bob")
end)

test("a player who never finishes does not hold up the next race", function()
	local ada, bob = join("Ada"), join("Bob")
	awaitPhase("racing", 6)
	for passed = 0, 2 * #Track.gates do
		pass(ada, Track.nextGate(passed))
	end
	assert(ada.time and Race.report().phase == "racing")
	awaitPhase("results", 21)
	assert(bob.time == nil)
end)

test("flipped cars are put back at their last gate, clear of each other", function()
	local ada, bob = join("Ada"), join("Bob")
	awaitPhase("racing", 6)
	for _, racer in { ada, bob } do
		pass(racer, Track.gates[1])
		pass(racer, Track.gates[2])
		racer.car:pivotTo(Track.gates[3] * cframe(0, 2, racer.slot * 8) * cframe.angles(0, 0, math.pi))
	end
	task.wait(1)
	Racers.recover(ada)
	Racers.recover(bob)
	task.wait(0.5)
	near(ada.car.position:flat(), Track.gates[2].position, 0.3)
	near(bob.car.position:distance(ada.car.position), 6, 1)
	for _, racer in { ada, bob } do
		assert(racer.seat.worldCframe.upVector.y > 0.99 and racer.seat.occupant and racer.passed == 2)
	end
end)

test("a driver who jumps out or respawns is seated again", function()
	local ada = join("Ada")
	ada.player:setInput({ jump = true })
	task.wait(0.1)
	ada.player:setInput({})
	task.wait(0.1)
	assert(ada.seat.occupant == ada.player.character.humanoid)
	ada.player:spawn()
	task.wait(0.1)
	assert(ada.seat.occupant == ada.player.character.humanoid and #world.Cars:children() == 1)
end)

test("a car goes with its player, and the next to join gets the slot", function()
	local ada, bob = join("Ada"), join("Bob")
	ada.player:kick()
	task.wait(0.1)
	assert(#world.Cars:children() == 1 and bob.car.parent == world.Cars and #Race.report().rows == 1)
	assert(join("Cy").slot == 1)
end)
