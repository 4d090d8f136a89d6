@tool
@icon("../icons/agent_3d.svg")
class_name FoemanAgent3D
extends FoemanAgent
## Makes its parent, a [Node3D] that faces along its -Z, an enemy.
##
## A [CharacterBody3D] is moved with [method CharacterBody3D.move_and_slide], and falls unless its
## personality flies. Its feet are at the bottom of its collision shapes.

## The points that it patrols.
@export var patrol: Path3D


func _route() -> Node:
	return patrol


func _can_fall() -> bool:
	return get_parent() is CharacterBody3D


func _push(velocity: Variant, seconds: float) -> void:
	var body := get_parent()
	# A jump has the personality's gravity, which the velocity includes.
	var is_aloft: bool = _flies or _gravity > 0.0 and get_controls().is_in_air
	if body is RigidBody3D:
		var rise: float = velocity.y if is_aloft else body.linear_velocity.y
		body.linear_velocity = Vector3(velocity.x, rise, velocity.z)
		return
	if not is_aloft:
		velocity = _knocked(velocity, seconds)
		var rests: bool = body.is_on_floor() and (_knock == null or body.velocity.y <= 0.0)
		velocity.y = 0.0 if rests else body.velocity.y + body.get_gravity().y * seconds
	body.velocity = velocity
	body.move_and_slide()
