class_name FoemanAction
extends RefCounted
## One run of a behavior that is written in GDScript. See [method FoemanWorld.bind_behavior].
##
## The mind may drop it at any step. Its waits then return false at once, and its other calls do
## nothing, so a script need only return when a wait fails.

## The mind has dropped it, the agent has died, or a save has been loaded.
signal cancelled
signal _trip_ended(outcome: String)
signal _woke

## Who does it.
var agent: FoemanAgent
## Whom it is aimed at; null if nobody.
var target: FoemanActor
## The behavior type.
var type: String
## The behavior's keys, with the declared defaults filled in.
var parameters: Dictionary

var _world: FoemanWorld
var _handle: int
var _serial: int
var _is_over := false


func _init(event: Dictionary) -> void:
	agent = event.agent
	target = event.target if is_instance_valid(event.target) else null
	type = event.kind
	parameters = event.parameters
	_world = agent.world
	_handle = agent.handle
	_serial = event.action


## Whether it has been neither finished nor dropped.
func is_running() -> bool:
	if _is_over or not is_instance_valid(_world):
		return false
	var running: Variant = _world.core.game_behavior(_handle)
	return running != null and running.action == _serial


## Await it to let so much of the world's time pass. Gives whether the behavior is still running.
func wait(seconds: float) -> bool:
	if not is_running():
		return false
	var until := _world.get_time() + seconds
	_world.stepped.connect(_wake)
	while is_running() and _world.get_time() < until:
		await _woke
	if is_instance_valid(_world):
		_world.stepped.disconnect(_wake)
	return is_running()


## Await it to walk to a point. Gives whether the agent arrived.
func go_to(point: Variant, within := 0.0) -> bool:
	return _wish("go", point, within) and await _trip_ended == "arrived" and is_running()


## Moves at a velocity, so far as walls and other bodies allow, until another call replaces it.
func move(velocity: Variant) -> void:
	_wish("velocity", velocity)


## Runs from a point.
func flee(from: Variant) -> void:
	_wish("flee", from)


## Strolls about a point.
func wander(centre: Variant, radius: float) -> void:
	_wish("wander", centre, radius)


## Goes round a point.
func orbit(centre: Variant, radius: float, clockwise := true) -> void:
	_wish("clockwise" if clockwise else "anticlockwise", centre, radius)


## Stands still.
func stop() -> void:
	_wish("stop", Vector2.ZERO)


## Looks along a direction. With zero it looks where it goes, or at its target when it stands.
func face(direction: Variant) -> void:
	_wish("face", direction)


## Ends it before its script returns.
func finish(succeeded := true) -> void:
	if is_running():
		_world.core.finish_behavior(_handle, _serial, succeeded)
	_is_over = true


func _wish(kind: String, point: Variant, distance := 0.0) -> bool:
	return is_running() and _world.core.wish(_handle, _serial, kind, point, distance)


func _wake() -> void:
	_woke.emit()


func _cancel() -> void:
	if not _is_over:
		_is_over = true
		cancelled.emit()
	_trip_ended.emit("cancelled")
	_wake()
