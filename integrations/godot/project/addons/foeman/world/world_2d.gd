class_name FoemanWorld2D
extends FoemanWorld
## Runs the enemies of a 2D scene that is seen from above. Lengths are in pixels.

## The pixels in a metre. It scales the default sizes and speeds, and never what a file gives.
@export_range(1, 1024, 1, "or_greater") var pixels_per_meter := 32.0
## The physics layers that are walls.
@export_flags_2d_physics var collision_mask := 1
## The ground, where no navigation region says. If empty, it is the box round all tiles, walls,
## agents and players.
@export var bounds := Rect2()


func _make_space() -> Space:
	return preload("../space/space_2d.gd").new(self)
