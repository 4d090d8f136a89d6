class_name FoemanAgent2D
extends FoemanAgent
## Makes its parent, a [Node2D] that faces along its +X, an enemy.
##
## A [CharacterBody2D] is moved with [method CharacterBody2D.move_and_slide], as a floating body.

## The points that it patrols.
@export var patrol: Path2D


func _route() -> Node:
	return patrol


func _push(velocity: Variant, _seconds: float) -> void:
	var body := get_parent()
	if body is RigidBody2D:
		body.linear_velocity = velocity
	else:
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		body.velocity = velocity
		body.move_and_slide()
