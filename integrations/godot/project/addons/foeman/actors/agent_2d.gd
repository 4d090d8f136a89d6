@tool
@icon("../icons/agent_2d.svg")
class_name FoemanAgent2D
extends FoemanAgent
## Makes its parent, a [Node2D] that faces along its +X, an enemy.
##
## A [CharacterBody2D] is moved with [method CharacterBody2D.move_and_slide]. In a side view it runs,
## jumps and falls, and is mirrored to face left. Otherwise it is a floating body.

## The pixels by which a body is lowered to get past a one-way floor's margin.
const DROP_THROUGH := 3.0

## The points that it patrols.
@export var patrol: Path2D


func _route() -> Node:
	return patrol


func _can_fall() -> bool:
	return world.side_view and get_parent() is CharacterBody2D


func _drop(seconds: float) -> void:
	get_parent().motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED
	super(seconds)


func _push(velocity: Variant, seconds: float) -> void:
	var body := get_parent()
	var is_grounded: bool = world.side_view and not _flies
	if body is RigidBody2D:
		body.linear_velocity = velocity
	elif is_grounded:
		_run(body, velocity, seconds)
	else:
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		body.velocity = velocity
		body.move_and_slide()


func _run(body: CharacterBody2D, wanted: Vector2, seconds: float) -> void:
	var controls := get_controls()
	var climbs: bool = controls.climb != null
	var gain := (_gravity if _gravity > 0.0 else body.get_gravity().y) * seconds
	if body.is_on_floor() and (controls.drop or climbs and controls.climb < 0.0):
		_drop_through(body)
	if _knock != null:
		controls.run = _knocked(controls.run, seconds)
	elif controls.jump > 0.0:
		body.velocity.y = -controls.jump
	elif climbs or not (controls.is_in_air or body.is_on_floor()):
		# It is on a ladder or on the top of one, of which physics knows nothing.
		body.velocity.y = wanted.y
		gain = 0.0
		if controls.run.x != 0.0:
			# Exactly level with the next floor, it would catch on the corner.
			body.velocity.y -= 2.0 * body.safe_margin / seconds
	body.motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED
	# Half the gain before the move and half after it give a true parabola.
	body.velocity = Vector2(controls.run.x, body.velocity.y + gain / 2.0)
	body.move_and_slide()
	body.velocity.y += gain / 2.0


static func _drop_through(body: CharacterBody2D) -> void:
	var lower := body.global_transform.translated(Vector2.DOWN * DROP_THROUGH)
	if not body.test_move(lower, Vector2.ZERO, null, body.safe_margin, true):
		body.global_transform = lower
