@tool
extends RefCounted
## Reads the nodes of a scene without making them, so that none of a game's scripts runs.

var _read := {}


## For each node, inherited and instanced ones too: its stored `properties`, and the global names of
## its script's `classes`.
func nodes_of(scene: PackedScene) -> Array:
	return _properties_by_path(scene).values().map(
		func(it: Dictionary) -> Dictionary:
			return {"properties": it, "classes": _classes_of(it.get(&"script"))}
	)


func _properties_by_path(scene: PackedScene) -> Dictionary:
	if _read.has(scene):
		return _read[scene]
	var nodes := {}
	var state := scene.get_state()
	for index in state.get_node_count():
		var path := String(state.get_node_path(index))
		var instance := state.get_node_instance(index)
		if instance != null:
			var inner := _properties_by_path(instance)
			for below: String in inner:
				nodes[path.path_join(below).simplify_path()] = inner[below].duplicate()
		var properties: Dictionary = nodes.get_or_add(path.simplify_path(), {})
		for nth in state.get_node_property_count(index):
			var value: Variant = state.get_node_property_value(index, nth)
			properties[state.get_node_property_name(index, nth)] = value
	_read[scene] = nodes
	return nodes


static func _classes_of(script: Script) -> Array[StringName]:
	var classes: Array[StringName] = []
	while script != null:
		classes.append(script.get_global_name())
		script = script.get_base_script()
	return classes
