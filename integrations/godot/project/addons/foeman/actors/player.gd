@tool
@icon("../icons/player.svg")
class_name FoemanPlayer
extends FoemanActor
## Makes its parent a player, in 2D or 3D: a body that the game moves, and that agents sense,
## attack and keep clear of.

## What it starts with. [method FoemanActor.get_stat] gives what it has.
@export var health := 100.0
## Further stats that formulas read as [code]target.NAME[/code].
@export var stats := {}
## The side that it starts on.
@export var team := "players"
## What formulas read as [code]target.is.TAG[/code].
@export var tags := PackedStringArray()
## Half its width. With 0 it is that of its collision shapes, or else 0.4 m.
@export var radius := 0.0
## Whether it looks the way that its parent is turned. If not, it looks the way that it moves.
@export var reports_facing := false


## Says that it is crouched to this height, so that low walls hide it. With 0 it stands.
func report_crouch(height: float) -> bool:
	return _ask(&"report_crouch", [height])


## Says how much light is on it from now on, from 0 to 1, in place of the lamps. With -1 they count again.
func report_light(light: float) -> bool:
	return _ask(&"report_light", [light])


## The light by which it is seen, from 0 to 1.
func get_light() -> float:
	return _ask(&"light_on", [], 0.0)


## The highest awareness that any agent has of it, from 0 to 1, for a detection meter.
func get_detection() -> float:
	return _ask(&"awareness_of", [], 0.0)


func _join() -> int:
	if not _fits_the_world():
		return NONE
	var width := radius if radius > 0.0 else world._space.radius_of(get_parent())
	var height := world._space.height_of(get_parent())
	var options := {
		"team": team,
		"tags": tags,
		"stats": stats.merged({"health": health}),
		"radius": width if width > 0.0 else null,
		"height": height if height > 0.0 and is_finite(height) else null,
	}
	return world.core.add_player(get_feet(), options)


func _before_step() -> void:
	if world.core.is_alive(handle):
		world.core.report(handle, get_feet())
		if reports_facing:
			world.core.report_facing(handle, _facing())
