extends Node
## A debug build's line to the editor. There is one, under the root, for all worlds.

const NAME := "FoemanDebugLink"
## The most agents in one answer.
const MOST_ROWS := 200
## The thinks that are kept for each agent of a world that is being watched.
const KEPT_THOUGHTS := 4
## Real seconds without a question after which the editor is taken to have looked away.
const PATIENCE := 1.0
const COLOR := Color(1.0, 0.9, 0.4, 0.8)

var _watched: Node
var _canvas: Node
var _asked_at := 0.0


static func start(tree: SceneTree) -> void:
	if OS.is_debug_build() and not tree.has_meta(NAME):
		tree.set_meta(NAME, true)
		_add_to.call_deferred(tree.root)


static func _add_to(root: Node) -> void:
	var link := new()
	link.name = NAME
	root.add_child(link, false, INTERNAL_MODE_FRONT)


func _init() -> void:
	add_child(preload("monitors.gd").new())
	process_mode = PROCESS_MODE_ALWAYS


func _ready() -> void:
	set_process(false)


func _enter_tree() -> void:
	# An editor without the plugin would complain of the messages.
	var plugins: Variant = ProjectSettings.get_setting("editor_plugins/enabled", [])
	if EngineDebugger.is_active() and "res://addons/foeman/plugin.cfg" in plugins:
		EngineDebugger.register_message_capture(&"foeman", _hear)
		EngineDebugger.send_message("foeman:hello", [])


func _exit_tree() -> void:
	if EngineDebugger.has_capture(&"foeman"):
		EngineDebugger.unregister_message_capture(&"foeman")


func _process(_delta: float) -> void:
	if Time.get_ticks_msec() / 1000.0 - _asked_at > PATIENCE:
		_watch(null)


# A message can come in the middle of any script, and so of a step.
func _hear(_message: String, data: Array) -> bool:
	_reply.call_deferred(data[0])
	return true


func _reply(question: Dictionary) -> void:
	_asked_at = Time.get_ticks_msec() / 1000.0
	var picked := _agent_at(question.picked)
	var answer := {"rows": [], "count": 0, "mind": null, "was_picked": not picked.is_empty()}
	answer.selected = picked if picked else question.selected
	var watched: Node = null
	for world: Node in get_tree().get_nodes_in_group(&"foeman_worlds"):
		if world._core == null:
			continue
		var roll: Dictionary = world._core.roll_call(
			question.filter, MOST_ROWS - answer.rows.size()
		)
		answer.count += roll.count
		for row: Array in roll.rows:
			answer.rows.append(row + [world.get_instance_id()])
		if answer.selected.is_empty() and roll.rows:
			answer.selected = [world.get_instance_id(), roll.rows[0][0]]
		if answer.selected and answer.selected[0] == world.get_instance_id():
			watched = world
	if watched != null:
		answer.mind = watched._core.mind_of(answer.selected[1], question.behavior)
	_watch(watched)
	if watched != null:
		var has_lines: bool = answer.mind != null and not answer.mind.lines.is_empty()
		_canvas.show_sketch(
			{"lines": {COLOR: answer.mind.lines} if has_lines else {}, "labels": []}
		)
	EngineDebugger.send_message("foeman:answer", [answer])


# The world and the name of the agent that a node is, or is a part of; empty if there is none.
func _agent_at(path: String) -> Array:
	var node := get_node_or_null(path) if path else null
	while node != null:
		var agent := FoemanActor.of(node) as FoemanAgent
		if agent != null and agent.is_in_world():
			return [agent.world.get_instance_id(), agent.world.core.name_of(agent.handle)]
		node = node.get_parent()
	return []


# Keeping thoughts changes no decision, and lets "why" tell of the think that really took place.
func _watch(world: Node) -> void:
	set_process(world != null)
	if is_instance_valid(_watched) and _watched != world:
		_watched._core.keep_thoughts(_watched.kept_thoughts)
		_canvas.queue_free()
	if world != null and (not is_instance_valid(_watched) or _watched != world):
		world._core.keep_thoughts(maxi(world.kept_thoughts, KEPT_THOUGHTS))
		_canvas = world._space.make_canvas()
		world.add_child(_canvas, false, INTERNAL_MODE_BACK)
	_watched = world
