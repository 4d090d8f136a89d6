class_name FoemanSquad
extends RefCounted
## Agents that move in formation under a leader. [method FoemanWorld.form_squad] gives one.
##
## A command is only an input to each mind, so a coward can still flee.

## What events call it, under [code]squad[/code].
var handle: int

var _world: FoemanWorld


func _init(world: FoemanWorld, squad: int) -> void:
	_world = world
	handle = squad


## The leader, and then the others. It is empty once the squad is no more.
func get_members() -> Array:
	for squad: Dictionary in _world.core.squads():
		if squad.id == handle:
			return squad.members
	return []


## Has it go to a point, and stay there.
func march_to(point: Variant) -> bool:
	return _world.core.command_squad(handle, point)


## Has it close in formation, and then fight.
func attack(target: FoemanActor) -> bool:
	return _world.core.command_squad(handle, FoemanActor.handle_of(target))


## Lets each member do as it likes.
func release() -> bool:
	return _world.core.command_squad(handle, null)


## [code]line[/code], [code]wedge[/code], [code]column[/code] or [code]ring[/code].
func set_formation(formation: String) -> bool:
	return _world.core.set_formation(handle, formation)


## Ends it. Its members go on alone.
func disband() -> bool:
	return _world.core.disband_squad(handle)
