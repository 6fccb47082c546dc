-- Skidpad's Luau API. Generated from the class declarations; edits will be lost.

declare extern type Vector3 with
	--- To the right.
	x: number
	--- Up.
	y: number
	--- To the back.
	z: number
	--- Its length.
	magnitude: number
	--- Its direction at length 1. The unit of zero is zero.
	unit: Vector3
	--- The dot product.
	function dot(self, other: Vector3): number
	--- The cross product.
	function cross(self, other: Vector3): Vector3
	--- Part of the way to another.
	function lerp(self, to: Vector3, share: number): Vector3
	--- How far away another point is.
	function distance(self, to: Vector3): number
	--- That distance squared.
	function distanceSq(self, to: Vector3): number
	--- The angle between them, from 0 to π.
	function angleTo(self, other: Vector3): number
	--- The same with `y` at 0.
	function flat(self): Vector3
	--- Shortened to `max` if it is longer.
	function clampMagnitude(self, max: number): Vector3
	--- Each number without its sign.
	function abs(self): Vector3
	--- Each number rounded down.
	function floor(self): Vector3
	function __add(self, other: Vector3): Vector3
	function __sub(self, other: Vector3): Vector3
	function __mul(self, other: Vector3 | number): Vector3
	function __div(self, other: Vector3 | number): Vector3
	function __unm(self): Vector3
end

declare extern type CFrame with
	--- Where it is.
	position: Vector3
	--- How it is turned.
	rotation: Quat
	--- Its front, -Z.
	lookVector: Vector3
	--- Its +X.
	rightVector: Vector3
	--- Its +Y.
	upVector: Vector3
	--- The frame that undoes it.
	function inverse(self): CFrame
	--- Part of the way to another.
	function lerp(self, to: CFrame, share: number): CFrame
	--- In the same place, with its front towards `to`.
	function lookAt(self, to: Vector3, up: Vector3?): CFrame
	--- A world frame as seen from this one.
	function toObjectSpace(self, frame: CFrame): CFrame
	--- The same as `*` with a frame.
	function toWorldSpace(self, frame: CFrame): CFrame
	--- A world point as seen from this frame.
	function pointToObjectSpace(self, point: Vector3): Vector3
	--- The same as `*` with a point.
	function pointToWorldSpace(self, point: Vector3): Vector3
	--- A world direction in this frame's axes.
	function vectorToObjectSpace(self, vector: Vector3): Vector3
	--- A direction of this frame in the world's axes.
	function vectorToWorldSpace(self, vector: Vector3): Vector3
	function __mul(self, other: CFrame): CFrame
	function __mul(self, point: Vector3): Vector3
	function __add(self, offset: Vector3): CFrame
	function __sub(self, offset: Vector3): CFrame
end

declare extern type Quat with
	--- Its first number.
	x: number
	--- Its second number.
	y: number
	--- Its third number.
	z: number
	--- Its real part.
	w: number
	--- Part of the shortest turn to another.
	function slerp(self, to: Quat, share: number): Quat
	--- The rotation that undoes it.
	function inverse(self): Quat
	--- Turns a vector.
	function rotate(self, vector: Vector3): Vector3
	--- `other`, and then this rotation.
	function mul(self, other: Quat): Quat
	function __mul(self, other: Quat): Quat
	function __mul(self, vector: Vector3): Vector3
end

declare extern type Color with
	--- Red.
	r: number
	--- Green.
	g: number
	--- Blue.
	b: number
	--- How solid it is; 1 by default.
	a: number
	--- Part of the way to another.
	function lerp(self, to: Color, share: number): Color
end

export type Signal<T... = ...any> = {
	--- Calls `handler` at once each time it fires.
	connect: (self: any, handler: (T...) -> ...any) -> Connection,
	--- Calls `handler` the next time it fires.
	once: (self: any, handler: (T...) -> ...any) -> Connection,
	--- Calls `handler` on every `count`th firing.
	every: (self: any, count: number, handler: (T...) -> ...any) -> Connection,
	--- Waits for it and returns its arguments, or nil after `timeout` seconds.
	wait: (self: any, timeout: number?) -> T...,
	--- Fires a signal that `signal` made.
	fire: (self: any, T...) -> (),
}

declare extern type Connection with
	--- Whether its handler can still be called.
	connected: boolean
	--- Ends it.
	function disconnect(self): ()
end

--- Anything in the tree. `parent.Name` finds a child when no member has that name.
declare extern type Instance with
	--- What it is called. Starts as the class name.
	name: string
	--- The name of its class.
	className: string
	--- What it is inside. A part or model keeps its place in the world when this changes; an attachment keeps its `cframe`.
	parent: Instance?
	--- Makes a child.
	function add(self, className: string, properties: ({ [string]: any })?): any
	--- Makes a child for each table of properties. If one is refused, none is made.
	function addAll(self, className: string, list: { { [string]: any } }): { any }
	--- Copies it and its contents, except what a Script inside it made. References inside the copy point inside the copy. Without `parent` the copy is outside the tree.
	function clone(self, parent: Instance?): any
	--- Removes it and its contents for good. References to them become nil.
	function destroy(self): ()
	--- Destroys every child.
	function clearAllChildren(self): ()
	--- The first child of that name.
	function find(self, name: string): Instance?
	--- The first descendant of that name, in tree order.
	function findFirstDescendant(self, name: string): Instance?
	--- Waits for a child of that name. Gives nil after `timeout` seconds.
	function waitForChild(self, name: string, timeout: number?): any
	--- Its children, in the order added.
	function children(self): { Instance }
	--- Everything inside it in tree order, or only one class and its subclasses.
	function descendants(self, className: string?): { any }
	--- Its children of a class or its subclasses.
	function childrenOfClass(self, className: string): { any }
	--- Its first child of a class or its subclasses.
	function firstChildOfClass(self, className: string): Instance?
	--- The nearest ancestor of that name.
	function firstAncestor(self, name: string): Instance?
	--- The nearest ancestor of a class or its subclasses.
	function firstAncestorOfClass(self, className: string): Instance?
	--- Whether it is of that class or a subclass.
	function isA(self, className: string): boolean
	--- Whether it is somewhere inside `ancestor`.
	function isDescendantOf(self, ancestor: Instance): boolean
	--- Whether `descendant` is somewhere inside it.
	function isAncestorOf(self, descendant: Instance): boolean
	--- Its ancestors' names and its own, joined by dots.
	function getFullName(self): string
	--- Gives it a tag.
	function addTag(self, tag: string): ()
	--- Takes a tag away.
	function removeTag(self, tag: string): ()
	--- Whether it has the tag.
	function hasTag(self, tag: string): boolean
	--- Its tags, in the order added.
	function getTags(self): { string }
	--- Its descendants with the tag, in tree order.
	function byTag(self, tag: string): { any }
	--- Stores a value under a name. Nil removes it.
	function setAttribute(self, name: string, value: any): ()
	--- The value stored under that name, or nil.
	function getAttribute(self, name: string): any
	--- All of its attributes.
	function getAttributes(self): { [string]: any }
	--- Fires when that attribute changes.
	function getAttributeChangedSignal(self, name: string): Signal<()>
	--- Fires when that property changes, by a write or by physics.
	function getPropertyChangedSignal(self, name: string): Signal<()>
	--- The first part inside it along a ray, then the position, distance and normal of the hit. `range` is 100 by default. A part that holds `from` is not hit.
	function raycast(self, from: Vector3, direction: Vector3, range: number?, options: { exclude: { Instance }?, include: { Instance }? }?): (Part?, Vector3, number, Vector3)
	--- Like `raycast` for a moving ball. The distance is how far its centre went.
	function spherecast(self, from: Vector3, radius: number, direction: Vector3, range: number?, options: { exclude: { Instance }?, include: { Instance }? }?): (Part?, Vector3, number, Vector3)
	--- The parts inside it that overlap a box, oldest first.
	function partsInBox(self, frame: CFrame, size: Vector3, options: { exclude: { Instance }?, include: { Instance }? }?): { Part }
	--- The parts inside it that overlap a ball, oldest first.
	function partsInRadius(self, position: Vector3, radius: number, options: { exclude: { Instance }?, include: { Instance }? }?): { Part }
	--- A property was written with a new value. Motion from physics does not count.
	changed: Signal<string>
	--- It got a child.
	childAdded: Signal<Instance>
	--- It lost a child.
	childRemoved: Signal<Instance>
	--- Something came inside it.
	descendantAdded: Signal<Instance>
	--- Something inside it is about to leave.
	descendantRemoving: Signal<Instance>
	--- It or an ancestor, `moved`, got a new parent.
	ancestryChanged: Signal<(Instance, Instance?)>
	--- An attribute was set, changed or removed.
	attributeChanged: Signal<string>
	--- It is about to be destroyed.
	destroying: Signal<()>
end

--- Groups instances and does nothing else.
declare extern type Folder extends Instance with
end

--- Holds a number.
declare extern type NumberValue extends Instance with
	--- The number.
	value: number
end

--- Holds a string.
declare extern type StringValue extends Instance with
	--- The string.
	value: string
end

--- Holds a boolean.
declare extern type BoolValue extends Instance with
	--- The boolean.
	value: boolean
end

--- Holds a vector.
declare extern type Vector3Value extends Instance with
	--- The vector.
	value: Vector3
end

--- Points at another instance.
declare extern type ObjectValue extends Instance with
	--- The instance.
	value: Instance?
end

--- Something with a place in the world. Writing its pose teleports it, what is inside it and what is fastened to it, and keeps their velocities.
declare extern type Spatial extends Instance with
	--- Its pose relative to the nearest Spatial ancestor.
	cframe: CFrame
	--- Its pose in the world.
	worldCframe: CFrame
	--- Where its pivot is in the world.
	position: Vector3
	--- How its pivot is turned in the world.
	rotation: Quat
	--- Its pose in the world; for a model with a `primaryPart`, that part's.
	function getPivot(self): CFrame
	--- Teleports it so that its pivot is at `frame`. Seated characters come along.
	function pivotTo(self, frame: CFrame): ()
end

--- A group of parts that can be moved as one.
declare extern type Model extends Spatial with
	--- The part that the model's pivot, `position` and `rotation` follow.
	primaryPart: Part?
	--- The middle and size of the box around its parts, turned like its pivot.
	function getBoundingBox(self): (CFrame, Vector3)
end

--- A pose on a part, for joints and forces to act at.
declare extern type Attachment extends Spatial with
end

--- A solid shape. Unless anchored, it is a rigid body.
declare extern type Part extends Spatial with
	--- Its width, height and length in metres.
	size: Vector3
	--- A cylinder lies along X, a ball is as wide as the smallest side, a wedge is tall at +Z, and a corner wedge peaks at +X, -Z.
	shape: "block" | "ball" | "cylinder" | "wedge" | "cornerWedge"
	--- Its colour.
	color: Color
	--- 0 is solid and 1 is invisible.
	transparency: number
	--- An anchored part is moved by scripts alone, and holds still whatever is welded to it.
	anchored: boolean
	--- Whether other parts bump into it. It has mass either way.
	collides: boolean
	--- Whether it takes part in `touched` and `touchEnded`.
	canTouch: boolean
	--- Whether rays and overlap queries find it.
	canQuery: boolean
	--- The name of its CollisionGroup.
	collisionGroup: string
	--- Tonnes in a cubic metre. Water is 1.
	density: number
	--- Its grip. Two frictions combine by their geometric mean.
	friction: number
	--- The share of speed that a bounce keeps. The bouncier of two parts decides.
	elasticity: number
	--- Whether it adds no mass to the parts that it is welded to.
	massless: boolean
	--- Metres a second at its position. Writing it sets everything welded to it moving.
	velocity: Vector3
	--- Radians a second about the world's axes.
	angularVelocity: Vector3
	--- The mass of every part linked to it by welds and joints.
	assemblyMass: number
	--- Where that mass is centred, in the world.
	assemblyCenterOfMass: Vector3
	--- The share of its volume that is under water, from 0 to 1.
	submerged: number
	--- Its density times the volume of its shape, in tonnes.
	function getMass(self): number
	--- Itself and every part linked to it by enabled welds and joints, nearest first.
	function getAssemblyParts(self): { Part }
	--- Pushes it and what is welded to it, at their centre of mass.
	function applyImpulse(self, impulse: Vector3): ()
	--- Pushes it at a point in the world.
	function applyImpulseAtPosition(self, impulse: Vector3, position: Vector3): ()
	--- Twists it.
	function applyAngularImpulse(self, impulse: Vector3): ()
	--- The same as writing `velocity`.
	function setVelocity(self, velocity: Vector3): ()
	--- The same as writing `angularVelocity`.
	function setAngularVelocity(self, angularVelocity: Vector3): ()
	--- How fast a point that rides on it moves.
	function getVelocityAtPosition(self, position: Vector3): Vector3
	--- It began to touch another part. At least one of the two must be able to move.
	touched: Signal<Part>
	--- It stopped touching another part.
	touchEnded: Signal<Part>
end

--- Players arrive on its top, facing its front.
declare extern type SpawnLocation extends Part with
	--- Whether players may arrive here.
	enabled: boolean
end

--- A part that a character sits on by walking into it. Jumping gets out.
declare extern type Seat extends Part with
	--- A disabled seat takes nobody, and puts out whoever is in it.
	disabled: boolean
	--- Who sits in it.
	occupant: Humanoid?
	--- Seats a character from any distance. Returns whether the seat took it.
	function sit(self, humanoid: Humanoid): boolean
end

--- A seat that reads its driver's keys. Scripts turn its numbers into motion.
declare extern type VehicleSeat extends Seat with
	--- The top speed, in metres a second.
	maxSpeed: number
	--- How hard the vehicle pushes.
	torque: number
	--- How fast a boat turns, in radians a second.
	turnSpeed: number
	--- The driver's input of this tick; 1 is forward. Scripts may write it on an empty seat.
	throttle: number
	--- The driver's input of this tick; 1 is right. Scripts may write it on an empty seat.
	steer: number
end

--- Lets the parts whose `collisionGroup` is its name pass through other groups.
declare extern type CollisionGroup extends Instance with
	--- Group names separated by commas. It is enough for one of two groups to name the other.
	ignores: string
end

--- Makes two parts one rigid body, at the offset that they have when it starts.
declare extern type WeldConstraint extends Instance with
	--- One of the parts.
	part0: Part?
	--- The other part.
	part1: Part?
	--- Turn it off to move one part without the other.
	enabled: boolean
end

--- A joint between the parts that hold two attachments.
declare extern type Constraint extends Instance with
	--- Where it holds the first part.
	attachment0: Attachment?
	--- Where it holds the second part.
	attachment1: Attachment?
	--- Whether it acts.
	enabled: boolean
	--- Whether the two sides still bump into each other.
	collideConnected: boolean
	--- Whether a rope, rod or spring is drawn.
	visible: boolean
	--- Whether it is enabled, in the world, and joins two bodies of which one can move.
	active: boolean
end

--- A wheel on a spring, driven and steered. `attachment0` is in the chassis at the wheel's middle, with X along the axle and Y up. `attachment1` is in the wheel.
declare extern type WheelConstraint extends Constraint with
	--- The spin that the motor aims for, in radians a second about +X.
	angularVelocity: number
	--- The most torque that the motor gives. 0 rolls freely.
	motorMaxTorque: number
	--- Whether `steerAngle` turns it.
	steeringEnabled: boolean
	--- Degrees about Y. Positive turns left.
	steerAngle: number
	--- How fast it steers, in degrees a second.
	steerSpeed: number
	--- The spring's hertz under the wheel's share of the sprung mass. It sags gravity / (2πf)².
	suspensionFrequency: number
	--- The spring's damping ratio. 1 stops a bounce fastest.
	suspensionDamping: number
	--- How far along Y the wheel can drop, in metres.
	lowerLimit: number
	--- How far along Y the wheel can rise, in metres.
	upperLimit: number
	--- Its travel along Y. Positive is compressed.
	currentPosition: number
	--- Its spin against the chassis, in radians a second.
	currentAngularVelocity: number
	--- How far it has steered, in degrees.
	currentSteerAngle: number
	--- Whether the wheel touches anything.
	grounded: boolean
	--- The part that it presses on hardest.
	ground: Part?
	--- The force with which it presses on what it touches.
	load: number
	--- How fast the tyre slides over what it touches, in metres a second.
	slip: number
end

--- Lets `attachment1` turn about `attachment0`'s X axis.
declare extern type HingeConstraint extends Constraint with
	--- A motor keeps a speed, and a servo goes to an angle.
	actuatorType: "none" | "motor" | "servo"
	--- The motor's speed, in radians a second.
	angularVelocity: number
	--- The most torque that the motor gives.
	motorMaxTorque: number
	--- The servo's goal, in degrees. Without limits it goes the short way round.
	targetAngle: number
	--- The servo's top speed, in radians a second.
	angularSpeed: number
	--- The most torque that the servo gives.
	servoMaxTorque: number
	--- Whether it stops at `lowerAngle` and `upperAngle`.
	limitsEnabled: boolean
	--- In degrees.
	lowerAngle: number
	--- In degrees.
	upperAngle: number
	--- Its angle in degrees, from -180 to 180.
	currentAngle: number
end

--- Lets `attachment1` slide along `attachment0`'s X axis, without turning.
declare extern type PrismaticConstraint extends Constraint with
	--- A motor keeps a speed, and a servo goes to a position.
	actuatorType: "none" | "motor" | "servo"
	--- The motor's speed, in metres a second.
	velocity: number
	--- The most force that the motor gives.
	motorMaxForce: number
	--- The servo's goal, in metres.
	targetPosition: number
	--- The servo's top speed, in metres a second.
	speed: number
	--- The most force that the servo gives.
	servoMaxForce: number
	--- Whether it stops at `lowerLimit` and `upperLimit`.
	limitsEnabled: boolean
	--- In metres.
	lowerLimit: number
	--- In metres.
	upperLimit: number
	--- How far along the axis it is.
	currentPosition: number
end

--- Holds two attachments at one point, free to turn.
declare extern type BallSocketConstraint extends Constraint with
	--- Whether the two X axes stay within `upperAngle` of each other.
	limitsEnabled: boolean
	--- In degrees.
	upperAngle: number
	--- Whether the twist about X stays between the two twist angles.
	twistLimitsEnabled: boolean
	--- In degrees.
	twistLowerAngle: number
	--- In degrees.
	twistUpperAngle: number
end

--- Keeps two attachments no further apart than its length.
declare extern type RopeConstraint extends Constraint with
	--- In metres.
	length: number
	--- How far apart they are.
	currentDistance: number
end

--- Keeps two attachments exactly its length apart.
declare extern type RodConstraint extends Constraint with
	--- In metres.
	length: number
	--- How far apart they are.
	currentDistance: number
end

--- Pushes and pulls two attachments towards its free length.
declare extern type SpringConstraint extends Constraint with
	--- The length at which it gives no force, in metres.
	freeLength: number
	--- Force for each metre of stretch.
	stiffness: number
	--- Force for each metre a second of stretching.
	damping: number
	--- Whether it stops at `minLength` and `maxLength`.
	limitsEnabled: boolean
	--- In metres.
	minLength: number
	--- In metres.
	maxLength: number
	--- How long it is.
	currentLength: number
end

--- Acts on the part that holds `attachment0`, on every step.
declare extern type Force extends Instance with
	--- Where it acts.
	attachment0: Attachment?
	--- Only lends its axes, to `relativeTo`.
	attachment1: Attachment?
	--- Whether it acts.
	enabled: boolean
	--- Whether it is enabled, in the world, and on a part that can move.
	active: boolean
	--- The force, or for a Torque the torque, that it gives now, in the world's axes.
	currentForce: Vector3
end

--- A steady push.
declare extern type VectorForce extends Force with
	--- In tonnes times metres a second squared.
	force: Vector3
	--- Whose axes `force` is in.
	relativeTo: "attachment0" | "attachment1" | "world"
	--- Pushes at the centre of mass of the part and what is welded to it, and so does not turn them.
	applyAtCenterOfMass: boolean
end

--- A steady twist.
declare extern type Torque extends Force with
	--- About each axis.
	torque: Vector3
	--- Whose axes `torque` is in.
	relativeTo: "attachment0" | "attachment1" | "world"
end

--- A flat surface in the air, such as a wing, sail or keel. Its normal is the attachment's Y.
declare extern type AeroForce extends Force with
	--- In square metres.
	area: number
	--- Lift for each radian of angle of attack.
	liftCoefficient: number
	--- Degrees of angle of attack past which lift fades. It is gone at twice this.
	stallAngle: number
	--- Drag against any motion.
	dragCoefficient: number
	--- Drag against motion along the normal.
	faceDrag: number
	--- In kg/m³, so water's is 1000.
	airDensity: number
end

--- A box of water. Its top is the surface.
declare extern type Water extends Spatial with
	--- Its width, depth and length in metres.
	size: Vector3
	--- Tonnes in a cubic metre.
	density: number
	--- Its velocity, in the world's axes.
	current: Vector3
	--- Its colour.
	color: Color
end

--- A player's body, 1.8 m tall, with its position at its feet. Parts inside it ride along and have no physics; `touched` and queries report the one called Torso.
declare extern type Character extends Spatial with
	--- Its Humanoid.
	humanoid: Humanoid
	--- Metres a second. Write it to throw the character.
	velocity: Vector3
end

--- How a character moves, and its health.
declare extern type Humanoid extends Instance with
	--- Metres a second.
	walkSpeed: number
	--- The upward speed of a jump, in metres a second.
	jumpPower: number
	--- The tallest step that it walks up, in metres.
	stepHeight: number
	--- It dies at 0 or below.
	health: number
	--- `health` is brought down to this each tick.
	maxHealth: number
	--- Whether it is in a seat. Write false to get it out.
	sit: boolean
	--- It sat down or got out.
	seated: Signal<boolean>
	--- Its health ran out, or it fell off the world.
	died: Signal<()>
end

--- A person, or a bot that a script steers.
declare extern type Player extends Instance with
	--- Tells it from every other player of this run.
	id: string
	--- Its body, if it has one.
	character: Character?
	--- Gives it a new character, with its feet at `position` or on a SpawnLocation.
	function spawn(self, position: Vector3?): ()
	--- Removes it from the place.
	function kick(self, message: string?): ()
	--- Holds a bot's inputs until the next call; a missing one is 0 or false. `forward` and `right` count from -1 to 1, and on foot they are relative to the way that the bot faces.
	function setInput(self, input: { forward: number?, right: number?, jump: boolean?, use: boolean? }): ()
end

--- `game.players`: everyone in the place.
declare extern type Players extends Instance with
	--- Whether people get a character on joining, and everyone gets a new one after dying.
	autoSpawn: boolean
	--- Seconds from dying to the new character.
	respawnTime: number
	--- The players, in the order that they joined.
	function list(self): { Player }
	--- The person at this window; nil without one.
	function me(self): Player?
	--- Whose character that is.
	function playerOf(self, character: Instance?): Player?
	--- Adds a bot, already spawned.
	function addBot(self, name: string?): Player
	--- A player arrived.
	joined: Signal<Player>
	--- A player is about to go.
	leaving: Signal<Player>
	--- A player got a new character.
	spawned: Signal<Player>
end

--- Holds Luau code, from a file or inline.
declare extern type SourceContainer extends Instance with
	--- The file, written as for `require`, such as `"res://shared/door.luau"`.
	source: string
	--- The code itself, used when `source` is empty.
	code: string
end

--- Code that runs once, when it is first required.
declare extern type ModuleScript extends SourceContainer with
end

--- Code that starts by itself, on the tick after it enters the tree. Changing its code restarts it.
declare extern type BaseScript extends SourceContainer with
	--- Turning it off ends the script's connections and waits. Turning it on runs it afresh.
	enabled: boolean
	--- It is about to be stopped.
	stopping: Signal<()>
end

--- Code that runs on the server.
declare extern type Script extends BaseScript with
	--- `"owner"` marks a vehicle's controller, which may also run on the driver's machine.
	runContext: "server" | "owner"
end

--- `game`: the root of the tree.
declare extern type Game extends Instance with
	--- Everything that is drawn and simulated.
	world: World
	--- Everyone in the place.
	players: Players
	--- Destroys things later.
	debris: Debris
	--- Shows values while the place plays.
	debug: DebugTools
	--- The downward pull, in metres a second squared.
	gravity: number
	--- The velocity of the air.
	wind: Vector3
	--- How many ticks have begun.
	tick: number
	--- Simulated seconds since the start.
	time: number
	--- Whether this code runs on the server.
	isServer: boolean
	--- Whether this code runs on a player's side.
	isClient: boolean
	--- A table for a place's own state, shared by its scripts and outliving any of them.
	persist: { [any]: any }
	--- Calls `callback` when the place closes. It may wait for up to 30 simulated seconds.
	function bindToClose(self, callback: () -> ()): ()
	--- Closes the place after this tick, with that exit status.
	function quit(self, code: number?): ()
	--- Every tick, after inputs have reached the seats and before physics.
	stepped: Signal<number>
	--- On the server, at the end of every tick.
	renderStepped: Signal<number>
	--- Scripts were replaced by newer versions.
	reloaded: Signal<()>
end

--- `world`: everything that is drawn and simulated.
declare extern type World extends Instance with
end

--- `game.debris`: destroys things later.
declare extern type Debris extends Instance with
	--- Destroys `instance` after that many seconds, 10 by default, even if the script has stopped.
	function addItem(self, instance: Instance, seconds: number?): ()
end

--- `game.debug`: shows values while the place plays.
declare extern type DebugTools extends Instance with
	--- Shows a value in the window under that name. Nil takes it away.
	function watch(self, name: string, value: any): ()
end

--- A frame from `(x, y, z)`, `(position)`, `(position, rotation)`, or `(from, to)` to look at a point.
declare cframe: ((x: number | Vector3 | nil, y: number | Vector3 | Quat | nil, z: number?) -> CFrame) & {
	--- At the origin and not turned.
	identity: CFrame,
	--- The rotation Rx·Ry·Rz, in radians.
	angles: (x: number, y: number, z: number) -> CFrame,
	--- At `from` with its front towards `to`.
	lookAt: (from: Vector3, to: Vector3, up: Vector3?) -> CFrame,
}

declare quat: {
	--- No rotation.
	identity: Quat,
	--- A turn about an axis, in radians.
	axisAngle: (axis: Vector3, angle: number) -> Quat,
	--- The rotation of `cframe.angles`.
	euler: (x: number, y: number, z: number) -> Quat,
	--- Turns the front along `direction`.
	lookAt: (direction: Vector3, up: Vector3?) -> Quat,
	--- The shortest turn from one direction to another.
	fromTo: (from: Vector3, to: Vector3) -> Quat,
}

declare task: {
	--- Waits at least one tick, and returns the seconds that passed.
	wait: (seconds: number?) -> number,
	--- Runs a function or resumes a thread, at once.
	spawn: (work: ((...any) -> ...any) | thread, ...any) -> thread,
	--- Does so once the running code has yielded.
	defer: (work: ((...any) -> ...any) | thread, ...any) -> thread,
	--- Does so after a wait.
	delay: (seconds: number?, work: ((...any) -> ...any) | thread, ...any) -> thread,
	--- Calls `work` after each such wait, until cancelled.
	every: (seconds: number, work: (...any) -> ...any, ...any) -> thread,
	--- Ends a thread. A running one ends at its next yield.
	cancel: (thread: thread) -> (),
}

declare math: {
	--- As in Luau. Each script has its own sequence, which follows `--seed`.
	random: (low: number?, high: number?) -> number,
	--- Restarts the running script's sequence.
	randomseed: (seed: number) -> (),
	--- Moves a value from one range to another, without clamping.
	remap: (value: number, fromLow: number, fromHigh: number, toLow: number, toHigh: number) -> number,
	--- How far `value` is from `from` to `to`; 0 when they are equal.
	inverseLerp: (from: number, to: number, value: number) -> number,
	--- Moves a value towards a goal by at most `step`.
	approach: (value: number, goal: number, step: number) -> number,
	huge: number,
	pi: number,
	abs: (number) -> number,
	acos: (number) -> number,
	asin: (number) -> number,
	atan: (number) -> number,
	ceil: (number) -> number,
	cos: (number) -> number,
	cosh: (number) -> number,
	deg: (number) -> number,
	exp: (number) -> number,
	floor: (number) -> number,
	log10: (number) -> number,
	rad: (number) -> number,
	round: (number) -> number,
	sign: (number) -> number,
	sin: (number) -> number,
	sinh: (number) -> number,
	sqrt: (number) -> number,
	tan: (number) -> number,
	tanh: (number) -> number,
	atan2: (number, number) -> number,
	fmod: (number, number) -> number,
	ldexp: (number, number) -> number,
	pow: (number, number) -> number,
	clamp: (number, number, number) -> number,
	lerp: (number, number, number) -> number,
	log: (number, ...number) -> number,
	map: (number, ...number) -> number,
	max: (number, ...number) -> number,
	min: (number, ...number) -> number,
	noise: (number, ...number) -> number,
	frexp: (number) -> (number, number),
	modf: (number) -> (number, number),
	isfinite: (number) -> boolean,
	isinf: (number) -> boolean,
	isnan: (number) -> boolean,
}

--- The root of the tree.
declare game: Game
--- The same as `game.world`.
declare world: World
--- A vector. A missing number is 0.
declare vec3: (x: number?, y: number?, z: number?) -> Vector3
--- An sRGB colour, from 0 to 1.
declare color: (r: number, g: number, b: number, a: number?) -> Color
--- A new signal that scripts can `fire`.
declare signal: (name: string?) -> Signal<...any>
--- Simulated seconds since the start.
declare clock: () -> number
--- Writes one line to standard output, with tabs between the values.
declare print: (...any) -> ()
--- Writes a warning, with its `file:line`, to standard error.
declare warn: (...any) -> ()
--- Declares a test, which gets a fresh copy of the place.
declare test: (name: string, body: () -> ()) -> ()
--- Raises an error unless the two are within `tolerance`, 0.00001 by default.
declare near: (actual: number | Vector3, expected: number | Vector3, tolerance: number?) -> ()
--- The instance whose code this is.
declare script: Script
