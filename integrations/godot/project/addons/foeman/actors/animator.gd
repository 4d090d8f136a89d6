extends RefCounted
## Feeds an agent's animation tree, by the names of that tree's own parameters.

## Metres a second above which a body is moving.
const MOVING := 0.1

var _tree: AnimationTree
var _blends := PackedStringArray()
## The last word of each condition, by its path.
var _conditions := {}
var _clip := ""
var _is_attacking := false


func _init(tree: AnimationTree) -> void:
	_tree = tree
	for property in tree.get_property_list():
		var path: String = property.name
		if path.begins_with("parameters/") and path.ends_with("/blend_position"):
			_blends.append(path)
		elif path.begins_with("parameters/") and "/conditions/" in path:
			_conditions[path] = path.get_file()


func hear(event: Dictionary) -> void:
	match event.event:
		"wind_up":
			_is_attacking = true
		"swing", "attack_refused", "behavior_ended":
			_is_attacking = false
		"animation":
			_clip = event.clip
			var machine := _tree.tree_root as AnimationNodeStateMachine
			if machine != null and machine.has_node(_clip):
				_tree[&"parameters/playback"].travel(_clip)


func update(agent: FoemanAgent) -> void:
	var velocity := agent.get_local_velocity()
	for path in _blends:
		_tree.set(path, velocity if _tree.get(path) is Vector2 else velocity.length())
	if _conditions.is_empty():
		return
	var is_alive := agent.is_alive()
	var holds := {
		"moving": velocity.length() > MOVING,
		"standing": velocity.length() <= MOVING,
		"crouched": is_alive and agent.is_crouched(),
		"in_air": agent._is_in_air,
		"attacking": _is_attacking,
		"dead": agent._has_died,
	}
	for path: String in _conditions:
		var word: String = _conditions[path]
		var is_negated := word.begins_with("not_")
		word = word.trim_prefix("not_")
		if holds.has(word):
			_tree.set(path, holds[word] != is_negated)
		elif word in agent._behaviors:
			_tree.set(path, (agent.get_behavior() == word) != is_negated)
