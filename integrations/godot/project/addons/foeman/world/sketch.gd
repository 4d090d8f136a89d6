extends RefCounted
## What a world's debug drawing shows, in either 2D or 3D.

## In the order of the bits of [member FoemanWorld.debug_draw].
const PENS := {
	"level": Color(0.55, 0.75, 1.0),
	"sight": Color(1.0, 0.95, 0.6, 0.25),
	"target": Color(1.0, 0.4, 0.35, 0.6),
	"route": Color(0.35, 0.9, 0.5),
	"whisker": Color(0.4, 0.9, 0.9),
	"claim": Color(1.0, 0.65, 0.2),
	"place": Color(0.85, 0.55, 1.0),
}
const LABELS := 1 << 7


## Gives `lines`, the pairs of ends for each color, and `labels`, each an agent and its text.
static func of(world: FoemanWorld) -> Dictionary:
	var sketch := {"lines": {}, "labels": []}
	if world.debug_draw == 0:
		return sketch
	var living := world.get_agents().filter(func(it: FoemanAgent) -> bool: return it.is_alive())
	var handles := PackedInt64Array(living.map(FoemanActor.handle_of))
	var lines: Dictionary = world.core.debug_lines(handles)
	if world.debug_draw & 1:
		lines["level"] = _level_lines(world)
	for bit in PENS.size():
		var pen: String = PENS.keys()[bit]
		if world.debug_draw & (1 << bit) and not lines.get(pen, []).is_empty():
			sketch.lines[PENS[pen]] = lines[pen]
	if world.debug_draw & LABELS:
		for agent: FoemanAgent in living:
			sketch.labels.append([agent, "(order)" if agent.has_order() else agent.get_behavior()])
	return sketch


# A level is outlined only when it has changed.
static func _level_lines(world: FoemanWorld) -> Variant:
	var revision: int = world.core.level_revision()
	if world._outline.get("revision") != revision:
		world._outline = {"revision": revision, "ends": world.core.level_lines()}
	return world._outline.ends
