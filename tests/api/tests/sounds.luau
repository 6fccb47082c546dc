local kit = require("@shared/kit")
local equal = kit.equal

local function tone(changes)
	return world:add("Sound", kit.merged({ soundId = "res://sounds/tone.wav" }, changes))
end

test("each kind of file has its length", function()
	for _, kind in { "wav", "ogg", "flac" } do
		near(tone({ soundId = `res://sounds/tone.{kind}` }).timeLength, 0.5, 0.01)
	end
	-- Its encoder pads both ends.
	kit.inside(tone({ soundId = "res://sounds/tone.mp3" }).timeLength, 0.5, 0.65)
end)

test("a sound ends in simulated time, by its pitch", function()
	for pitch, seconds in { 0.5, 0.25 } do
		local sound, start = tone({ pitch = pitch }), clock()
		sound:play()
		sound.ended:wait()
		near(clock() - start, seconds, 0.02)
		equal(sound.playing, false)
	end
end)

test("it pauses, resumes, stops and loops", function()
	local sound = tone({ looped = true })
	sound.ended:connect(error)
	sound:Play()
	task.wait(0.7)
	sound:Pause()
	task.wait(1)
	near(sound.TimePosition, 0.2, 0.02)
	sound:Resume()
	task.wait(0.1)
	near(sound.timePosition, 0.3, 0.02)
	sound:stop()
	equal(sound.timePosition, 0)
	equal(sound.IsPlaying, false)
end)

test("a controller adds one EngineSound, and takes it away again", function()
	kit.ground()
	local car, own = kit.car(), kit.car({ at = cframe(20, 0, 0) })
	own.model:add("EngineSound", { cylinders = 12 })
	task.wait(1)
	equal(#car.model:descendants("EngineSound"), 1)
	equal(#own.model:descendants("EngineSound"), 1)
	equal(own.model.EngineSound.cylinders, 12)
	car.model.Script:destroy()
	task.wait()
	equal(#car.model:descendants("EngineSound"), 0)
end)
