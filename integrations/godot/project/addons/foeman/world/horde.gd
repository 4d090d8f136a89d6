@tool
@icon("../icons/horde.svg")
class_name FoemanHorde
extends FoemanMember
## Draws every agent of one personality with its parent's multi-mesh, with no node for each.
##
## The parent is a [MultiMeshInstance3D] or a [MultiMeshInstance2D] with a mesh. Members are known by
## their handles, which [member FoemanWorld.core] takes. A shader gets each one's speed, the phase of its
## stride, its share of health and a number of its own, from 0 to 1, in [code]INSTANCE_CUSTOM[/code].

## One has joined, by [method spawn] or from a director.
signal spawned(member: int)
## As [signal FoemanAgent.attacked], but [code]agent[/code] is null and [code]handle[/code] is the member.
signal attacked(blow: Dictionary)
## One has been killed, and is drawn no more.
signal died(member: int, at: Variant)

## The name of its file in the world's cast folder, less [code].toml[/code].
@export var personality := ""
## Applied to the mesh first, so that its feet are at the origin and it faces -Z, or in 2D +X.
@export var model_transform := Transform3D.IDENTITY

var _handles := PackedInt64Array()


## Adds a member, and gives its handle; -1 if it is refused.
func spawn(at: Variant) -> int:
	var member: int = world.core.spawn(personality, at, {}) if is_in_world() else NONE
	if member != NONE:
		_take(member)
	return member


## The handles of the living.
func get_members() -> PackedInt64Array:
	return PackedInt64Array(Array(_handles).filter(world.core.is_alive)) if is_in_world() else _handles


## The living members whose feet are within [param radius] of a point, as for a blast.
func get_members_near(at: Variant, radius: float) -> PackedInt64Array:
	var near := Array(world.core.handles_near(at, radius)) if is_in_world() else []
	return PackedInt64Array(near.filter(func(it: int) -> bool: return _has(it)))


## Lowers a member's health, and kills it when that is gone.
func hurt(member: int, amount: float, by: FoemanActor = null, stagger := 0.0) -> bool:
	if not is_in_world() or not _has(member) or not world.core.is_alive(member):
		return false
	var had_health := world.core.stat(member, "health") > 0.0
	var is_hurt := world.core.hurt(member, amount, world._handle_of(by), stagger)
	if had_health and world.core.stat(member, "health") == 0.0:
		kill(member)
	return is_hurt


## Kills a member, and takes it out of the world after the next step.
func kill(member: int) -> bool:
	if not is_in_world() or not _has(member) or not world.core.is_alive(member):
		return false
	var at: Variant = world.core.position_of(member)
	world.core.kill(member)
	died.emit(member, at)
	return true


func _join() -> int:
	var mesh: Variant = get_parent().get(&"multimesh")
	if mesh is not MultiMesh or not world._space.is_body(get_parent()):
		push_error("foeman: the parent of %s must be an instance of a multi-mesh" % get_path())
		return NONE
	mesh.instance_count = 0
	mesh.transform_format = MultiMesh.TRANSFORM_2D if get_parent() is Node2D else MultiMesh.TRANSFORM_3D
	mesh.use_colors = false
	mesh.use_custom_data = true
	world._hordes.append(self)
	return 0


func _leave() -> void:
	world._hordes.erase(self)
	for member in _handles.duplicate():
		_dismiss(member)


func _has(member: int) -> bool:
	return world._roster._nodeless.get(member) == self


# Gives whether an agent that has no node is now its own.
func _take(member: int) -> bool:
	if world.core.personality_of(member) != personality:
		return false
	_handles.append(member)
	world._roster._nodeless[member] = self
	if world.core.is_alive(member):
		world.core.set_game_moves_it(member, false)
	return true


func _dismiss(member: int) -> void:
	if member in _handles:
		_handles.remove_at(_handles.find(member))
	world._roster._departed.append(member)
	if world.core.personality_of(member) != null:
		world.core.remove(member)


func _after_step(_seconds: float) -> void:
	var mesh: MultiMesh = get_parent().multimesh
	var buffer := world.core.multimesh_buffer(_handles, _to_local(), model_transform)
	var stride := 16 if get_parent() is Node3D else 12
	@warning_ignore("integer_division")
	var count := buffer.size() / stride
	if count > mesh.instance_count:
		mesh.instance_count = nearest_po2(count)
	mesh.visible_instance_count = count
	if mesh.instance_count > 0:
		buffer.resize(mesh.instance_count * stride)
		mesh.buffer = buffer


func _to_local() -> Transform3D:
	var it: Variant = get_parent().global_transform.affine_inverse()
	if it is Transform3D:
		return it
	var lift := func(column: Vector2) -> Vector3: return Vector3(column.x, column.y, 0.0)
	return Transform3D(lift.call(it.x), lift.call(it.y), Vector3.BACK, lift.call(it.origin))


func _hear(event: Dictionary) -> void:
	match event.event:
		"spawned":
			spawned.emit(event.handle)
		"attack" when event.has("target"):
			attacked.emit(event)
		"out_of_health":
			kill(event.handle)
		"link_started" when not event.has("kind"):
			world.core.finish_link(event.handle)
		"died", "removed":
			_dismiss(event.handle)
