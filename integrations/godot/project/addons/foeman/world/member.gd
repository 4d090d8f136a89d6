class_name FoemanMember
extends Node
## Something that is in a [FoemanWorld] for as long as its node is in the tree.
##
## It joins just before the next step, or at the first call that needs it, so a node can be added
## first and placed afterwards.

## The handle of a member that is in no world.
const NONE := -1

## The world to join. If empty, it is the one that is nearest in the tree.
@export var world: FoemanWorld

## What [member FoemanWorld.core] calls it.
var handle := NONE


# A notification reaches every class of a script, so a subclass needs no call to super.
func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		request_ready()
	elif what == NOTIFICATION_READY and handle == NONE:
		_find_world()
	elif what == NOTIFICATION_EXIT_TREE and is_instance_valid(world):
		world._withdraw(self)


## Whether it is in a world. It is not if it was refused, or if the world could not start.
func is_in_world() -> bool:
	if handle == NONE and is_inside_tree() and is_instance_valid(world):
		world._admit()
	return handle != NONE and is_instance_valid(world)


func _find_world() -> void:
	if not is_instance_valid(world):
		world = FoemanWorld.nearest_to(self)
	if world == null:
		push_error("foeman: %s needs a FoemanWorld2D or FoemanWorld3D in the scene" % get_path())
	else:
		world._enrol(self)


# Makes a call whose first argument is the handle.
func _ask(method: StringName, arguments := [], otherwise: Variant = false) -> Variant:
	var answer: Variant = world.core.callv(method, [handle] + arguments) if is_in_world() else null
	return otherwise if answer == null else answer


# Members that join together do so in rising order of this.
func _turn() -> int:
	return 0


# Gives the new handle, or NONE.
func _join() -> int:
	return NONE


func _leave() -> void:
	pass


func _before_step() -> void:
	pass


func _after_step(_seconds: float) -> void:
	pass
