class_name FoemanActor
extends FoemanMember
## What agents and players have in common. Its parent is its body.

## Any event that is about it.
signal event_happened(event: Dictionary)
## [method hurt] was called. [param by] may be null.
signal wounded(amount: float, by: FoemanActor)
## It has been killed. Its node stays until the game frees it, or its director removes it.
signal died

## Has [method hurt] kill it when that takes the last of its health.
@export var dies_without_health := true

var _has_died := false
# What recordings and saves call it.
var _name := ""
# From its body's origin to its feet.
var _sole: Variant


## The agent or player of a body, such as one that a bullet has hit; null if it has none.
static func of(body: Node) -> FoemanActor:
	if body != null:
		for child in body.get_children():
			if child is FoemanActor:
				return child
	return null


## What [member FoemanWorld.core] calls an actor; 0 for null.
static func handle_of(actor: FoemanActor) -> int:
	return actor.handle if actor != null and actor.is_in_world() else 0


## The node that it moves or follows.
func get_body() -> Node:
	return get_parent()


## Where its body stands: a [Vector2] or a [Vector3].
func get_feet() -> Variant:
	return get_parent().global_position + _sole if _sole != null else get_parent().global_position


## Whether it is in a world and has not been killed.
func is_alive() -> bool:
	return is_in_world() and world.core.is_alive(handle)


## Lowers its health. An agent flinches, learns where [param by] is, and is interrupted for
## [param stagger] seconds. The dead take no notice.
func hurt(amount: float, by: FoemanActor = null, stagger := 0.0) -> bool:
	if not is_alive():
		return false
	var had_health := get_stat("health") > 0.0
	if not _ask(&"hurt", [amount, handle_of(by), stagger]):
		return false
	if dies_without_health and had_health and get_stat("health") == 0.0:
		kill()
	wounded.emit(amount, by)
	return true


## Ends all that it was doing, and rolls its drops. [signal died] comes with the next step.
func kill() -> bool:
	return is_alive() and _ask(&"kill")


## A stat, such as [code]health[/code].
func get_stat(stat: String) -> float:
	return _ask(&"stat", [stat], 0.0)


## Sets a stat, as for healing.
func set_stat(stat: String, value: float) -> bool:
	return _ask(&"set_stat", [stat, value])


## Says what it is doing from now on, such as [code]blocking[/code], for [code]target.doing.NAME[/code].
## With an empty name it is doing nothing.
func report_activity(activity: String) -> bool:
	return _ask(&"report_activity", [activity])


## Whether it is crouched.
func is_crouched() -> bool:
	return _ask(&"is_crouched")


## The side that it is on now.
func get_team() -> String:
	return _ask(&"team", [], "")


## Moves it to another side.
func change_team(to: String) -> bool:
	return _ask(&"set_team", [to])


## Makes it fair game or not, as in a cutscene.
func set_targetable(is_targetable: bool) -> bool:
	return _ask(&"set_targetable", [is_targetable])


## Whether it would attack another.
func is_hostile_to(other: FoemanActor) -> bool:
	return _ask(&"is_hostile", [handle_of(other)])


## Whether the level leaves the line between their eyes open.
func has_line_of_sight(other: FoemanActor) -> bool:
	return _ask(&"can_see", [handle_of(other)])


## Puts its feet somewhere else, standing.
func teleport(to: Variant) -> bool:
	if not _ask(&"teleport", [to]):
		return false
	_jump()
	return true


func _turn() -> int:
	return 2


func _fits_the_world() -> bool:
	if not world._space.is_body(get_parent()):
		push_error("foeman: the parent of %s must be a %s" % [get_path(), world._space.body_class])
		return false
	_sole = world._space.sole_of(get_parent())
	return true


func _leave() -> void:
	# A director may have removed it already.
	if world.core.personality_of(handle) != null:
		world.core.remove(handle)


func _hear(event: Dictionary) -> void:
	event_happened.emit(event)
	if event.event == "died":
		_has_died = true
		died.emit()


# Takes up the state that a save or a checkpoint holds.
func _resume() -> void:
	var had_died := _has_died
	_has_died = not is_alive()
	if not _has_died:
		_jump()
	elif not had_died:
		died.emit()


func _place(feet: Variant) -> void:
	get_parent().global_position = feet - _sole


func _jump() -> void:
	if is_inside_tree():
		_place(world.core.position_of(handle))
		get_parent().reset_physics_interpolation()
