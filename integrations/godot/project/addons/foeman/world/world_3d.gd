@tool
@icon("../icons/world_3d.svg")
class_name FoemanWorld3D
extends FoemanWorld
## Runs the enemies of a 3D scene, with Y up.

## The scene's units in a metre. It scales the default sizes and speeds, and never what a file gives.
@export var units_per_meter := 1.0
## The physics layers that are floors and walls.
@export_flags_3d_physics var collision_mask := 1
## The steepest ground.
@export_range(0, 85, 0.1, "degrees") var max_slope := 45.0
## The highest step, in metres. A capsule gets over about a quarter of its radius by itself.
@export_range(0, 1, 0.01, "or_greater") var max_step := 0.1
## The clear height that the shortest body needs, in metres.
@export_range(0.1, 4, 0.01, "or_greater") var head_room := 1.8


func _make_space() -> Space:
	return preload("../space/space_3d.gd").new(self)
