@tool
@icon("../icons/world_2d.svg")
class_name FoemanWorld2D
extends FoemanWorld
## Runs the enemies of a 2D scene. Lengths are in pixels.

## Whether it is seen from the side, as a platform game is. If not, it is seen from above.
@export var side_view := false
## The pixels in a metre. It scales the default sizes and speeds, and never what a file gives.
@export_range(1, 1024, 1, "or_greater") var pixels_per_meter := 32.0
## The physics layers that are walls.
@export_flags_2d_physics var collision_mask := 1
## The ground, where no navigation region says. If empty, it is the box round all tiles, walls,
## agents and players.
@export var bounds := Rect2()

@export_group("Side View Layers")
## The layers of [member level_file] that bear a body from above only.
@export var one_way_layers: PackedStringArray = []
## Those that can be climbed.
@export var ladder_layers: PackedStringArray = []
## Those that no agent is led to touch.
@export var hazard_layers: PackedStringArray = []


func _make_space() -> Space:
	if side_view:
		return preload("../space/side_2d.gd").new(self)
	return preload("../space/space_2d.gd").new(self)
